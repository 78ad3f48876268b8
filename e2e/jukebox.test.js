const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const { describe, it } = require('node:test')
const { assertScore, timed } = require('./harness/freezes')
const { join, prepare, VERSIONS } = require('./harness/player')
const { playRhythm } = require('./harness/rhythm')
const { serve } = require('./harness/server')
const { midi, nbs } = require('./harness/tunes')

// 36 s, so that a short cut would leave notes out.
const NOTES = 72
const tune = phrase => Array.from({ length: NOTES }, (_, i) => phrase[i % phrase.length])
const songs = [
  { file: 'Paper Kite.mid', title: 'Paper Kite', data: midi('Paper Kite', tune([60, 64, 67, 72, 69, 65, 62, 59])) },
  { file: 'tin.nbs', title: 'Tin Robot', data: nbs('Tin Robot', 'Ada', tune([66, 69, 73, 71, 74, 68, 64, 61])) }
]
const VERSION = VERSIONS.at(-1)
prepare(VERSION)

describe('the jukebox', { concurrency: 2 }, () => {
  for (const { file, title } of songs) {
    it(`plays all of ${file}, dropped into music/ while the server runs, for its own leaderboard`, timed(async t => {
      const server = await serve(t, '')
      const ada = await join(t, server.port, 'Ada', VERSION)
      ada.bot.chat('/songs')
      assert.ok(!(await ada.menu(/Pick a song/)).some(item => item.name === title))
      fs.mkdirSync(path.join(server.folder, 'music'), { recursive: true })
      for (const song of songs) fs.writeFileSync(path.join(server.folder, 'music', song.file), song.data)

      await ada.choose(/Pick a song/, /Whole song/)
      ada.bot.chat('/play')
      await ada.choose(/Pick a game/, /Rhythm/)
      await ada.choose(/Pick a song/, /Whole song/)
      await ada.choose(/Pick a song/, new RegExp(title))
      const pressed = await playRhythm(ada)
      const [, score] = await ada.hears(/Rhythm Challenge: (\d+)%/)
      await ada.hears(/new server record/)

      ada.bot.chat(`/top rhythm ${title} whole`)
      await ada.hears(new RegExp(`^${title} \\(Medium, Whole song\\)`))
      await ada.hears(new RegExp(`^1\\. Ada ${score}%`))
      for (const other of [title, `${songs.find(song => song.file !== file).title} whole`]) {
        ada.bot.chat(`/top rhythm ${other}`)
        const [answer] = await ada.hears(/^Nobody yet|^1\. /)
        assert.equal(answer, 'Nobody yet')
      }
      await server.stop()

      const [run] = (await server.history()).runs
      t.diagnostic(`${title}: ${pressed} of ${NOTES} notes in ${run.duration_ms} ms, scored ${score}%`)
      assert.ok(run.duration_ms > NOTES * 500, `the run lasted ${run.duration_ms} ms`)
      assertScore(ada, run.score > 0.9, `scored ${run.score}`)
    }))
  }
})
