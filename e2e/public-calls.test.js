// A bot as a newcomer to mineflayer would write it: public calls only, and no packets by hand.
const { describe, it } = require('node:test')
const { Vec3 } = require('vec3')
const { join, prepare, VERSIONS } = require('./harness/player')
const { playRhythm } = require('./harness/rhythm')
const { serve } = require('./harness/server')
const { assertScore, everyTick, timed } = require('./harness/freezes')

const CONFIG = '{server: {admins: [Ada]}, games: {view: board}}'

VERSIONS.forEach(prepare)

async function visitsTheLobby (t, version) {
  const server = await serve(t, CONFIG)
  const [ada, bo] = await Promise.all([join(t, server.port, 'Ada', version), join(t, server.port, 'Bo', version)])
  const { bot } = ada
  bot.physicsEnabled = true
  bot.chat('hello 👋')
  await bo.hears(/<Ada> hello/)

  const host = ada.under(/^Contests/)
  await bot.lookAt(host.position)
  bot.setControlState('forward', true)
  await ada.until(() => bot.entity.position.distanceTo(host.position) < 4, 'the walk to the host')
  bot.clearControlStates()
  const seesAda = () => bo.bot.players.Ada?.entity?.position.distanceTo(bot.entity.position) < 0.1
  await bo.until(seesAda, 'Ada to be seen there')
  let swung = false
  bo.bot.on('entitySwingArm', entity => { swung ||= entity.username === 'Ada' })
  bot.swingArm()
  await bo.until(() => swung, 'a swing')

  const clicks = [
    () => bot.activateEntity(host),
    () => bot.attack(host),
    () => bot.activateEntityAt(host, host.position.offset(0, 1, 0))
  ]
  for (const click of clicks) {
    await click()
    await ada.menu(/Pick a contest/)
    bot.closeWindow(bot.currentWindow)
  }
  await bot.activateEntity(ada.under(/^You/))
  await ada.choose(/You/, /My partner/)
  await ada.choose(/partner/, /Fox/)
  await ada.hears(/Your partner is now the Fox/)
}

// Starts a game, and wants more than half marks from `play`.
async function scores (t, version, command, play) {
  const server = await serve(t, CONFIG)
  const ada = await join(t, server.port, 'Ada', version)
  ada.bot.chat(command)
  await play(ada)
  const [, percent] = await ada.hears(/: (\d+)%/)
  t.diagnostic(`${command}: ${percent}%`)
  await server.stop()
  assertScore(ada, percent > 50, `scored ${percent}%`)
}

// Makes a `play` that acts on the board in each tick, until the client leaves.
const watching = act => player => { player.bot.once('end', everyTick(player, () => act(player.bot, player.board()))) }

function swingInTheGold () {
  const [foot, gold] = [470, 190]
  let rising = false
  return watching((bot, shapes) => {
    const beam = shapes.find(shape => shape.colour === 'ffffff' && Math.abs(shape.x - 400) < 1 &&
      Math.abs(shape.y + shape.height / 2 - foot) < 2)
    const top = beam ? beam.y - beam.height / 2 : foot
    if (rising && top < gold) bot.swingArm()
    rising = top >= gold
  })
}

// A seated mineflayer sends no look, so only a right click, which carries its own, can aim.
function clickTheOre () {
  const restTicks = 6 // Clicks 200 ms apart would pass for a held button.
  let resting = 0
  return watching((bot, shapes) => {
    const ore = shapes.find(shape => /_ore$/.test(shape.item))
    if (--resting > 0 || !ore) return
    resting = restTicks
    bot.lookAt(new Vec3(...ore.point), true).then(() => bot.activateItem())
  })
}

const steer = player =>
  playRhythm(player, keys => player.bot.moveVehicle(keys.includes('A') - keys.includes('D'), -keys.includes('S')))

describe('an ordinary mineflayer bot', { concurrency: true }, () => {
  for (const version of VERSIONS) {
    it(`spawns, chats, walks and clicks characters and menus on ${version}`, t => visitsTheLobby(t, version))
  }
})

describe('an ordinary mineflayer bot at a board', { concurrency: true }, () => {
  it('presses with swingArm', timed(t => scores(t, '26.1', '/minigame timing', swingInTheGold())))
  it('aims with lookAt and activateItem', timed(t => scores(t, '1.21.11', '/minigame whack', clickTheOre())))
  it('hits lanes with moveVehicle', timed(t => scores(t, '1.21.1', '/minigame rhythm', steer)))
})
