// A bot as a newcomer to mineflayer would write it: public calls only, and no packets by hand.
const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { setTimeout: sleep } = require('node:timers/promises')
const { Vec3 } = require('vec3')
const { join, VERSIONS } = require('./harness/player')
const { playRhythm } = require('./harness/rhythm')
const { serve } = require('./harness/server')

const CONFIG = 'server: {admins: [Ada]}'

async function visitsTheLobby (t, version) {
  const server = await serve(t, CONFIG)
  const [ada, bo] = await Promise.all([join(t, server.port, 'Ada', version), join(t, server.port, 'Bo', version)])
  const { bot } = ada
  bot.chat('hello 👋')
  await bo.hears(/<Ada> hello/)

  const host = ada.under(/^Contests/)
  await bot.lookAt(host.position)
  bot.setControlState('forward', true)
  await ada.until(() => bot.entity.position.distanceTo(host.position) < 4, 'the walk to the host')
  bot.clearControlStates()
  await bo.until(() => bo.bot.players.Ada?.entity?.position.distanceTo(bot.entity.position) < 0.1, 'Ada to be seen there')
  let swung = false
  bo.bot.on('entitySwingArm', entity => { swung ||= entity.username === 'Ada' })
  bot.swingArm()
  await bo.until(() => swung, 'a swing')

  const clicks = [() => bot.activateEntity(host), () => bot.attack(host), () => bot.activateEntityAt(host, host.position.offset(0, 1, 0))]
  for (const click of clicks) {
    await click()
    await ada.menu(/Pick a contest/)
    bot.closeWindow(bot.currentWindow)
  }
  await bot.activateEntity(ada.under(/^Partners/))
  await ada.choose(/partner/, /Fox/)
  await ada.hears(/Your partner is now the Fox/)
}

// Resolves to the score of a game that `act` plays, given the board every 50 ms.
async function scoreOf (t, version, command, act) {
  const server = await serve(t, CONFIG)
  const ada = await join(t, server.port, 'Ada', version)
  ada.bot.chat(command)
  let over = false
  const ended = ada.hears(/: \d+%/).finally(() => { over = true })
  while (!over) await Promise.all([act(ada.bot, ada.board()), sleep(50)])
  await ended
  await server.stop()
  return (await server.history()).runs[0].score
}

async function swingsInTime (t, version) {
  let armed = false
  const score = await scoreOf(t, version, '/minigame timing rounds=2', (bot, shapes) => {
    const beam = shapes.find(shape => shape.colour === 'ffffff' && shape.words === '' && Math.abs(shape.x - 400) < 1 && Math.abs(shape.y + shape.height / 2 - 470) < 2)
    const top = beam ? beam.y - beam.height / 2 : Infinity
    if (armed && top < 180) bot.swingArm()
    armed = top >= 180
  })
  assert.ok(score > 0.5, `scored ${score}`)
}

// A seated mineflayer sends no look, so only a right click, which carries its own, can aim.
async function aimsAndClicks (t, version) {
  const score = await scoreOf(t, version, '/minigame whack', async (bot, shapes) => {
    const ore = shapes.find(shape => /_ore$/.test(shape.item))
    if (!ore) return
    await bot.lookAt(new Vec3(...ore.point), true)
    bot.activateItem()
    await sleep(300)
  })
  assert.ok(score > 0.5, `scored ${score}`)
}

async function steersThroughRhythm (t, version) {
  const server = await serve(t, CONFIG)
  const ada = await join(t, server.port, 'Ada', version)
  ada.bot.chat('/minigame rhythm')
  await playRhythm(ada, keys => ada.bot.moveVehicle(keys.includes('A') - keys.includes('D'), -keys.includes('S')))
  const [, percent] = await ada.hears(/Rhythm Challenge: (\d+)/)
  assert.ok(percent > 80, `scored ${percent}%`)
}

describe('an ordinary mineflayer bot', { concurrency: true }, () => {
  for (const version of VERSIONS) it(`spawns, chats, walks and clicks characters and menus on ${version}`, t => visitsTheLobby(t, version))
  it('presses with swingArm', t => swingsInTime(t, '26.1'))
  it('aims with lookAt and activateItem', t => aimsAndClicks(t, '1.21.11'))
  it('hits lanes with moveVehicle', t => steersThroughRhythm(t, '1.21.1'))
})
