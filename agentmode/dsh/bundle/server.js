import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'

const START_MS = 15_000

/** @typedef {{resolve(result: unknown): void, reject(error: Error): void}} Pending */
/** @typedef {(method: string, params: unknown) => unknown} Listener */

/** One `papersift serve` process, spoken to in JSON-RPC. */
class Connection {
  /** @type {Map<number, Pending>} */
  #pending = new Map()
  #nextId = 1
  #stderr = ''
  #child
  #listener
  /** @type {Error | undefined} Set once the process is gone. */
  ended

  /**
   * @param {string} command
   * @param {string[]} args
   * @param {Listener} listener
   */
  constructor(command, args, listener) {
    this.#listener = listener
    this.#child = spawn(command, args, { stdio: 'pipe', windowsHide: true })
    this.#child.stderr.on('data', chunk => {
      this.#stderr = (this.#stderr + chunk).slice(-2000)
    })
    // A broken pipe is reported by the close that follows it.
    this.#child.stdin.on('error', () => {})
    this.#child.on('error', error => {
      this.#end(`cannot run ${command} (${error.message}); run "papersift dsh install" again, or set command in the plugin's config`)
    })
    this.#child.on('close', (code, signal) => {
      this.#end(this.#stderr.replace(/^papersift: /, '').trim() || `the server stopped (${signal ?? code}); call again to restart it`)
    })
    createInterface({ input: this.#child.stdout }).on('line', line => this.#receive(line))
  }

  /** @param {string} why */
  #end(why) {
    this.ended ??= new Error(why)
    for (const call of this.#pending.values()) call.reject(this.ended)
  }

  /** @param {string} line */
  #receive(line) {
    /** @type {{id?: number, method?: string, params?: unknown, result?: unknown, error?: {message: string}}} */
    let message
    try {
      message = JSON.parse(line) ?? {}
    } catch {
      this.stop(`the command is not papersift: it printed "${line.slice(0, 80)}"`)
      return
    }
    const call = this.#pending.get(message.id ?? 0)
    if (message.method) this.#listener(message.method, message.params)
    else if (message.error) call?.reject(new Error(message.error.message))
    else call?.resolve(message.result)
  }

  /** @param {object} message */
  send(message) {
    this.#child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
  }

  /**
   * @param {string} method
   * @param {object} params
   * @param {AbortSignal} [signal]
   * @returns {Promise<unknown>}
   */
  async request(method, params, signal) {
    signal?.throwIfAborted()
    if (this.ended) throw this.ended
    const id = this.#nextId++
    const cancel = () => {
      this.send({ method: 'notifications/cancelled', params: { requestId: id } })
      this.#pending.get(id)?.reject(new Error(signal?.reason?.name === 'TimeoutError' ? 'the server did not answer in time' : 'cancelled'))
    }
    signal?.addEventListener('abort', cancel)
    try {
      return await new Promise((resolve, reject) => {
        this.#pending.set(id, { resolve, reject })
        this.send({ id, method, params })
      })
    } finally {
      this.#pending.delete(id)
      signal?.removeEventListener('abort', cancel)
    }
  }

  /** @param {string} why */
  stop(why) {
    this.#end(why)
    this.#child.stdin.end()
    this.#child.kill()
  }
}

/** The server, started on demand and again whenever it has died. */
export class Server {
  /** @type {Connection | undefined} */
  #connection
  /** @type {Promise<void> | undefined} */
  #ready
  /** @type {Listener | undefined} */
  onNotification
  #command
  #args
  stopped = false

  /**
   * @param {() => string} command asked at each start, since the binary may have moved
   * @param {string[]} args
   */
  constructor(command, args) {
    this.#command = command
    this.#args = args
  }

  /**
   * @param {string} method
   * @param {object} params
   * @param {AbortSignal} [signal]
   */
  async request(method, params, signal) {
    if (this.stopped) throw new Error('the plugin was unloaded')
    if (!this.#connection || this.#connection.ended) {
      this.#connection = new Connection(this.#command(), this.#args, (...notice) => this.onNotification?.(...notice))
      this.#ready = initialize(this.#connection)
    }
    const connection = this.#connection
    await this.#ready
    return connection.request(method, params, signal)
  }

  /**
   * A private call, which takes text and returns text.
   * @param {string} name
   * @param {object} params
   * @param {number} milliseconds
   * @param {AbortSignal} [signal]
   */
  async ask(name, params, milliseconds, signal) {
    const limit = AbortSignal.any([AbortSignal.timeout(milliseconds), ...(signal ? [signal] : [])])
    return /** @type {{text: string}} */ (await this.request(`papersift/${name}`, params, limit)).text
  }

  stop() {
    this.stopped = true
    this.#connection?.stop('the plugin was unloaded')
  }
}

/** @param {Connection} connection */
async function initialize(connection) {
  const hello = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'papersift-dsh', version: '1' } }
  try {
    await connection.request('initialize', hello, AbortSignal.timeout(START_MS))
  } catch (error) {
    connection.stop('the server did not start')
    throw error
  }
  connection.send({ method: 'notifications/initialized' })
}
