// Pictures of what a mineflayer 1.21.1 client has received.
//
//   watch(bot)                        // straight after createBot
//   screenshot(bot, 'shots/a.png')    // need not be awaited
//   await close()                     // waits for every picture
const { fork } = require('node:child_process')
const path = require('node:path')
const { recordEffects } = require('./record-effects')
const { recordEntities } = require('./record-entities')
const { recordHud } = require('./record-hud')
const { recordMap } = require('./record-map')
const { heldBy } = require('./record-stances')
const { recordTerrain } = require('./record-terrain')

const recorders = new WeakMap()
const pictures = []
let renderer

// Starts recording. Mineflayer itself keeps neither titles nor the timing of animations.
function watch (bot) {
  recorders.set(bot, {
    terrain: recordTerrain(bot),
    entities: recordEntities(bot),
    effects: recordEffects(bot),
    hud: recordHud(bot),
    map: recordMap(bot)
  })
}

// Captures this instant, and resolves when the PNG is written. `camera` is
// {x, y, z, yaw, pitch} in Minecraft's degrees; what it omits comes from the player's eye. `eyesOf` is another
// player's entity, whose eye and hands take the place of the bot's. Hands are drawn with the HUD.
function screenshot (bot, file, view = {}) {
  const { camera = {}, eyesOf = bot.entity, hud = true, chat = true, width = 1280, height = 720 } = view
  const recorder = recorders.get(bot)
  if (!recorder) throw new Error('call watch(bot) straight after createBot, before taking a screenshot')
  if (bot.registry.version.version !== 767) throw new Error(`screenshots need a 1.21.1 client, not ${bot.version}`)
  const now = performance.now()
  return draw({
    file: path.resolve(file),
    width,
    height,
    terrain: recorder.terrain.snapshot(),
    entities: recorder.entities.snapshot(now, entity => entity !== eyesOf),
    effects: recorder.effects.snapshot(now),
    camera: { ...recorder.entities.eye(now, eyesOf), ...camera },
    hands: hud ? { ...heldBy(bot, eyesOf), map: recorder.map.snapshot() } : null,
    hud: hud ? { ...recorder.hud.snapshot(now), ...(chat ? {} : { chat: [] }) } : null
  })
}

// Puts pictures that have been taken, each {file, caption}, side by side in one.
const contactSheet = (file, tiles) => draw({ file: path.resolve(file), tiles })

function draw (job) {
  renderer ??= startRenderer()
  const picture = renderer.draw(job)
  picture.catch(() => {}) // close() reports the failure of a picture that nobody awaited
  pictures.push(picture)
  return picture
}

// Waits for every picture, then ends the browser.
async function close () {
  const closing = renderer
  renderer = undefined
  const results = await Promise.allSettled(pictures.splice(0))
  closing?.end()
  const failed = results.find(result => result.status === 'rejected')
  if (failed) throw failed.reason
}

// Drawing happens in another process, so that it never delays a playing bot.
function startRenderer () {
  const child = fork(path.join(__dirname, 'renderer.js'), { serialization: 'advanced', execArgv: [] })
  const waiting = []
  const stopped = () => new Error('the screenshot process stopped; has "npm ci" been run in e2e/screenshot?')
  child.on('message', ({ error }) => error ? waiting.shift().reject(new Error(error)) : waiting.shift().resolve())
  child.on('close', () => waiting.splice(0).forEach(job => job.reject(stopped())))
  return {
    draw: job => new Promise((resolve, reject) => {
      waiting.push({ resolve, reject })
      child.send(job, error => error && reject(stopped()))
    }),
    end: () => child.connected && child.disconnect()
  }
}

module.exports = { watch, screenshot, contactSheet, close }
