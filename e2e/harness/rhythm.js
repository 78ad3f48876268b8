// Plays Rhythm Challenge by sight: a key goes down in the first 50 ms tick that finds a note on the line, and stays
// down while a hold note's tail reaches the line.
const { everyTick } = require('./freezes')

const LINE = 440
const NOTE_HEIGHT = 24
const TAIL_WIDTH = 44
const KEYS_BELOW = 480
// Scenery is read only this often, in ticks, so that an overloaded machine keeps up.
const FULL_LOOK = 20

const isKey = shape => /^([WASD]|SPACE)$/.test(shape.words) && shape.y > KEYS_BELOW
const isNoteSized = shape => shape.words === '' && shape.width > 90 && Math.abs(shape.height - NOTE_HEIGHT) < 1
const isTail = shape => shape.words === '' && Math.abs(shape.width - TAIL_WIDTH) < 1
const isScenery = shape =>
  (shape.words || shape.item || shape.height > 0) && shape.width < 799 &&
  !isKey(shape) && !isNoteSized(shape) && !isTail(shape)

// Resolves to the number of notes pressed, once the lanes have come and gone.
async function playRhythm (player, hold = keys => player.hold(keys)) {
  const falling = new Set()
  const scenery = new Set()
  let ticks = 0
  let pressed = 0
  let held = []
  let lanesShown = false
  const stop = everyTick(player, () => {
    if (ticks++ % FULL_LOOK === 0) scenery.clear()
    const shapes = player.board(scenery)
    for (const shape of shapes.filter(isScenery)) scenery.add(shape.id)
    const keys = shapes.filter(isKey)
    const down = []
    lanesShown = keys.length > 0
    for (const note of shapes.filter(isNoteSized)) {
      const key = keys.find(key => Math.abs(key.x - note.x) < 20)
      if (key && note.y < LINE - 1) falling.add(note.id)
      else if (key && falling.delete(note.id)) down.push(key.words)
    }
    pressed += down.length
    for (const tail of shapes.filter(shape => isTail(shape) && shape.height > 1)) {
      const key = keys.find(key => Math.abs(key.x - tail.x) < 20)
      if (key && held.includes(key.words) && tail.y + tail.height / 2 > LINE - 20) down.push(key.words)
    }
    if (down.length > 0 || held.length > 0) hold(down)
    held = down
  })
  try {
    await player.until(() => pressed > 0, 'the first note')
    await player.until(() => !lanesShown, 'the song to end')
  } finally {
    stop()
  }
  return pressed
}

module.exports = { playRhythm }
