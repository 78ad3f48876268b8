// Follows the last map that was sent. The server uses only one.
const SIDE = 128

function recordMap (bot) {
  const pixels = new Uint8Array(SIDE * SIDE)
  let arrow
  bot._client.on('map', ({ icons, columns, x, y, data }) => {
    const icon = icons?.[0]
    if (icons) arrow = icon && { x: (icon.x + SIDE) / 2, y: (icon.z + SIDE) / 2, yaw: icon.direction * 22.5 }
    data?.forEach((colour, i) => { pixels[(y + Math.floor(i / columns)) * SIDE + x + i % columns] = colour })
  })
  // Pixels are the client's colour numbers, row by row. The arrow's place is in pixels, and its yaw in degrees.
  return { snapshot: () => ({ pixels: [...pixels], arrow }) }
}

module.exports = { recordMap, SIDE }
