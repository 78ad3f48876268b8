// What a person in an arena can see and do, by mineflayer's ordinary calls.
const { setTimeout: sleep } = require('node:timers/promises')
const { Vec3 } = require('vec3')
const { everyTick } = require('../harness/freezes')
const { Player } = require('../harness/player')
const { recordHud } = require('../screenshot/record-hud')
const { recordMap } = require('../screenshot/record-map')
const { runs } = require('../screenshot/runs')

const LOOK_MS = 20
const LONGEST_RUN_MS = 120000
const REACTION_MS = 250
// The server takes a dig that comes in the same tick as the end of another for a dragged button.
const DIG_GAP_MS = 100
const GREEN = '#55ff55'

const wordsOf = text => text.map(run => run.text).join('')

class RunOver extends Error {}

class ArenaPlayer extends Player {
  constructor (t, port, name, version) {
    super(t, port, name, version)
    this.recorders = { hud: recordHud(this.bot), map: recordMap(this.bot) }
    // The phase is 'waiting', 'countdown', 'playing' or 'over', by the titles.
    this.phase = 'waiting'
    this.bot._client.on('set_title_text', ({ text }) => {
      const title = wordsOf(runs(text))
      if (title.includes('★')) this.phase = 'over'
      else if (/^\d$/.test(title)) [this.phase, this.countedAt] = ['countdown', performance.now()]
      else if (this.phase === 'countdown') [this.phase, this.goAt] = ['playing', performance.now()]
    })
  }

  // Calls a player file's function when the countdown shows, and resolves when the results do.
  async play (strategy) {
    await this.until(() => ['countdown', 'playing'].includes(this.phase), 'the countdown') // A freeze can outlast it.
    const stopCounting = everyTick(this, () => {})
    try {
      await strategy(this)
      await this.sees(() => false)
    } catch (error) {
      if (!(error instanceof RunOver)) throw error
    } finally {
      stopCounting()
      this.bot.clearControlStates()
    }
  }

  // Resolves to the first truthy result of `find` from GO on. When the run is over it ends the player file's function,
  // which may therefore loop for ever.
  async sees (find) {
    for (;;) {
      if (this.ending) throw new Error(`${this.name}: ${this.ending}`)
      if (this.phase === 'over') throw new RunOver()
      if (performance.now() - this.countedAt > LONGEST_RUN_MS) throw new Error(`${this.name} was shown no results`)
      const found = this.phase === 'playing' && find()
      if (found) return found
      await sleep(LOOK_MS)
    }
  }

  // Waits as long as a person takes to answer what they see. Some games count a quicker answer as a guess.
  react () {
    return sleep(REACTION_MS)
  }

  // The words on the screen: {title, subtitle, actionBar, bossBar}, and the sidebar's rows as [left, right].
  screen () {
    const { title, subtitle, actionBar, bossBars, sidebar } = this.recorders.hud.snapshot(performance.now())
    return {
      title: wordsOf(title),
      subtitle: wordsOf(subtitle),
      actionBar: wordsOf(actionBar),
      bossBar: wordsOf(bossBars[0]?.text ?? []),
      sidebar: sidebar?.rows.map(row => [wordsOf(row.text), wordsOf(row.number)]) ?? []
    }
  }

  // The meter above the hotbar, if there is one: the places of its needle and of its green zone's ends, in cells.
  meter () {
    const cells = this.recorders.hud.snapshot(performance.now()).actionBar
      .flatMap(({ text, colour }) => [...text].map(mark => ({ mark, green: colour === GREEN })))
    const needle = cells.findIndex(cell => cell.mark === '█')
    if (needle < 0) return undefined
    return { needle, from: cells.findIndex(cell => cell.green), to: cells.findLastIndex(cell => cell.green) }
  }

  // The map in hand, as record-map.js describes it.
  map () {
    return this.recorders.map.snapshot()
  }

  // The entities of a kind, such as 'wolf', as record-entities.js describes them, with mineflayer's own as `entity`.
  // The nearest is first, since a contest shows the rivals' too.
  all (kind) {
    const away = ({ position }) => this.bot.entity.position.distanceTo(new Vec3(...position))
    return this.entities.snapshot(performance.now(), entity => entity.name === kind)
      .map(seen => ({ ...seen, entity: this.bot.entities[seen.id] })).sort((a, b) => away(a) - away(b))
  }

  // The floating texts, nearest first, as {words, position}.
  labels () {
    return this.all('text_display').map(({ text, position }) => ({ words: wordsOf(text), position }))
  }

  // The body that stands under a label, as in `all`. In an arena, bodies have no names of their own.
  bodyUnder ({ position: [x, , z] }) {
    return this.all('player').find(({ position }) => Math.hypot(position[0] - x, position[2] - z) < 1)
  }

  // Returns a function that lists the blocks nearby that have been changed since now, and that `wanted` accepts as
  // they are. The one that changed longest ago is first. This is far cheaper than findBlocks.
  watchBlocks (wanted, distance = 8) {
    const changed = new Map()
    this.bot.on('blockUpdate', (old, block) => {
      if (old?.stateId === block.stateId) return
      changed.delete(String(block.position))
      if (wanted(block)) changed.set(String(block.position), block)
    })
    return () => [...changed.values()].filter(block => block.position.distanceTo(this.bot.entity.position) <= distance)
  }

  // One left click on a block. Left to itself, dig would go on, and remove the block from mineflayer's own world.
  async hit (block) {
    await this.bot.lookAt(block.position.offset(0.5, 0.5, 0.5), true)
    const digging = this.bot.dig(block, 'ignore')
    this.bot.stopDigging()
    await digging.catch(error => { if (error.message !== 'Digging aborted') throw error })
    await sleep(DIG_GAP_MS)
  }

  // Walks straight towards a point until it is near, and then lets go of the key. This turns physics on.
  async walkTo ({ x, z }, near = 0.5) {
    const { bot } = this
    bot.physicsEnabled = true
    bot.setControlState('forward', true)
    await this.sees(() => {
      const { position, eyeHeight } = bot.entity
      if (Math.hypot(x - position.x, z - position.z) <= near) return true
      bot.lookAt(new Vec3(x, position.y + eyeHeight, z), true)
    })
    bot.setControlState('forward', false)
  }
}

module.exports = { ArenaPlayer }
