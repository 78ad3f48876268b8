// Follows what the client shows over the world, and when each part goes away.
const { runs, plain } = require('./runs')

const TICK_MS = 50
const ACTION_BAR_MS = 3000
const CHAT_MS = 10000
const DEFAULT_TITLE_MS = 100 * TICK_MS
const SIDEBAR = 1
const BLANK_NUMBER = 0
const FIXED_NUMBER = 2

function recordHud (bot) {
  const on = (name, handle) => bot._client.on(name, handle)
  const title = recordTitle(on)
  const bossBars = recordBossBars(on)
  const sidebar = recordSidebar(on)
  let actionBar = { at: -Infinity }
  let chat = []
  let menuTitle

  const line = tag => ({ text: runs(tag), at: performance.now() })
  on('action_bar', ({ text }) => { actionBar = line(text) })
  on('system_chat', ({ content, isActionBar }) => {
    if (isActionBar) actionBar = line(content)
    else chat = [...chat.slice(-9), line(content)]
  })
  on('open_window', ({ windowTitle }) => { menuTitle = runs(windowTitle, '#404040') })

  const stacks = slots => slots.map(item => item && { item: item.name, count: item.count })
  const menu = window => window && { title: menuTitle, slots: stacks(window.slots.slice(0, window.inventoryStart)) }
  return {
    snapshot: now => ({
      ...title(now),
      actionBar: now - actionBar.at < ACTION_BAR_MS ? actionBar.text : [],
      chat: chat.filter(({ at }) => now - at < CHAT_MS).map(({ text }) => text),
      bossBars: bossBars(),
      sidebar: sidebar(),
      hotbar: stacks(bot.inventory.slots.slice(bot.inventory.hotbarStart, bot.inventory.inventoryEnd)),
      menu: menu(bot.currentWindow)
    })
  }
}

function recordTitle (on) {
  let title = []
  let subtitle = []
  let lasts = DEFAULT_TITLE_MS
  let until = 0
  const expire = now => {
    if (until === 0 || now < until) return
    title = subtitle = []
    until = 0
  }
  on('set_title_time', ({ fadeIn, stay, fadeOut }) => { lasts = (fadeIn + stay + fadeOut) * TICK_MS })
  on('set_title_subtitle', ({ text }) => {
    expire(performance.now())
    subtitle = runs(text)
  })
  on('set_title_text', ({ text }) => {
    expire(performance.now())
    title = runs(text)
    until = performance.now() + lasts
  })
  on('clear_titles', ({ reset }) => {
    title = subtitle = []
    until = 0
    if (reset) lasts = DEFAULT_TITLE_MS
  })
  return now => now < until ? { title, subtitle } : { title: [], subtitle: [] }
}

function recordBossBars (on) {
  const REMOVE = 1
  const bars = new Map()
  on('boss_bar', ({ entityUUID, action, title, health, color }) => {
    const old = bars.get(entityUUID)
    const text = title ? runs(title) : old?.text
    if (action === REMOVE) bars.delete(entityUUID)
    else bars.set(entityUUID, { text, share: health ?? old?.share, colour: color ?? old?.colour })
  })
  return () => [...bars.values()]
}

function recordSidebar (on) {
  const REMOVE = 1
  const objectives = new Map()
  let shown
  on('scoreboard_objective', packet => {
    if (packet.action === REMOVE) objectives.delete(packet.name)
    else objectives.set(packet.name, { ...packet, scores: objectives.get(packet.name)?.scores ?? new Map() })
  })
  on('scoreboard_display_objective', ({ position, name }) => { if (position === SIDEBAR) shown = name })
  on('scoreboard_score', score => objectives.get(score.scoreName)?.scores.set(score.itemName, score))
  on('reset_score', packet => {
    for (const [name, { scores }] of objectives) {
      if ((packet.objective_name ?? name) === name) scores.delete(packet.entity_name)
    }
  })

  function number (score, objective) {
    const { number_format: format, styling } = score.number_format === undefined ? objective : score
    if (format === BLANK_NUMBER) return []
    return format === FIXED_NUMBER ? runs(styling) : [{ text: String(score.value), colour: '#ff5555' }]
  }
  return () => {
    const objective = objectives.get(shown)
    return objective && {
      title: runs(objective.displayText),
      rows: [...objective.scores.values()].sort((a, b) => b.value - a.value).slice(0, 15).map(score => ({
        text: score.display_name ? runs(score.display_name) : plain(score.itemName),
        number: number(score, objective)
      }))
    }
  }
}

module.exports = { recordHud }
