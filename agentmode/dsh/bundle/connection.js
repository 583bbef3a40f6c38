import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'

// A call may rightly take minutes, so its deadline is on silence: a live server answers a ping at once.
// Beats are counted, not time, so that suspending the whole harness accuses nobody.
const BEAT_MS = 2000
const SILENT_BEATS = 5
// After this a server that was asked to stop is killed.
const EXIT_MS = 2000

/** @typedef {{resolve(result: unknown): void, reject(error: Error): void}} Pending */
/** @typedef {(method: string, params: unknown) => unknown} Listener */

/** One `papersift serve` process, spoken to in JSON-RPC. */
export class Connection {
  /** @type {Map<number, Pending>} */
  #pending = new Map()
  #nextId = 1
  #stderr = ''
  #child
  #listener
  #silentBeats = 0
  /** @type {NodeJS.Timeout | undefined} */
  #heartbeat
  /** @type {Promise<void>} */
  #exited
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
    const kill = () => this.#child.kill('SIGKILL')
    process.once('exit', kill)
    this.#exited = new Promise(resolve => {
      const gone = () => {
        process.off('exit', kill)
        resolve()
      }
      this.#child.once('exit', gone).once('error', gone)
    })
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
    clearInterval(this.#heartbeat)
    for (const call of this.#pending.values()) call.reject(this.ended)
  }

  /** From now on, a server that goes silent while it owes an answer is stopped. */
  watch() {
    if (!this.ended) this.#heartbeat = setInterval(() => this.#beat(), BEAT_MS).unref()
  }

  #beat() {
    if (this.#pending.size === 0 && this.#silentBeats === 0) return
    if (this.#silentBeats++ < SILENT_BEATS) {
      this.send({ id: this.#nextId++, method: 'ping' })
      return
    }
    this.#child.kill('SIGKILL')
    const seconds = (SILENT_BEATS * BEAT_MS) / 1000
    this.stop(`the papersift server did not respond for ${seconds} s and was stopped, so this call says nothing about any paper; call again to restart it`)
  }

  /** @param {string} line */
  #receive(line) {
    this.#silentBeats = 0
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

  /**
   * Settles once the process is gone, even one that is hung or suspended.
   * @param {string} why
   */
  async stop(why) {
    this.#end(why)
    this.#child.stdin.end()
    this.#child.kill()
    const killer = setTimeout(() => this.#child.kill('SIGKILL'), EXIT_MS)
    await this.#exited
    clearTimeout(killer)
    // If the command was a wrapper, its own child could hold these open, and the harness with them.
    this.#child.stdout.destroy()
    this.#child.stderr.destroy()
  }
}
