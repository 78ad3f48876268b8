// What `song convert` writes, as read by a parser that we did not write. CONTESTHALL_MIDI names a folder of real files.
const assert = require('node:assert/strict')
const { execFileSync } = require('node:child_process')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const { it } = require('node:test')

const BINARY = path.join(__dirname, 'bin/contesthall')
const real = process.env.CONTESTHALL_MIDI

// Two notes half a second apart, and a third after a beat at 60 BPM.
const TUNE = Buffer.from('4d546864000000060000000100604d54726b00000013' + '00903c64' + '60903e64' + '00ff51030f4240' +
  '60904064', 'hex')

const files = [
  { file: 'tune.mid', data: TUNE, note_ons: 3, last_note_on_ms: 1500 },
  ...real ? JSON.parse(fs.readFileSync(path.join(real, 'expected.json'))) : []
]

for (const { file, data, note_ons: noteOns, last_note_on_ms: lastMs } of files) {
  it(`converts ${file}`, async t => {
    const { fromArrayBuffer } = await import('@encode42/nbs.js')
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'contesthall-e2e-'))
    t.after(() => fs.rmSync(folder, { recursive: true }))
    fs.writeFileSync(path.join(folder, file), data ?? fs.readFileSync(path.join(real, file)))
    execFileSync(BINARY, ['song', 'convert', file, '-o', 'out.nbs'], { cwd: folder })
    const song = fromArrayBuffer(Uint8Array.from(fs.readFileSync(path.join(folder, 'out.nbs'))).buffer)

    const notes = song.layers
      .flatMap(layer => Object.entries(layer.notes).map(([tick, note]) => ({ tick: Number(tick), note })))
      .sort((a, b) => a.tick - b.tick)
    let [tempo, now, ms, played] = [song.tempo, 0, 0, 0]
    for (const { tick, note } of notes) {
      ms += (tick - now) * 1000 / tempo
      now = tick
      if (song.instruments.loaded[note.instrument].meta.name === 'Tempo Changer') {
        tempo = note.pitch / 15
      } else {
        assert.ok(note.key >= 33 && note.key <= 57, `key ${note.key} at tick ${tick}`)
        played++
      }
    }
    t.diagnostic(`${notes.length - played} tempo changers, last note ${(ms - lastMs).toFixed(1)} ms late`)
    assert.equal(played, noteOns)
    assert.ok(Math.abs(ms - lastMs) <= 25, `the last note is at ${ms} ms, not ${lastMs}`)
  })
}
