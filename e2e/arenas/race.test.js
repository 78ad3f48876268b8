const assert = require('node:assert/strict')
const { test } = require('node:test')
const { assertScore, everyTick, timed } = require('../harness/freezes')
const { prepare } = require('../harness/player')
const { serve } = require('../harness/server')
const { ArenaPlayer } = require('./arena-player')
const { whack } = require('./strategies')

const CONFIG = `
halls:
  main:
    rounds: 1
    phases: {introduction: 0ms, presentation: 0ms, move-selection: 250ms, turn: 0ms, game-results: 3s, judging: 250ms,
      results: 1s}
    minigames: {selection-mode: random, pool: [whack]}
`
// Each stops after so many of the 30 ores, so that one's score cannot pass for another's.
const QUOTAS = { Ada: 30, Bo: 24, Cy: 18, Di: 12 }
const NAMES = Object.keys(QUOTAS)
const VERSIONS = ['1.21.1', '1.21.4', '1.21.8', '26.1']

VERSIONS.forEach(prepare)

function tireAfter (player, hits) {
  const hit = player.hit.bind(player)
  player.hit = block => hits-- > 0 && hit(block)
}

// Fills in, by name, the scores that a player reads over each rival's head during play, and that body's swings.
function watchRivals (t, player) {
  const rivals = {}
  player.bot.on('entitySwingArm', ({ id }) => {
    for (const rival of Object.values(rivals)) rival.swings += rival.body?.id === id
  })
  t.after(everyTick(player, () => {
    for (const label of player.goAt ? player.labels() : []) {
      const [, name, percent] = label.words.match(/^(?:\d\. )?(\w+) (\d+)%$/) ?? []
      if (!NAMES.includes(name) || name === player.name) continue
      const rival = rivals[name] ??= { scores: [], swings: 0 }
      rival.body ??= player.bodyUnder(label)
      if (rival.scores.at(-1) !== Number(percent)) rival.scores.push(Number(percent))
    }
  }))
  return rivals
}

test("four entrants on four protocols race in one arena, and see each other's bodies and scores", timed(async t => {
  const server = await serve(t, CONFIG)
  const players = await Promise.all(NAMES.map((name, i) =>
    new ArenaPlayer(t, server.port, name, VERSIONS[i]).arrives()))
  for (const player of players) {
    tireAfter(player, QUOTAS[player.name])
    player.bot.chat('/contest join main cool')
    await player.hears(/You entered/)
  }
  const seen = players.map(player => watchRivals(t, player))
  await Promise.all(players.map(player => player.play(whack)))
  await Promise.all(players.map(player => player.hears(/Final standings/)))
  await server.stop()

  const { contests: [{ game, standings }] } = await server.history()
  assert.deepEqual([game, standings.map(standing => standing.name).sort()], ['whack', NAMES])
  const stored = Object.fromEntries(standings.map(({ name, minigame }) => [name, Math.round(100 * minigame)]))
  t.diagnostic(JSON.stringify(stored))
  const all = { freezes: players.reduce((sum, player) => sum + player.freezes, 0) }
  assertScore(all, NAMES.every(name => stored[name] > 0.7 * 100 * QUOTAS[name] / 30), JSON.stringify(stored))

  for (const [i, { name: own }] of players.entries()) {
    assert.deepEqual(Object.keys(seen[i]).sort(), NAMES.filter(name => name !== own))
    for (const [name, { body, scores, swings }] of Object.entries(seen[i])) {
      const about = `${own} saw ${name} swing ${swings} times, and score ${scores}`
      assert.equal(body?.held, 'diamond_pickaxe', about)
      assert.ok(swings >= QUOTAS[name] / 2 && scores.length >= QUOTAS[name] / 2, about)
      assert.equal(scores.at(-1), stored[name], about)
    }
  }
}))
