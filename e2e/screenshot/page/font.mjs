// Text in the client's own ASCII font, in its pixels. Other characters come
// from a system font, so their shapes and widths are only approximate.
import { cached, canvasOf, image } from './assets.mjs'

const SHARPNESS = 4 // canvas pixels to a font pixel
const sheet = await image('1.21.1/font/ascii')

const glyph = cached(character => {
  const code = character.codePointAt(0)
  const context = canvasOf(9 * SHARPNESS, 9 * SHARPNESS)
  context.scale(SHARPNESS, SHARPNESS)
  if (code > 126) {
    context.font = '9px sans-serif'
    context.fillText(character, 0, 7, 8)
    return { mask: context.canvas, advance: Math.min(8, Math.round(context.measureText(character).width)) + 1 }
  }
  context.drawImage(sheet, code % 16 * 8, (code >> 4) * 8, 8, 8, 0, 0, 8, 8)
  const isInked = x => context.getImageData(x * SHARPNESS, 0, 1, 8 * SHARPNESS).data.some(value => value > 0)
  return { mask: context.canvas, advance: character === ' ' ? 4 : [0, 1, 2, 3, 4, 5, 6, 7].findLastIndex(isInked) + 2 }
})

const inked = cached(key => {
  const [colour, character] = JSON.parse(key)
  const { mask } = glyph(character)
  const context = canvasOf(mask.width, mask.height)
  context.drawImage(mask, 0, 0)
  context.globalCompositeOperation = 'source-in'
  context.fillStyle = colour
  context.fillRect(0, 0, mask.width, mask.height)
  return context.canvas
})

const advanceOf = letter => glyph(letter.text).advance + (letter.bold ? 1 : 0)
const lettersOf = runs => runs.flatMap(run => [...run.text].map(text => ({ ...run, text })))

export const widthOf = runs => lettersOf(runs).reduce((sum, letter) => sum + advanceOf(letter), 0)

// Splits runs into lines at line breaks, and at spaces where a line is too wide.
export function wrap (runs, maxWidth) {
  const lines = [[]]
  for (const letter of lettersOf(runs)) {
    const line = lines.at(-1)
    const isFull = line.length > 0 && widthOf(line) + advanceOf(letter) > maxWidth
    if (letter.text === '\n' || (isFull && letter.text === ' ')) {
      lines.push([])
    } else if (isFull) {
      const space = line.findLastIndex(({ text }) => text === ' ')
      lines.push([...(space < 0 ? [] : line.splice(space).slice(1)), letter])
    } else {
      line.push(letter)
    }
  }
  return lines
}

const darker = colour => '#' + ((parseInt(colour.slice(1), 16) & 0xfcfcfc) >> 2).toString(16).padStart(6, '0')

export function write (context, runs, x, y, shadow) {
  if (shadow) write(context, runs.map(run => ({ ...run, colour: darker(run.colour) })), x + 1, y + 1, false)
  for (const letter of lettersOf(runs)) {
    const picture = inked(JSON.stringify([letter.colour, letter.text]))
    context.drawImage(picture, x, y, 9, 9)
    if (letter.bold) context.drawImage(picture, x + 1, y, 9, 9)
    if (letter.underlined) {
      context.fillStyle = letter.colour
      context.fillRect(x - 1, y + 8, advanceOf(letter) + 1, 1)
    }
    x += advanceOf(letter)
  }
}
