// Finds the red square on the map, and walks the shortest way there between the hedges that it can see.
const { SIDE } = require('../../screenshot/record-map')

const RED = 4
// Corridors are two blocks wide, and hedges one.
const [CORRIDOR, PITCH] = [2, 3]
const WAYS = [[1, 0], [0, 1], [-1, 0], [0, -1]]

// The square is as wide as a corridor, which gives the map's scale, and the arrow is where the player stands.
function exitOn ({ pixels, arrow }, start) {
  const isRed = pixel => pixel >> 2 === RED
  const [first, last] = [pixels.findIndex(isRed), pixels.findLastIndex(isRed)]
  const side = last % SIDE - first % SIDE + 1
  const blocksTo = (edge, from) => Math.round((edge + side / 2 - from) * CORRIDOR / side / PITCH) * PITCH
  return start.offset(blocksTo(first % SIDE, arrow.x), 0, blocksTo(Math.floor(first / SIDE), arrow.y))
}

// The maze has no loops, so there is one route that never turns back.
function route (bot, from, exit, previous) {
  if (from.equals(exit)) return []
  for (const [x, z] of WAYS) {
    const next = from.offset(x * PITCH, 0, z * PITCH)
    const isOpen = bot.blockAt(from.offset(x * PITCH / 2, 1, z * PITCH / 2)).boundingBox === 'empty'
    const rest = isOpen && !previous?.equals(next) && route(bot, next, exit, from)
    if (rest) return [next, ...rest]
  }
}

module.exports = async player => {
  const { bot } = player
  await player.sees(() => /\d+\/\d+/.test(player.screen().bossBar))
  const start = bot.entity.position.rounded()
  bot.setControlState('sprint', true)
  for (const cell of route(bot, start, exitOn(player.map(), start))) await player.walkTo(cell, 0.9)
}
