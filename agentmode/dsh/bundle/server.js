import { Connection } from './connection.js'

const START_MS = 15_000

/** @typedef {import('./connection.js').Listener} Listener */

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
    await unlessAborted(this.#ready, signal)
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

  async stop() {
    this.stopped = true
    await this.#connection?.stop('the plugin was unloaded')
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
  connection.watch()
}

/**
 * @param {Promise<void> | undefined} work
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
function unlessAborted(work, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(new Error('cancelled'))
    if (signal?.aborted) abort()
    signal?.addEventListener('abort', abort)
    Promise.resolve(work).then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort))
  })
}
