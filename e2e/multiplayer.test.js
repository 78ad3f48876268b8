const assert = require('node:assert/strict')
const { test } = require('node:test')
const { join } = require('./harness/player')
const { playRhythm } = require('./harness/rhythm')
const { serve } = require('./harness/server')

// Cute maps to wave, so rhythm can come only from the vote.
const CONFIG = `
halls:
  main:
    rounds: 2
    appeal: {jam: 0}
    phases: {introduction: 500ms, presentation: 1s, move-selection: 45s, turn: 250ms, game-results: 1s, results: 1s}
    minigames: {selection-mode: player_choice}
`

test('two players and two bots finish a voted contest with a skip, a drop and a spectator', async t => {
  const server = await serve(t, CONFIG)
  const [ada, dropper, sam] = await Promise.all([
    join(t, server.port, 'Ada', '1.21.1'),
    join(t, server.port, 'Bo', '26.1'),
    join(t, server.port, 'Sam', '1.21.11')
  ])
  for (const player of [ada, dropper]) {
    player.bot.chat('/contest join main cute')
    await player.hears(/You entered/)
  }
  sam.bot.chat('/contest spectate Ada')
  await sam.hears(/You are watching/)
  await Promise.all([ada, dropper].map(async player => {
    await player.use('emerald')
    await player.choose(/Round 1/, /\+\d+/)
  }))
  const [, earned] = await dropper.hears(/^Bo's .* \+(\d+) = /)

  await dropper.menu(/Round 2/)
  dropper.bot._client.socket.destroy()
  await ada.hears(/Bo lost their connection/)
  const bo = await join(t, server.port, 'Bo', '26.1')
  await bo.hears(/Welcome back/)
  await ada.hears(/Bo is back/)
  await Promise.all([ada, bo].map(async player => {
    await player.choose(/Round 2/, /\+\d+/)
    await player.choose(/Vote for the minigame/, /Rhythm/)
  }))
  const [, earnedAfter] = await bo.hears(/^Bo's .* \+(\d+) = /)

  const played = playRhythm(bo)
  await ada.hears(/\[Skip\]/)
  ada.bot.chat('/skip')
  await ada.hears(/You skipped/)
  await Promise.all([played, sam.until(() => sam.sign(/PERFECT/), "a hit on the spectator's screen")])

  await Promise.all([ada.choose(/favourite/, /^Bo$/), bo.choose(/favourite/, /^Ada$/), sam.choose(/favourite/, /^Bo$/)])
  await Promise.all([ada, bo, sam].map(player => player.hears(/Final standings/)))
  const inLobby = player => player.until(() => player.bot.heldItem?.name === 'nether_star', 'the lobby')
  await Promise.all([ada, bo, sam].map(inLobby))
  await server.stop()

  const { contests: [contest, ...others] } = await server.history()
  assert.deepEqual([contest.game, others], ['rhythm', []])
  const names = contest.standings.map(standing => standing.bot ? 'bot' : standing.name)
  assert.deepEqual(names.sort(), ['Ada', 'Bo', 'bot', 'bot'])
  const [skipper, returner] = ['Ada', 'Bo'].map(name => contest.standings.find(standing => standing.name === name))
  assert.deepEqual([skipper.skipped, skipper.minigame], [true, 0.25])
  assert.ok(!returner.skipped && returner.minigame > 0, `scored ${returner.minigame}`)
  assert.equal(returner.votes, 2)
  assert.ok(returner.appeal > Number(earned) + Number(earnedAfter),
    `appeal of ${returner.appeal} from two votes, and turns of ${earned} and ${earnedAfter}`)
})
