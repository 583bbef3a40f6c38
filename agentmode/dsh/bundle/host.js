// The parts of the harness that the bridge uses. They are typed here because a
// second copy of any harness package in a profile breaks every plugin's tools.

/**
 * @typedef {{type: string, text?: string, id?: string, name?: string, arguments?: string, toolCallId?: string, content?: Block[]}} Block
 * @typedef {{id?: string, role?: string, content: Block[], toolCallId?: string, source?: {kind?: string, model?: string, callId?: string}}} Message
 * @typedef {{id: string}} Session
 * @typedef {{session: Session, options?: {provider?: string, model?: string}, steer(message: Message): void}} Agent
 * @typedef {{type: string, data: Message & {message?: Message, callId?: string, name?: string}}} SessionEvent
 * @typedef {{type: string, block?: Block, text?: string, reason?: {failure?: {message: string}}}} Chunk
 * @typedef {{tools?: {name: string, parameters: object}[], signal?: AbortSignal}} ModelRequest
 * @typedef {{agent?: Agent, signal: AbortSignal}} Execution
 * @typedef {ReturnType<typeof watchModels>} ModelOf
 *
 * @typedef {object} ToolDefinition
 * @property {string} name
 * @property {string} description
 * @property {object} parameters
 * @property {{schema: object, render(args: unknown, value: {text: string}): Block[]}} output
 * @property {(args: unknown, exec: Execution) => Promise<{text: string}>} execute
 * @property {() => boolean} isConcurrencySafe
 * @property {(args: unknown) => object} presentCall
 *
 * @typedef {object} Services
 * @property {{await(): Promise<void>}} loader
 * @property {{stream(request: object): AsyncIterable<Chunk>}} llm
 * @property {{register(skill: object): unknown}} skills
 * @property {{section(section: {name: string, order: number, text: string}): unknown}} systemPrompt
 *
 * @typedef {{
 *   'llm/stream': (request: ModelRequest, next: () => AsyncIterable<Chunk>) => AsyncIterable<Chunk>,
 *   'session/event': (session: Session, event: SessionEvent) => void,
 *   'agent/created': () => void,
 *   'agent/turn-stopping': (stop: {agent: Agent, turn: number, signal: AbortSignal}) => Promise<void>,
 * }} Events
 *
 * @typedef {object} Context
 * @property {{register(tool: ToolDefinition): unknown}} tools
 * @property {<Name extends keyof Services>(name: Name) => Services[Name] | undefined} get
 * @property {<Name extends keyof Events>(name: Name, listener: Events[Name]) => unknown} on
 */

/**
 * The one line that a fault costs the host.
 * @param {string} message
 */
export function log(message) {
  process.stderr.write(`papersift: ${message.replaceAll(/\s+/g, ' ').trim()}\n`)
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error)
}

/**
 * @param {Block[] | undefined} blocks
 * @returns {string}
 */
export function textOf(blocks) {
  return (blocks ?? []).map(block => (block.type === 'text' ? block.text : textOf(block.content))).filter(Boolean).join('\n')
}

/**
 * Who is calling, as the server's `_meta`.
 * @param {Session | undefined} session
 * @param {string} [model]
 */
export function caller(session, model) {
  return { 'papersift/session': session?.id, 'papersift/model': model }
}

/**
 * The call that a tool's result answers. Session format V4 moved the id out of the first block.
 * @param {Message | undefined} message
 */
export function callIdOf(message) {
  return message?.source?.callId ?? message?.toolCallId ?? message?.content?.[0]?.toolCallId
}

/**
 * Follows which model answers in each session. An agent's own option is only a
 * fallback, which the web client's picker overrides.
 * @param {Context} ctx
 * @returns {(agent: Agent | undefined) => string | undefined}
 */
export function watchModels(ctx) {
  /** @type {WeakMap<Session, string>} */
  const models = new WeakMap()
  ctx.on('session/event', (session, { type, data }) => {
    const model = type === 'assistant/message' ? data.message?.source?.model : undefined
    if (model) models.set(session, model)
  })
  return agent => agent && (models.get(agent.session) ?? agent.options?.model)
}
