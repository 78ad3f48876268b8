// Joins a local server as a 1.21.1 client and saves a picture of what it sees.
const { once } = require('node:events')
const { setTimeout: sleep } = require('node:timers/promises')
const { parseArgs } = require('node:util')
const mineflayer = require('mineflayer')
const { watch, screenshot, close } = require('.')

const USAGE = 'usage: npm run screenshot -- [--port N] [--name NAME] [--command "/play whack"]... ' +
  '[--wait SECONDS] [--camera=X,Y,Z,YAW,PITCH] out.png'
const JOIN_TIMEOUT_MS = 30000

function readOptions () {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      port: { type: 'string', default: '25565' },
      name: { type: 'string', default: 'Camera' },
      command: { type: 'string', multiple: true, default: [] },
      wait: { type: 'string', default: '2' },
      camera: { type: 'string' }
    }
  })
  const port = Number(values.port)
  const wait = Number(values.wait)
  const view = values.camera?.split(',').map(Number)
  if (positionals.length !== 1) throw new Error('name one PNG file to write')
  if (!(Number.isInteger(port) && port > 0 && port < 65536)) throw new Error(`--port ${values.port} is not a port`)
  if (!(wait >= 0)) throw new Error(`--wait ${values.wait} is not a number of seconds`)
  if (view && (view.length !== 5 || view.some(Number.isNaN))) throw new Error('--camera takes five numbers')
  const camera = view && { x: view[0], y: view[1], z: view[2], yaw: view[3], pitch: view[4] }
  return { file: positionals[0], port, wait, camera, name: values.name, commands: values.command }
}

async function shoot ({ file, port, wait, camera, name, commands }) {
  const bot = mineflayer.createBot({
    host: '127.0.0.1', port, username: name, version: '1.21.1', auth: 'offline', logErrors: false
  })
  watch(bot)
  const lost = new Promise((resolve, reject) => {
    bot.on('error', reject)
    bot.on('kicked', reason => reject(new Error(`kicked: ${JSON.stringify(reason)}`)))
    bot.on('end', () => reject(new Error('the server closed the connection')))
  })
  await Promise.race([lost, once(bot, 'forcedMove', { signal: AbortSignal.timeout(JOIN_TIMEOUT_MS) })])
  for (const command of commands) bot.chat(command)
  await Promise.race([lost, sleep(wait * 1000)])
  screenshot(bot, file, { camera })
  bot.quit()
  await close()
}

let options
try {
  options = readOptions()
} catch (error) {
  console.error(`${error.message}\n${USAGE}`)
  process.exit(2)
}
shoot(options).then(() => console.log(`wrote ${options.file}`), error => {
  console.error(error.message)
  process.exit(1)
})
