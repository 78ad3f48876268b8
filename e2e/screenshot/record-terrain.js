// Keeps chunks as the bytes that arrived, so that a snapshot copies only references.
function recordTerrain (bot) {
  const columns = new Map()
  const keyOf = (x, z) => `${x},${z}`
  bot._client.on('map_chunk', ({ x, z, chunkData }) => columns.set(keyOf(x, z), { x, z, data: chunkData, changes: [] }))
  bot._client.on('unload_chunk', ({ chunkX, chunkZ }) => columns.delete(keyOf(chunkX, chunkZ)))
  bot.on('blockUpdate', (_, { position: { x, y, z }, stateId }) => {
    columns.get(keyOf(x >> 4, z >> 4))?.changes.push({ x: x & 15, y, z: z & 15, stateId })
  })
  return {
    snapshot: () => ({
      minY: bot.game.minY,
      worldHeight: bot.game.height,
      columns: [...columns.keys()].sort().map(key => columns.get(key))
    })
  }
}

module.exports = { recordTerrain }
