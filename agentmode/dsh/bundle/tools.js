import { caller, reason, textOf } from './host.js'

/**
 * @typedef {import('./host.js').Context} Context
 * @typedef {import('./host.js').ModelOf} ModelOf
 * @typedef {import('./server.js').Server} Server
 * @typedef {{name: string, title: string, description: string, parameters: object, writes: boolean, card: {kind: string, arguments: string[]}}} Tool
 */

const REPAIR_MS = 2000

/**
 * Registers all of the tools or none: a report cannot see another plugin's searches.
 * @param {Context} ctx
 * @param {Server} server
 * @param {Tool[]} tools
 * @param {ModelOf} modelOf
 * @returns {Set<string>} their names
 */
export function registerTools(ctx, server, tools, modelOf) {
  const disposers = []
  for (const tool of tools) {
    try {
      disposers.push(ctx.tools.register(definition(server, tool, modelOf)))
    } catch (error) {
      for (const dispose of disposers) if (typeof dispose === 'function') dispose()
      throw new Error(`${tool.name} could not be registered (${reason(error)}); if another arXiv plugin has that name, remove one of the two`, { cause: error })
    }
  }
  return new Set(tools.map(tool => tool.name))
}

/**
 * @param {Server} server
 * @param {Tool} tool
 * @param {ModelOf} modelOf
 * @returns {import('./host.js').ToolDefinition}
 */
function definition(server, tool, modelOf) {
  return {
    name: tool.name,
    description: tool.description,
    parameters: tool.parameters,
    output: {
      schema: { type: 'object', properties: { text: { type: 'string' }, result: {} }, required: ['text'] },
      render: (_args, value) => [{ type: 'text', text: value.text }],
    },
    // A report must come after the searches and reads that it was sent with.
    isConcurrencySafe: () => !tool.writes,
    presentCall: args => ({ card: 'generic', kind: tool.card.kind, title: cardTitle(tool, args), rawInput: args }),
    async execute(args, { agent, signal }) {
      const params = { name: tool.name, arguments: args, _meta: caller(agent?.session, modelOf(agent)) }
      const reply = /** @type {{content: import('./host.js').Block[], structuredContent?: object, isError?: boolean}} */ (
        await server.request('tools/call', params, signal)
      )
      if (reply.isError) throw new Error(textOf(reply.content))
      return { text: textOf(reply.content), result: reply.structuredContent ?? null }
    },
  }
}

/**
 * @param {Tool} tool
 * @param {unknown} args
 */
function cardTitle(tool, args) {
  /** @type {Record<string, unknown>} */
  const given = Object(args)
  const detail = tool.card.arguments.flatMap(key => given[key] ?? []).join(', ').replaceAll(/\s+/g, ' ')
  return detail ? `${tool.title}: ${detail.length > 80 ? `${detail.slice(0, 79)}…` : detail}` : tool.title
}

/**
 * Mends tool calls before they are stored, so that the model never sees, and imitates, a malformed one.
 * @param {Context} ctx
 * @param {Server} server
 * @param {Set<string>} own
 * @param {boolean} everyTool
 */
export function repairCalls(ctx, server, own, everyTool) {
  ctx.on('llm/stream', async function* (request, next) {
    for await (const chunk of next()) {
      const call = chunk.type === 'block-end' && chunk.block?.type === 'tool-call' ? chunk.block : undefined
      const isOwn = own.has(call?.name ?? '')
      const schema = everyTool && !isOwn ? request.tools?.find(tool => tool.name === call?.name)?.parameters : undefined
      if (!call || !(isOwn || schema)) {
        yield chunk
        continue
      }
      const mended = await server.ask('repair', { tool: call.name, schema, text: call.arguments }, REPAIR_MS, request.signal).catch(() => call.arguments)
      yield mended === call.arguments ? chunk : { ...chunk, block: { ...call, arguments: mended } }
    }
  })
}
