// Drives the bundle and the real server as a harness would, for what the harness that can be installed cannot show.
// PAPERSIFT is the binary, and the environment points it at a stand-in with the sample papers.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { apply } from '../../../agentmode/dsh/bundle/index.js'

const blocks = text => [{ type: 'text', text }]

/** A tool's result in each session format. */
const shapes = {
  '0.1': (callId, text) => ({ source: { kind: 'tool', callId }, content: [{ type: 'tool-result', toolCallId: callId, content: blocks(text) }] }),
  '0.2': (callId, text) => ({ source: { kind: 'tool', callId }, toolCallId: callId, content: blocks(text) }),
}

async function harness(t, shape = shapes['0.2'], variables = '') {
  const folder = mkdtempSync(join(tmpdir(), 'bridge-'))
  const command = join(folder, 'launcher')
  writeFileSync(command, `#!/bin/sh\necho $$ >>"$0.pids"\n${variables} exec "$PAPERSIFT" "$@"\n`, { mode: 0o700 })
  const listeners = []
  const tools = new Map()
  const dispose = await apply({
    tools: { register: tool => tools.set(tool.name, tool) },
    get: name => ({ skills: { register() {} }, systemPrompt: { section() {} } })[name],
    on: (name, listener) => listeners.push({ name, listener }),
  }, { command })
  t.after(async () => {
    await dispose()
    rmSync(folder, { recursive: true })
  })

  const emit = (name, ...args) => Promise.all(listeners.filter(l => l.name === name).map(l => l.listener(...args)))
  await emit('agent/created')
  const steered = []
  const agent = { session: { id: randomUUID() }, options: { model: 'the-fallback' }, steer: message => steered.push(message.content[0].text) }
  const event = (type, data) => emit('session/event', agent.session, { type, data })
  const say = text => event('assistant/message', { message: { content: blocks(text), source: { kind: 'model', model: 'the-picked' } } })
  const finished = async (name, text) => {
    const callId = randomUUID()
    await event('tool/call', { name, callId })
    await event('tool/result', { message: shape(callId, text) })
  }
  return {
    dispose,
    finished,
    servers: () => readFileSync(`${command}.pids`, 'utf8').trim().split('\n').map(Number),
    async call(name, args, signal = new AbortController().signal) {
      await say('')
      const { text } = await tools.get(name).execute(args, { agent, signal })
      await finished(name, text)
      return text
    },
    async answer(text) {
      await say(text)
      await emit('agent/turn-stopping', { agent, turn: 1, signal: new AbortController().signal })
      return steered.join('\n')
    },
    checks: () => JSON.parse(execFileSync(process.env.PAPERSIFT, ['checks', '--json'])).checks.filter(c => c.session === agent.session.id),
  }
}

function alive(pid) {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

for (const [version, shape] of Object.entries(shapes)) {
  describe(`events of ${version}`, () => {
    test('an id that only our own verifier echoed is unfetched; one from another tool is not', async t => {
      const h = await harness(t, shape)
      await h.call('arxiv_verify', { text: 'arXiv:2311.00007' })
      await h.finished('read', 'To read: arXiv:1906.00005')
      const correction = await h.answer('See arXiv:2311.00007.\n\nAlso arXiv:1906.00005.')
      assert.match(correction, /2311\.00007[^]*unfetched/)
      assert.doesNotMatch(correction, /1906\.00005/)
    })

    test('checks name the model that answered', async t => {
      const h = await harness(t, shape)
      await h.call('arxiv_search', { query: 'RLHF' })
      await h.call('arxiv_search', { query: 'reward models' })
      const evidence = [{ id: '2311.00007', quote: 'find their margins too wide', stance: 'supports' }]
      assert.match(await h.call('arxiv_report', { claim: 'Reward models are overconfident', verdict: 'supported', evidence }), /Accepted/)
      await h.answer('See arXiv:2311.00007.')
      assert.deepEqual(h.checks().map(c => c.model), ['the-picked', 'the-picked'])
    })
  })
}

/** Takes over the bridge's heartbeat, and returns what lets one beat pass. */
function heartbeat(t) {
  t.mock.timers.enable({ apis: ['setInterval'] })
  return async () => {
    await sleep(10)
    t.mock.timers.tick(2000)
  }
}

async function beatUntilSettled(beat, promise) {
  const pending = Symbol('pending')
  while (await Promise.race([promise, beat().then(() => pending)]) === pending);
  return promise
}

test('a server that is busy for longer than the limit on silence is left to finish', async t => {
  const beat = heartbeat(t)
  const slowArxiv = createServer().listen(0, '127.0.0.1')
  t.after(() => slowArxiv.close())
  await once(slowArxiv, 'listening')
  const h = await harness(t, undefined, `PAPERSIFT_API_URL=http://127.0.0.1:${slowArxiv.address().port}/api/query`)
  const call = assert.rejects(h.call('arxiv_search', { query: 'kettles' }), /ARXIV_HTTP_ERROR/)
  const [, response] = await once(slowArxiv, 'request')
  const received = t.mock.method(JSON, 'parse') // each line from the server
  for (let pongs = 0; pongs < 8; pongs++) {
    await beat()
    while (received.mock.calls.filter(c => c.result?.result).length <= pongs && alive(h.servers()[0])) await sleep(1)
  }
  response.writeHead(404).end()
  await call
  assert.deepEqual(h.servers().map(alive), [true])
})

describe('a suspended server', () => {
  test('fails the call, is replaced, and is not left behind', async t => {
    const beat = heartbeat(t)
    const h = await harness(t)
    process.kill(h.servers()[0], 'SIGSTOP')
    await assert.rejects(beatUntilSettled(beat, h.call('arxiv_get', { ids: ['2207.00003'] })), /did not respond for 10 s/)
    assert.match(await h.call('arxiv_get', { ids: ['2207.00003'] }), /cameras with lidar/)
    await h.dispose()
    assert.deepEqual(h.servers().map(alive), [false, false])
  })

  test('lets an answer through unaudited', async t => {
    const beat = heartbeat(t)
    const h = await harness(t)
    process.kill(h.servers()[0], 'SIGSTOP')
    assert.equal(await beatUntilSettled(beat, h.answer('See arXiv:2403.09999.')), '')
  })

  test('holds up neither a cancellation nor the end', async t => {
    const h = await harness(t)
    process.kill(h.servers()[0], 'SIGSTOP')
    const user = new AbortController()
    const call = h.call('arxiv_get', { ids: ['2207.00003'] }, user.signal)
    setTimeout(() => user.abort(), 100)
    await assert.rejects(call, /cancelled/)
    await h.dispose()
    assert.deepEqual(h.servers().map(alive), [false])
  })
})

test('a paper that like listed has its reason, and counts as fetched', async t => {
  const h = await harness(t)
  assert.match(await h.call('arxiv_search', { like: ['2403.00012'] }), /2311\.00007v1[^]*> Why: /)
  assert.equal(await h.answer('See arXiv:2311.00007.'), '')
})
