import { randomUUID } from 'node:crypto'
import { callIdOf, caller, textOf } from './host.js'

// The server has a shorter deadline of its own; this one is for a server that hangs.
const AUDIT_MS = 12_000
const MAX_TEXT = 2_000_000
// Only a filter, to spare the server text that cannot hold an id.
const MAY_HOLD_ID = /\d{4}\.\d{4}|\/\d{7}|arxiv/i

/**
 * @typedef {object} Conversation
 * @property {string} answer the last one, until it is audited
 * @property {number | undefined} steeredTurn
 * @property {Set<string | undefined>} ownCalls
 * @property {Promise<unknown>} relayed
 */

/**
 * Tells the server which ids came from the user and from other tools, and has each last answer verified.
 * @param {import('./host.js').Context} ctx
 * @param {import('./server.js').Server} server
 * @param {Set<string>} own
 * @param {import('./host.js').ModelOf} modelOf
 * @param {boolean} enabled
 */
export function auditAnswers(ctx, server, own, modelOf, enabled) {
  /** @type {WeakMap<import('./host.js').Session, Conversation>} */
  const conversations = new WeakMap()

  ctx.on('session/event', (session, { type, data }) => {
    const conversation = conversations.get(session) ?? { answer: '', steeredTurn: undefined, ownCalls: new Set(), relayed: Promise.resolve() }
    conversations.set(session, conversation)
    let seen = ''
    if (type === 'assistant/message') {
      conversation.answer = textOf(data.message?.content)
    } else if (type === 'user/message' && data.source?.kind !== 'papersift') {
      seen = textOf(data.content)
    } else if (type === 'tool/call' && own.has(data.name ?? '')) {
      conversation.ownCalls.add(data.callId)
    } else if (type === 'tool/result' && !conversation.ownCalls.delete(callIdOf(data.message))) {
      seen = textOf(data.message?.content)
    }
    if (MAY_HOLD_ID.test(seen)) {
      const params = { text: seen.slice(0, MAX_TEXT), _meta: caller(session) }
      conversation.relayed = conversation.relayed.then(() => server.ask('saw', params, AUDIT_MS)).catch(() => {})
    }
  })

  if (!enabled) return
  ctx.on('agent/turn-stopping', async ({ agent, turn, signal }) => {
    const conversation = conversations.get(agent.session)
    if (!conversation?.answer) return
    const params = { text: conversation.answer.slice(0, MAX_TEXT), _meta: caller(agent.session, modelOf(agent)) }
    conversation.answer = ''
    await conversation.relayed
    // A corrected answer is audited too, for the record, but never steered again.
    const text = await server.ask('audit', params, AUDIT_MS, signal).catch(() => '')
    if (!text || conversation.steeredTurn === turn || signal.aborted) return
    conversation.steeredTurn = turn
    agent.steer({ id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source: { kind: 'papersift' } })
  })
}
