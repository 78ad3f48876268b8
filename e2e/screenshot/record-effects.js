// Follows the cracks on blocks, and the bursts of particles that are still in the air.
const PARTICLE_MS = 700
const STAGES = 10

function recordEffects (bot) {
  const cracks = new Map() // by breaker
  let bursts = []
  const fresh = now => bursts.filter(({ at }) => now - at < PARTICLE_MS)

  bot._client.on('block_break_animation', ({ entityId, location: { x, y, z }, destroyStage: stage }) => {
    if (stage >= 0 && stage < STAGES) cracks.set(entityId, { position: [x, y, z], stage })
    else cracks.delete(entityId)
  })
  bot._client.on('world_particles', ({ x, y, z, offsetX, offsetY, offsetZ, amount, particle }) => {
    const at = performance.now()
    const spread = amount > 0 ? [offsetX, offsetY, offsetZ] : [0, 0, 0]
    bursts = [...fresh(at), { at, kind: particle.type, position: [x, y, z], spread, count: Math.max(amount, 1) }]
  })
  return { snapshot: now => ({ cracks: [...cracks.values()], bursts: fresh(now) }) }
}

module.exports = { recordEffects }
