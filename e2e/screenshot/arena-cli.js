// Starts a server, and saves pictures of one game's arena.
const { parseArgs } = require('node:util')
const { serve } = require('../harness/server')
const { freePlay, contest, contestConfig } = require('./arenas')
const { close } = require('.')

const USAGE = 'usage: npm run arena -- [--contest] [--demo SECONDS,...] [--at SECONDS,...,end] GAME FOLDER'

function readOptions () {
  const { values, positionals: [game, folder] } = parseArgs({
    allowPositionals: true,
    options: {
      contest: { type: 'boolean' }, demo: { type: 'string', default: '2.5' }, at: { type: 'string', default: '5' }
    }
  })
  if (!folder) throw new Error('name a game and a folder')
  const [demoMoments, moments] = [values.demo, values.at].map(list => list.split(',').filter(Boolean))
  const bad = [...demoMoments, ...moments.filter(moment => moment !== 'end')].find(moment => !(moment >= 0))
  if (bad) throw new Error(`${bad} is not a number of seconds`)
  return { game, folder, moments, demoMoments, inContest: values.contest }
}

async function photograph (options) {
  const cleanups = []
  const owner = { after: cleanup => cleanups.unshift(cleanup) }
  try {
    const server = await serve(owner, options.inContest ? contestConfig(options.game) : '')
    await (options.inContest ? contest : freePlay)(owner, server, options)
    await server.stop()
  } finally {
    for (const cleanup of cleanups) await cleanup()
    await close()
  }
}

let options
try {
  options = readOptions()
} catch (error) {
  console.error(`${error.message}\n${USAGE}`)
  process.exit(2)
}
photograph(options).then(() => console.log(`the pictures are in ${options.folder}`), error => {
  console.error(error.message)
  process.exit(1)
})
