import { randomUUID } from 'node:crypto'
import { reason } from './host.js'

const ANSWER_MS = 5000

/**
 * @typedef {object} ChatRequest
 * @property {number} ticket
 * @property {{provider: string, model: string, effort?: string}} route
 * @property {{role: string, content: string}[]} messages the first is the system's
 */

/**
 * Lends the profile's models to the server, which chooses among them.
 * @param {import('./host.js').Context} ctx
 * @param {import('./server.js').Server} server
 */
export function relayChats(ctx, server) {
  /** @type {Map<number, AbortController>} */
  const running = new Map()
  server.onNotification = async (method, params) => {
    const request = /** @type {ChatRequest} */ (params)
    if (method === 'papersift/abandon') running.get(request.ticket)?.abort()
    if (method !== 'papersift/chat') return
    const { ticket } = request
    const controller = new AbortController()
    running.set(ticket, controller)
    const result = await chat(ctx, request, controller.signal).then(text => ({ text }), error => ({ error: reason(error) }))
    running.delete(ticket)
    await server.ask('chatted', { ticket, ...result }, ANSWER_MS).catch(() => {})
  }
}

/**
 * @param {import('./host.js').Context} ctx
 * @param {ChatRequest} request
 * @param {AbortSignal} signal
 */
async function chat(ctx, { route: { provider, model, effort }, messages: [system, ...turns] }, signal) {
  const llm = ctx.get('llm')
  if (!llm) throw new Error('this profile has no llm service')
  const messages = turns.map(({ role, content }) => ({
    id: randomUUID(),
    role,
    content: [{ type: 'text', text: content }],
    source: role === 'assistant' ? { kind: 'model', provider, model } : { kind: 'papersift' },
  }))
  let text = ''
  for await (const chunk of llm.stream({ provider, model, system: system?.content, messages, signal, ...(effort && { reasoningEffort: effort }) })) {
    if (chunk.type === 'text-delta') text += chunk.text ?? ''
    if (chunk.reason?.failure) throw new Error(chunk.reason.failure.message)
  }
  return text
}
