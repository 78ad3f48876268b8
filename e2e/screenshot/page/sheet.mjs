import { canvasOf } from './assets.mjs'
import { widthOf, write } from './font.mjs'

const [WIDTH, HEIGHT, COLUMNS] = [384, 216, 3]

// Lays pictures out small, each {url, caption}, and returns them as one PNG data URL.
export async function drawSheet (tiles) {
  const context = canvasOf(WIDTH * COLUMNS, HEIGHT * Math.ceil(tiles.length / COLUMNS))
  for (const [i, { url, caption }] of tiles.entries()) {
    const picture = Object.assign(new Image(), { src: url })
    await picture.decode()
    context.resetTransform()
    context.translate(i % COLUMNS * WIDTH, Math.floor(i / COLUMNS) * HEIGHT)
    Object.assign(context, { imageSmoothingEnabled: true, imageSmoothingQuality: 'high', fillStyle: 'black' })
    context.drawImage(picture, 0, 0, WIDTH, HEIGHT)
    context.strokeRect(0.5, 0.5, WIDTH - 1, HEIGHT - 1)
    context.imageSmoothingEnabled = false
    context.scale(2, 2)
    const words = [{ text: caption, colour: '#ffffff' }]
    context.fillRect(0, HEIGHT / 2 - 11, widthOf(words) + 4, 11)
    write(context, words, 2, HEIGHT / 2 - 9)
  }
  return context.canvas.toDataURL('image/png')
}
