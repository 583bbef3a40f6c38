// The bridge only relays: every rule lives in the papersift binary.
import { existsSync, readFileSync } from 'node:fs'
import { auditAnswers } from './audit.js'
import { log, reason, watchModels } from './host.js'
import { relayChats } from './review.js'
import { Server } from './server.js'
import { registerTools, repairCalls } from './tools.js'

/**
 * @typedef {object} Manifest
 * @property {import('./tools.js').Tool[]} tools
 * @property {{name: string, description: string, content: string}} skill
 * @property {string} prompt
 * @property {'own' | 'all' | 'off'} repairArgs
 * @property {boolean} audit
 */

export const name = 'papersift'
export const inject = ['tools']

/** The binary that installed this bundle or, if that has moved, the one on PATH. */
function installedCommand() {
  const record = new URL('installed.json', import.meta.url)
  /** @type {{command?: string}} */
  const { command } = existsSync(record) ? JSON.parse(readFileSync(record, 'utf8')) : {}
  return command && existsSync(command) ? command : 'papersift'
}

/**
 * @param {import('./host.js').Context} ctx
 * @param {{command?: unknown} | undefined} config the server checks it
 */
export async function apply(ctx, config) {
  const command = () => (typeof config?.command === 'string' && config.command) || installedCommand()
  const server = new Server(command, ['serve', '--host-config', JSON.stringify(config ?? {})])
  /** @param {unknown} error */
  const giveUp = error => {
    if (!server.stopped) log(`the arXiv tools are off: ${reason(error)}`)
    server.stop()
  }
  try {
    const manifest = /** @type {Manifest} */ (await server.request('papersift/manifest', {}))
    if (manifest.tools.length === 0) server.stop()
    afterOtherPlugins(ctx, () => {
      try {
        if (!server.stopped) attach(ctx, server, manifest)
      } catch (error) {
        giveUp(error)
      }
    })
  } catch (error) {
    giveUp(error)
  }
  return () => server.stop()
}

/**
 * Of two plugins with one tool name the later throws, and if it does not catch that, the host
 * does not boot. So we go last: once all have loaded, or at the first agent if that is sooner.
 * @param {import('./host.js').Context} ctx
 * @param {() => void} action
 */
function afterOtherPlugins(ctx, action) {
  let done = false
  const once = () => {
    if (done) return
    done = true
    action()
  }
  ctx.on('agent/created', once)
  // Not awaited, since the loader is waiting for this plugin too.
  Promise.resolve(ctx.get('loader')?.await()).then(once, once)
}

/**
 * @param {import('./host.js').Context} ctx
 * @param {Server} server
 * @param {Manifest} manifest
 */
function attach(ctx, server, manifest) {
  const modelOf = watchModels(ctx)
  const own = registerTools(ctx, server, manifest.tools, modelOf)
  if (manifest.repairArgs !== 'off') repairCalls(ctx, server, own, manifest.repairArgs === 'all')
  auditAnswers(ctx, server, own, modelOf, manifest.audit)
  relayChats(ctx, server)
  optional('skills', () => ctx.get('skills')?.register({ ...manifest.skill, source: 'runtime', provider: name }))
  optional('systemPrompt', () => ctx.get('systemPrompt')?.section({ name, order: 240, text: manifest.prompt }))

  /**
   * @param {keyof import('./host.js').Services} service
   * @param {() => unknown} register
   */
  function optional(service, register) {
    try {
      if (!ctx.get(service)) throw new Error('this profile does not have it')
      register()
    } catch (error) {
      log(`the tools work, but without the ${service} service: ${reason(error)}`)
    }
  }
}
