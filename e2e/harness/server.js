// The real binary, on a loopback port, in a temporary folder.
const { execFile, spawn } = require('node:child_process')
const { once } = require('node:events')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const { promisify } = require('node:util')
const { until } = require('./until')

const BINARY = path.join(__dirname, '../bin/contesthall') // `npm run build` writes it

class Server {
  // `config` becomes halls.yml, and `files` maps further paths to their contents.
  constructor (config, files = {}) {
    this.folder = fs.mkdtempSync(path.join(os.tmpdir(), 'contesthall-e2e-'))
    this.log = ''
    for (const [name, contents] of Object.entries({ 'halls.yml': config, ...files })) {
      const file = path.join(this.folder, name)
      fs.mkdirSync(path.dirname(file), { recursive: true })
      fs.writeFileSync(file, contents)
    }
  }

  // `launcher` is a command that runs the binary.
  async start (launcher = []) {
    const [program, ...args] = [...launcher, BINARY, 'serve', '--json', '--listen', '127.0.0.1:0']
    this.child = spawn(program, args, this.spawnOptions())
    this.exited = once(this.child, 'close')
    let answer = ''
    this.child.stdout.setEncoding('utf8').on('data', text => { answer += text })
    this.child.stderr.setEncoding('utf8').on('data', text => { this.log += text })
    await Promise.race([
      until(() => answer.includes('}') || this.child.exitCode !== null, () => `the server to listen:\n${this.log}`),
      this.exited
    ])
    if (!answer) throw new Error(`the server did not start:\n${this.log}`)
    this.port = Number(JSON.parse(answer).listen.split(':')[1])
    return this
  }

  // Stops it with a signal, or else from its console, and fails unless it exits cleanly.
  async stop (signal) {
    if (signal) this.child.kill(signal)
    else this.child.stdin.write('stop\n')
    const [status] = await this.exited
    if (status !== 0 || /level=ERROR|\bERROR\b/.test(this.log)) {
      throw new Error(`the server ended with status ${status}:\n${this.log}`)
    }
  }

  async remove () {
    this.child.kill('SIGKILL')
    await this.exited
    fs.rmSync(this.folder, { recursive: true, force: true })
  }

  // Runs another command in the server's folder, and resolves to what it printed.
  async run (...args) {
    return promisify(execFile)(BINARY, args, this.spawnOptions())
  }

  async history () {
    return JSON.parse((await this.run('history', '--json')).stdout)
  }

  // The caller's own CONTESTHALL_ variables might name a real database.
  spawnOptions () {
    const variables = Object.entries(process.env).filter(([name]) => !name.startsWith('CONTESTHALL_'))
    return { cwd: this.folder, env: Object.fromEntries(variables) }
  }
}

// Starts a server that is removed when the test `t` ends.
function serve (t, config, files, launcher) {
  const server = new Server(config, files)
  t.after(() => server.remove())
  return server.start(launcher)
}

module.exports = { serve }
