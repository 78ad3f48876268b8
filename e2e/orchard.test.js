// A game from another module, examples/orchard, as its author, an owner and a player meet it.
const assert = require('node:assert/strict')
const { execFile } = require('node:child_process')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const { before, test } = require('node:test')
const { promisify } = require('node:util')
const { Vec3 } = require('vec3')
const { assertScore, everyTick, timed } = require('./harness/freezes')
const { join } = require('./harness/player')
const { serve } = require('./harness/server')

const MODULE = path.join(__dirname, '../examples/orchard')
const BINARY = path.join(__dirname, 'bin/orchard')
// A launcher is followed by contesthall's own binary and its arguments. This one drops that binary.
const LAUNCHER = ['sh', '-c', 'shift && exec "$0" "$@"', BINARY]
const VERSION = '1.21.11'

const exec = promisify(execFile)

before(() => exec('go', ['build', '-o', BINARY, '.'], { cwd: MODULE }))

// Runs a command in a folder and resolves to its answer. It must give no warning.
async function orchard (cwd, ...args) {
  const { stdout, stderr } = await exec(BINARY, [...args, '--json'], { cwd, env: {} })
  assert.equal(stderr, '')
  return JSON.parse(stdout)
}

test('the added game is in games, simulate, the schema and a category-mapping', async t => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'contesthall-e2e-'))
  t.after(() => fs.rmSync(folder, { recursive: true, force: true }))
  const file = name => path.join(folder, name)

  const games = await orchard(folder, 'games')
  assert.deepEqual(games.slice(-2).map(game => game.name), ['Word', 'Apple Catch'])
  assert.deepEqual((await orchard(folder, 'simulate', 'orchard', '--bot', 'perfect', '--runs', '2')).scores, [1, 1])

  await orchard(folder, 'init')
  const schema = JSON.parse(fs.readFileSync(file('halls.schema.json'), 'utf8'))
  assert.ok(schema.properties.games.properties.orchard)
  const hall = schema.properties.halls.additionalProperties
  assert.match(JSON.stringify(hall.properties.minigames.properties['category-mapping']), /"orchard"/)

  fs.writeFileSync(file('halls.yml'), 'halls: {main: {minigames: {category-mapping: {cute: orchard}}}}')
  fs.copyFileSync(path.join(MODULE, 'messages/es.yml'), file('messages/es.yml'))
  assert.equal((await orchard(folder, 'check')).halls.main.minigames['category-mapping'].cute, 'orchard')
  const contest = await orchard(folder, 'simulate', 'contest', '--category', 'cute')
  assert.equal(contest.game, 'orchard')
  assert.ok(contest.standings.some(bot => bot.minigame > 0))
})

const reads = (player, words) =>
  player.until(() => player.board().some(shape => words.test(shape.words)), `a board that says ${words}`)

async function clickBooth (player, sign) {
  await player.until(() => player.sign(sign) && player.under(sign), `a booth like ${sign}`)
  await player.bot.activateEntity(player.under(sign))
}

// Clicks each apple once, when it is well below the two that decorate the title.
function catchApples (player) {
  let falling = false
  return everyTick(player, () => {
    const apple = player.board().find(shape => shape.item === 'apple' && shape.y > 200)
    if (apple && !falling) player.bot.lookAt(new Vec3(...apple.point), true).then(() => player.bot.activateItem())
    falling = Boolean(apple)
  })
}

test('the added game is in the menu and has a booth of its own, where it can be played', timed(async t => {
  const server = await serve(t, 'games: {view: board}', {}, LAUNCHER)
  const [ada, bo, cy] = await Promise.all(['Ada', 'Bo', 'Cy'].map(name => join(t, server.port, name, VERSION)))

  // The others try the menu and Word's booth while Ada's explainer is up.
  await clickBooth(ada, /^Apple Catch\s+Click to play/)
  t.after(catchApples(ada))

  bo.bot.chat('/play')
  await bo.choose(/Pick a game/, /Apple Catch/)
  await reads(bo, /Catch the apples/)
  bo.bot.end()

  await clickBooth(cy, /^Word\s+Click to play/)
  await reads(cy, /letters are mixed up/)
  cy.bot.end()

  const [, percent] = await ada.hears(/Apple Catch.*: (\d+)%/)
  t.diagnostic(`orchard: ${percent}%`)
  await server.stop()
  assertScore(ada, percent > 50, `scored ${percent}%`)

  const { runs } = await orchard(server.folder, 'history')
  const run = runs.find(run => run.player === 'Ada')
  assert.deepEqual([run.game, Math.round(100 * run.score)], ['orchard', Number(percent)])
}))
