// The bridge only relays: every rule lives in the papersift binary.
import { existsSync, readFileSync } from 'node:fs'
import { auditAnswers } from './audit.js'
import { log, reason } from './host.js'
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
 * @param {{command?: string} | undefined} config
 */
export async function apply(ctx, config) {
  const server = new Server(() => config?.command ?? installedCommand(), ['serve', '--host-config', JSON.stringify(config ?? {})])
  try {
    const manifest = /** @type {Manifest} */ (await server.request('papersift/manifest', {}))
    if (manifest.tools.length > 0) attach(ctx, server, manifest)
    else server.stop()
  } catch (error) {
    log(`the arXiv tools are off: ${reason(error)}`)
    server.stop()
  }
  return () => server.stop()
}

/**
 * @param {import('./host.js').Context} ctx
 * @param {Server} server
 * @param {Manifest} manifest
 */
function attach(ctx, server, manifest) {
  const own = registerTools(ctx, server, manifest.tools)
  if (manifest.repairArgs !== 'off') repairCalls(ctx, server, own, manifest.repairArgs === 'all')
  auditAnswers(ctx, server, own, manifest.audit)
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
