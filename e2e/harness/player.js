// A mineflayer client, and what a person at it could see and do.
const assert = require('node:assert/strict')
const { setTimeout: sleep } = require('node:timers/promises')
const { createDeserializer, createSerializer, states } = require('minecraft-protocol')
const mineflayer = require('mineflayer')
const { recordEntities } = require('../screenshot/record-entities')
const { runs } = require('../screenshot/runs')
const { readBoard } = require('./board')
const { checkDecoding } = require('./decoding')
const { until } = require('./until')

const VERSIONS = ['1.21.1', '1.21.11', '26.1']
// The server takes a second click within 350 ms for a double click.
const CLICK_GAP_MS = 500
// Physics is most of an idle bot's work, so only a test that walks turns it on.
const QUIET = { hideErrors: true, logErrors: false, physicsEnabled: false }

const wordsOf = tag => runs(tag).map(run => run.text).join('')

// Compiles a version's packets. On a busy machine, doing so during a login takes longer than the server allows for one.
function prepare (version) {
  for (const state of Object.values(states)) {
    createSerializer({ state, version })
    createDeserializer({ state, version })
  }
}

class Player {
  // The client leaves when the test `t` ends.
  constructor (t, port, name, version) {
    prepare(version)
    this.name = name
    this.bot = mineflayer.createBot({ host: '127.0.0.1', port, username: name, version, auth: 'offline', ...QUIET })
    t.after(() => this.bot.end())
    this.decoding = checkDecoding(this.bot._client)
    this.entities = recordEntities(this.bot)
    this.chat = []
    this.unread = 0
    this.freezes = 0
    this.bot.on('messagestr', (line, position) => position !== 'game_info' && this.chat.push(line))
    this.bot._client.on('open_window', ({ windowTitle }) => { this.menuTitle = wordsOf(windowTitle) })
    this.bot.once('spawn', () => { this.spawned = true })
    this.bot.on('kicked', reason => {
      this.ending = `kicked: ${typeof reason === 'string' ? reason : wordsOf(reason)}`
    })
    this.bot.on('error', error => { this.ending ??= error.message })
    this.bot.on('end', () => { this.ending ??= 'the connection closed' })
  }

  // Waits for `find`, but fails at once on a packet that does not decode, or if the connection ends.
  until (find, wanted) {
    const recently = () => `${wanted} (${this.name}). The last chat:\n${this.chat.slice(-12).join('\n')}`
    return until(() => {
      assert.deepEqual(this.decoding.faults, [])
      const found = find()
      if (!found && this.ending) throw new Error(`${this.ending}, while waiting for ${recently()}`)
      return found
    }, recently)
  }

  async arrives () {
    await this.until(() => this.spawned && this.bot.heldItem, 'the spawn')
    return this
  }

  // Resolves to why the connection ended.
  leaves () {
    return until(() => this.ending, () => `${this.name}'s connection to end`)
  }

  // Resolves to the match in the next chat line that has one, and passes over the lines before it.
  hears (pattern) {
    return this.until(() => {
      while (this.unread < this.chat.length) {
        const match = this.chat[this.unread++].match(pattern)
        if (match) return match
      }
    }, `chat like ${pattern}`)
  }

  // Resolves to the items, as {slot, name}, of a menu with this title.
  menu (title) {
    return this.until(() => {
      const window = this.bot.currentWindow
      const items = window && title.test(this.menuTitle) ? window.containerItems() : []
      const label = item => wordsOf(item.components.find(component => component.type === 'custom_name')?.data)
      return items.length > 0 && items.map(item => ({ slot: item.slot, name: label(item) }))
    }, `a menu like ${title}`)
  }

  async choose (title, name) {
    const items = await this.menu(title)
    const item = items.find(item => name.test(item.name))
    assert.ok(item, `no ${name} among ${items.map(item => item.name)}`)
    const window = this.bot.currentWindow
    await sleep(CLICK_GAP_MS)
    await this.bot.clickWindow(item.slot, 0, 0)
    await this.until(() => this.bot.currentWindow !== window, `${title} to close`)
  }

  // Right-clicks with an item, once it is in hand.
  async use (item) {
    await this.until(() => this.bot.heldItem?.name === item, `${item} in hand`)
    await sleep(CLICK_GAP_MS)
    this.bot.activateItem()
  }

  // The floating text that holds these words.
  sign (words) {
    const entities = this.entities.snapshot(performance.now())
    return entities.find(entity => words.test(entity.text?.map(run => run.text).join('')))
  }

  // The character who stands under a sign.
  under (words) {
    const [x, , z] = this.sign(words).position
    return this.bot.nearestEntity(({ name, position }) =>
      !name.endsWith('_display') && Math.hypot(position.x - x, position.z - z) < 0.1)
  }

  board (ignored) {
    return readBoard(this.bot, this.entities, ignored)
  }

  // Reports which of W, A, S, D and SPACE are down, as a seated client does. Mineflayer's setControlState does not.
  hold (keys) {
    const [forward, left, backward, right, jump] = ['W', 'A', 'S', 'D', 'SPACE'].map(key => keys.includes(key))
    if (this.bot.supportFeature('newPlayerInputPacket')) {
      this.bot._client.write('player_input', { inputs: { forward, backward, left, right, jump } })
    } else {
      const steering = { sideways: left - right, forward: forward - backward, jump: Number(jump) }
      this.bot._client.write('steer_vehicle', steering)
    }
  }
}

const join = (t, port, name, version) => new Player(t, port, name, version).arrives()

module.exports = { Player, join, prepare, VERSIONS }
