// The arena of a game from another module, examples/orchard.
const assert = require('node:assert/strict')
const { execFile } = require('node:child_process')
const path = require('node:path')
const { before, test } = require('node:test')
const { setTimeout: sleep } = require('node:timers/promises')
const { promisify } = require('node:util')
const { assertScore, timed } = require('../harness/freezes')
const { serve } = require('../harness/server')
const { ArenaPlayer } = require('./arena-player')

const BINARY = path.join(__dirname, '../bin/orchard-arena')
// A launcher is followed by contesthall's own binary and its arguments. This one drops that binary.
const LAUNCHER = ['sh', '-c', 'shift && exec "$0" "$@"', BINARY]
const REACTION_MS = 300

before(() => promisify(execFile)('go', ['build', '-o', BINARY, '.'], {
  cwd: path.join(__dirname, '../../examples/orchard')
}))

async function hitApples (player) {
  const struck = new Set()
  const isNew = entity => entity.name === 'interaction' && !struck.has(entity)
  for (;;) {
    const apple = await player.sees(() => player.bot.nearestEntity(isNew))
    struck.add(apple)
    await sleep(REACTION_MS)
    player.bot.attack(apple)
  }
}

test('an added game is played in its own arena', timed(async t => {
  const server = await serve(t, '{}', {}, LAUNCHER)
  const ada = await new ArenaPlayer(t, server.port, 'Ada', '1.21.11').arrives()
  ada.bot.chat('/play orchard')
  await ada.play(hitApples)
  const [, percent] = await ada.hears(/Apple Catch.*: (\d+)%/)
  t.diagnostic(`orchard in its arena: ${percent}%`)
  await server.stop()
  assertScore(ada, percent > 70, `scored ${percent}%`)
  assert.match((await server.history()).runs[0].board, /^orchard-.*-arena$/)
}))
