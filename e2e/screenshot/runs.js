const nbt = require('prismarine-nbt')

const COLOURS = {
  black: '#000000',
  dark_blue: '#0000aa',
  dark_green: '#00aa00',
  dark_aqua: '#00aaaa',
  dark_red: '#aa0000',
  dark_purple: '#aa00aa',
  gold: '#ffaa00',
  gray: '#aaaaaa',
  dark_gray: '#555555',
  blue: '#5555ff',
  green: '#55ff55',
  aqua: '#55ffff',
  red: '#ff5555',
  light_purple: '#ff55ff',
  yellow: '#ffff55',
  white: '#ffffff'
}

// Flattens an NBT text component to a list of {text, colour, bold, underlined}.
function runs (tag, colour = COLOURS.white) {
  return tag ? flatten(nbt.simplify(tag), { colour, bold: false, underlined: false }) : []
}

function flatten (component, inherited) {
  if (Array.isArray(component)) return component.flatMap(part => flatten(part, inherited))
  if (typeof component !== 'object') return [{ ...inherited, text: String(component) }]
  const style = {
    colour: COLOURS[component.color] ?? component.color ?? inherited.colour,
    bold: Boolean(component.bold ?? inherited.bold),
    underlined: Boolean(component.underlined ?? inherited.underlined)
  }
  const text = component.text ?? component[''] ?? component.translate ?? component.keybind ?? ''
  return [{ ...style, text }, ...flatten(component.extra ?? [], style)]
}

// The same, for a string with no style.
const plain = text => runs(nbt.string(text))

module.exports = { runs, plain }
