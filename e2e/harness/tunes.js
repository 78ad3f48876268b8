// Writes a tune, given as MIDI keys with one note every half second, in each kind of song file.
const number = (value, bytes, order = 'LE') => {
  const buffer = Buffer.alloc(bytes)
  buffer[`writeUInt${order}`](value, 0, bytes)
  return buffer
}
const join = (...parts) => Buffer.concat(parts.map(part => Buffer.from(part)))

function midi (title, keys) {
  const QUARTER = 96 // ticks, and half a second at the default tempo
  const chunk = (kind, body) => join(kind, number(body.length, 4, 'BE'), body)
  const notes = keys.map(key => [0, 0x90, key, 100, QUARTER, 0x80, key, 0])
  return join(chunk('MThd', join([0, 0, 0, 1, 0, QUARTER])),
    chunk('MTrk', join([0, 0xff, 3, title.length], title, ...notes, [0, 0xff, 0x2f, 0])))
}

function nbs (title, author, keys) {
  const STEP = 4 // ticks, at 8 a second
  const A0 = 21
  const short = value => number(value, 2)
  const words = text => join(number(text.length, 4), text)
  const header = join(short(0), [5, 16], short(keys.length * STEP), short(1), words(title), words(author), words(''),
    words(''), short(800), [0, 0, 4], Buffer.alloc(20), words(''), [0, 0], short(0))
  const notes = keys.map((key, i) => join(short(i ? STEP : 1), short(1), [0, key - A0, 100, 100], short(0), short(0)))
  return join(header, ...notes, short(0), words(''), [0, 100, 100], [0])
}

module.exports = { midi, nbs }
