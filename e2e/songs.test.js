// E2E_SONGS names further .nbs files to play, separated as in PATH.
const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const { describe, it } = require('node:test')
const { join, prepare, VERSIONS } = require('./harness/player')
const { playRhythm } = require('./harness/rhythm')
const { serve } = require('./harness/server')
const { assertScore, timed } = require('./harness/freezes')

const songs = [
  {
    name: '我的 新歌 no 2.nbs',
    source: path.join(__dirname, '../internal/content/music/tunes/cute.nbs'),
    title: 'Button Parade'
  },
  ...(process.env.E2E_SONGS ?? '').split(path.delimiter).filter(Boolean)
    .map(source => ({ name: path.basename(source), source }))
]
const VERSION = VERSIONS.at(-1)
prepare(VERSION)

describe('/minigame rhythm FILE', { concurrency: 4 }, () => {
  for (const { name, source, title } of songs) {
    it(`plays ${name}, dropped into music/ while the server runs`, timed(async t => {
      const server = await serve(t, 'server: {admins: [Ada]}')
      const ada = await join(t, server.port, 'Ada', VERSION)
      ada.bot.chat(`/minigame rhythm ${name}`)
      const refusal = await ada.hears(/.*could not start.*/)
      assert.ok(refusal[0].includes(name), refusal[0])

      fs.mkdirSync(path.join(server.folder, 'music'), { recursive: true })
      fs.copyFileSync(source, path.join(server.folder, 'music', name))
      let noteBlocks = 0
      for (const packet of ['sound_effect', 'entity_sound_effect']) {
        ada.bot._client.on(packet, ({ sound }) => { noteBlocks += /note_block/.test(sound.data?.soundName) })
      }
      ada.bot.chat('/music') // Silences the lobby, but not a song that is played along to.
      ada.bot.chat(`/minigame rhythm ${name}`)
      const [, song, notes] = await ada.hears(/^Song: (.*), .* BPM, (\d+) notes/)
      const pressed = await playRhythm(ada)
      await ada.hears(/Rhythm Challenge: \d+/)
      await server.stop()

      const [run] = (await server.history()).runs
      t.diagnostic(`${song}: ${pressed} of ${notes} notes, ${noteBlocks} sounds, scored ${run.score.toFixed(3)}`)
      if (title) assert.equal(song, title)
      assert.ok(noteBlocks >= pressed, `${noteBlocks} sounds for ${pressed} notes`)
      assertScore(ada, run.score > 0.9, `scored ${run.score}`)
    }))
  }
})
