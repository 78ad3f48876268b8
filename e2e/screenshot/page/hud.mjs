// The overlay, laid out as the client does at its automatic GUI scale.
import { itemLook } from './assets.mjs'
import { widthOf, wrap, write } from './font.mjs'

const BAR_COLOURS = ['#ec00b8', '#00b7ec', '#ec3500', '#1dec00', '#e9ec00', '#7b00ec', '#ececec']
const CHAT_WIDTH = 320

export async function drawHud (context, hud) {
  const scale = Math.max(1, Math.floor(Math.min(context.canvas.width / 320, context.canvas.height / 240)))
  const width = Math.floor(context.canvas.width / scale)
  const height = Math.floor(context.canvas.height / scale)
  const [middleX, middleY] = [width >> 1, height >> 1]
  context.scale(scale, scale)

  function box (colour, ...bounds) {
    context.fillStyle = colour
    context.fillRect(...bounds)
  }

  function centred (text, y, size = 1) {
    context.save()
    context.translate(middleX, y)
    context.scale(size, size)
    write(context, text, -(widthOf(text) >> 1), 0, true)
    context.restore()
  }

  function sidebar ({ title, rows }) {
    const rowWidth = row => widthOf(row.text) + (row.number.length ? 6 + widthOf(row.number) : 0)
    const inner = Math.max(widthOf(title), ...rows.map(rowWidth))
    const left = width - inner - 3
    const top = middleY - rows.length * 6
    box('#00000066', left - 2, top - 10, inner + 4, 9)
    box('#0000004d', left - 2, top - 1, inner + 4, rows.length * 9 + 1)
    write(context, title, left + (inner - widthOf(title) >> 1), top - 9)
    rows.forEach((row, i) => {
      write(context, row.text, left, top + 9 * i)
      write(context, row.number, left + inner - widthOf(row.number), top + 9 * i)
    })
  }

  async function stack ({ item, count }, x, y) {
    context.drawImage((await itemLook(item)).icon, x, y)
    const figure = [{ text: count > 1 ? String(count) : '', colour: '#ffffff' }]
    write(context, figure, x + 17 - widthOf(figure), y + 9, true)
  }

  async function menu ({ title, slots }) {
    const tall = 114 + 18 * Math.ceil(slots.length / 9) // the player's inventory is below, and left blank
    const [left, top] = [middleX - 88, middleY - (tall >> 1)]
    box('#101010c0', 0, 0, width + 1, height + 1)
    box('#c6c6c6', left, top, 176, tall)
    write(context, title, left + 8, top + 6)
    for (const [i, slot] of slots.entries()) {
      const [x, y] = [left + 8 + i % 9 * 18, top + 18 + Math.floor(i / 9) * 18]
      box('#8b8b8b', x, y, 16, 16)
      if (slot) await stack(slot, x, y)
    }
  }

  box('#ffffffcc', middleX - 4, middleY, 9, 1)
  box('#ffffffcc', middleX, middleY - 4, 1, 9)
  box('#00000066', middleX - 91, height - 22, 182, 22)
  for (const [i, slot] of hud.hotbar.entries()) {
    if (slot) await stack(slot, middleX - 88 + 20 * i, height - 19)
  }
  hud.bossBars.forEach(({ text, share, colour }, i) => {
    box('#333333', middleX - 91, 12 + 19 * i, 182, 5)
    box(BAR_COLOURS[colour], middleX - 91, 12 + 19 * i, 182 * share, 5)
    centred(text, 3 + 19 * i)
  })
  if (hud.sidebar) sidebar(hud.sidebar)
  centred(hud.actionBar, height - 72)
  centred(hud.title, middleY - 40, 4)
  centred(hud.subtitle, middleY + 10, 2)
  hud.chat.flatMap(text => wrap(text, CHAT_WIDTH)).slice(-10).reverse().forEach((line, i) => {
    box('#00000080', 0, height - 49 - 9 * i, CHAT_WIDTH + 12, 9)
    write(context, line, 4, height - 48 - 9 * i, true)
  })
  if (hud.menu) await menu(hud.menu)
}
