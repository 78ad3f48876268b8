const assert = require('node:assert/strict')
const { test } = require('node:test')
const { join } = require('./harness/player')
const { serve } = require('./harness/server')

// No result depends on how well anyone plays, so a busy machine cannot fail the test.
const CONFIG = `
games: {view: board}
cups: {quick: {pool: [timing], games: 2}}
halls:
  main:
    rounds: 1
    phases: {introduction: 500ms, presentation: 1s, turn: 250ms, game-results: 1s, judging: 1s, results: 1s}
    minigames: {category-mapping: {cool: timing}}
`

test('a party plays a cup and then a private contest together', async t => {
  const server = await serve(t, CONFIG)
  const [ada, bo, cy, stranger] = await Promise.all([
    join(t, server.port, 'Ada', '1.21.1'),
    join(t, server.port, 'Bo', '26.1'),
    join(t, server.port, 'Cy', '1.21.11'),
    join(t, server.port, 'Sam', '1.21.1')
  ])
  const party = [ada, bo, cy]
  const everyone = act => Promise.all(party.map(act))
  const inLobby = player => player.until(() => player.bot.heldItem?.name === 'nether_star', 'the lobby')
  const fromMenu = async (player, item) => {
    player.bot.chat('/party')
    await player.choose(/Play with friends/, item)
  }
  for (const guest of [bo, cy]) {
    await fromMenu(ada, /Invite a friend/)
    await ada.choose(/Invite a friend/, new RegExp(guest.name))
    await guest.hears(/Ada invites you/)
    await fromMenu(guest, /Join Ada's party/)
    await ada.hears(/joined the party/)
  }

  const presses = setInterval(() => party.forEach(({ bot }) => bot.vehicle && bot.swingArm()), 400)
  t.after(() => clearInterval(presses))
  await fromMenu(ada, /Play a cup/)
  await everyone(async player => {
    await player.hears(/Game 1 of 2/)
    await player.hears(/Game 2 of 2/)
    await player.hears(/Quick Cup: final standings/)
  })
  const rows = []
  while (rows.length < 4) rows.push((await bo.hears(/^\d\. (.+) \d+$/))[1])
  assert.deepEqual(rows.filter(name => !name.endsWith('(bot)')).sort(), ['Ada', 'Bo', 'Cy'])

  await fromMenu(ada, /open to all/)
  ada.bot.chat('/contest join cool')
  await everyone(player => player.hears(/You entered the Cool contest/))
  stranger.bot.chat('/contest spectate Ada')
  await stranger.hears(/private contest/)
  await everyone(async player => {
    await player.use('emerald')
    await player.choose(/Round 1/, /\+\d+/)
    await player.hears(/Play again/)
    await inLobby(player)
  })
  cy.bot.chat('/party chat good game')
  await everyone(player => player.hears(/\[Party\] <Cy> good game/))
  await server.stop()

  assert.ok(!stranger.chat.some(line => line.includes('good game')))
  const { contests } = await server.history()
  const people = contests.map(contest => contest.standings.filter(row => !row.bot).map(row => row.name).sort())
  assert.deepEqual(people, [['Ada', 'Bo', 'Cy']])
})
