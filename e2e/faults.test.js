const assert = require('node:assert/strict')
const { test } = require('node:test')
const { wallClock } = require('./harness/clock')
const { join } = require('./harness/player')
const { playRhythm } = require('./harness/rhythm')
const { serve } = require('./harness/server')
const { assertScore, timed } = require('./harness/freezes')

const DAY_MS = 24 * 60 * 60 * 1000
const CONFIG = `
halls:
  main:
    categories: [cool]
    rounds: 1
    phases: {registration: 1s, introduction: 500ms, presentation: 500ms, move-selection: 1s,
      turn: 250ms, game-results: 1s, judging: 1s, results: 1s}
`

async function enter (t, server) {
  const ada = await join(t, server.port, 'Ada', '1.21.11')
  ada.bot.chat('/contest join')
  return ada
}

const reads = (player, words) => player.until(() => player.sign(words), `a board with ${words}`)

test('SIGTERM in a contest tells the player, and keeps what their run had earned', async t => {
  const server = await serve(t, CONFIG)
  const ada = await enter(t, server)
  const playing = playRhythm(ada).catch(() => {}) // It may end with the connection.
  await reads(ada, /^Hits: [1-9]/)
  await server.stop('SIGTERM')
  assert.match(await ada.leaves(), /The server is stopping/)
  await playing

  await server.start()
  const { contests, runs } = await server.history()
  assert.deepEqual([contests.length, runs.map(run => [run.player, run.game])], [0, [['Ada', 'rhythm']]])
  assert.ok(runs[0].score > 0 && runs[0].score < 0.9, `scored ${runs[0].score}`)
  await server.run('replay', 'verify', runs[0].id)
  await server.stop()
})

const linuxOnly = { skip: process.platform !== 'linux' }
test('a contest is played and paid once while the wall clock jumps both ways', linuxOnly, timed(async t => {
  const clock = wallClock(t)
  const server = await serve(t, `${CONFIG}\nprogress.medals: false\n`, {}, clock.launcher)
  const ada = await enter(t, server)
  await ada.hears(/Pick big numbers/)
  clock.set('-2d')
  const jump = async () => {
    const jumps = [[/^0:2[4-7]$/, '+400d'], [/^0:(1[89]|2[01])$/, '-1h'], [/^0:1[2-5]$/, '+0'], [/^0:0\d$/, '-3d']]
    for (const [timeLeft, offset] of jumps) {
      await reads(ada, timeLeft)
      clock.set(offset)
    }
  }
  await Promise.all([playRhythm(ada), jump()])
  const [, points, balance] = await ada.hears(/You earned (\d+) .* have (\d+)/)
  assert.equal(balance, points)
  await server.stop()

  const { contests, runs } = await server.history()
  assert.deepEqual([contests.length, runs.length], [1, 1])
  assert.equal(Math.round((Date.now() - Date.parse(contests[0].finished)) / DAY_MS), 3, 'the clock was not set')
  t.diagnostic(`scored ${runs[0].score.toFixed(3)}`)
  assertScore(ada, runs[0].score > 0.7, `scored ${runs[0].score}`)
}))
