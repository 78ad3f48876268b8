// Each file in players/ is named after a game, and exports an async function that plays it with an ArenaPlayer.
const fs = require('node:fs')
const path = require('node:path')

const folder = path.join(__dirname, 'players')

module.exports = Object.fromEntries(
  fs.readdirSync(folder).map(file => [path.basename(file, '.js'), require(path.join(folder, file))]))
