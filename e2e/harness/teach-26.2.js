// Teaches mineflayer 26.2, from minecraft-data's unreleased layouts. Call `teach` before mineflayer is loaded.
const fs = require('node:fs')
const path = require('node:path')

const VERSION = '26.2'
const BASE = '26.1'
const LAYOUTS = 'minecraft-data-26.2'
const SULFUR_CUBE = 130 // the one new entity type

// The data is no part of the project, so the caller names its folder.
function findData () {
  const folder = process.env.E2E_PROTOCOL_DATA
  return folder && fs.existsSync(path.join(folder, LAYOUTS)) ? folder : undefined
}

// The file still has 26.1's order for a team's settings. This is the order that ViaVersion writes.
function correctTeams (protocol) {
  const [, [, , { type: [, { fields: modes }] }]] = protocol.play.toClient.types.packet_teams
  for (const mode of Object.values(modes)) {
    const fields = Object.fromEntries(mode[1].map(field => [field.name, field]))
    fields.formatting.type = ['option', 'varint']
    mode[1] = ['name', 'prefix', 'suffix', 'nameTagVisibility', 'collisionRule', 'formatting', 'flags']
      .map(name => fields[name])
  }
  return protocol
}

// Blocks keep 26.1's ids, so the bot can play at a board but not in an arena.
function teach (folder) {
  const read = file => JSON.parse(fs.readFileSync(path.join(folder, file)))
  const { pc } = require('minecraft-data/data')
  const base = pc[BASE]
  const items = new Map(base.items.map(item => [item.name, item]))
  pc[VERSION] = {
    ...base,
    protocol: correctTeams(read(`${LAYOUTS}/protocol.json`)),
    version: { ...read(`${LAYOUTS}/version.json`), majorVersion: BASE }, // prismarine-chunk has no 26.2
    items: read('blocks-items-776-777.json')[776].items
      .map((name, id) => ({ stackSize: 64, ...items.get(name), name, id })),
    entities: base.entities.map(entity => {
      const id = entity.id + (entity.id >= SULFUR_CUBE)
      return { ...entity, id, internalId: id }
    })
  }
  require('mineflayer/lib/version').latestSupportedVersion = VERSION
}

// Makes a client claim the built-in data pack, as a real one does, and fill in the entries that come as names alone.
function claimCorePack (client) {
  const write = client.write.bind(client)
  const packs = [{ namespace: 'minecraft', id: 'core', version: VERSION }]
  client.write = (name, fields) => write(name, name === 'select_known_packs' ? { packs } : fields)
  const { dimensionCodec } = require('minecraft-data')(BASE).loginPacket
  client.prependListener('registry_data', ({ id, entries }) => {
    const known = dimensionCodec[id].entries
    for (const entry of entries) entry.value = (known.find(({ key }) => key === entry.key) ?? known[0]).value
  })
}

module.exports = { VERSION, findData, teach, claimCorePack }
