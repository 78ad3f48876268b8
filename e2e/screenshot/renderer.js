// The process that draws snapshots, one after another, in a single headless
// browser. The page's requests are answered from memory and disk: nothing listens.
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const { chromium } = require('playwright-core')
const { listSections, meshListed, meshBlock, registry } = require('./mesher')

const ORIGIN = 'http://127.0.0.1'
const viewer = path.dirname(require.resolve('prismarine-viewer/package.json'))
const textures = path.join(viewer, 'public/textures/1.21.1')
const itemTextures = new Map(require(path.join(textures, 'items_textures.json')).map(item => [item.name, item.texture]))
const folders = {
  page: path.join(__dirname, 'page'),
  textures: path.join(viewer, 'public/textures'),
  entity: path.join(viewer, 'viewer/lib/entity'),
  three: path.dirname(require.resolve('three', { paths: [viewer] }))
}

function findChromium () {
  const found = ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap(name => process.env.PATH.split(path.delimiter).map(folder => path.join(folder, name)))
    .find(file => fs.existsSync(file))
  if (!found) throw new Error('screenshots need chromium on PATH')
  return found
}

// An item is a flat picture, unless it is a block that has none of its own.
function itemLook (name) {
  if (name.endsWith('_banner')) return { picture: `blocks/${name.replace('_banner', '_wool')}` }
  if (fs.existsSync(path.join(textures, 'items', `${name}.png`))) return { picture: `items/${name}` }
  const picture = itemTextures.get(name)?.replace('minecraft:', '').replace(/^(block|item)\//, '$1s/')
  const block = registry.blocksByName[name]
  const solid = block?.boundingBox === 'block' && !/pane|bars|ladder/.test(name)
  return { picture, stateId: solid ? block.defaultState : undefined }
}

function answer (route) {
  const [, kind, ...rest] = new URL(route.request().url()).pathname.split('/')
  if (kind === 'section') return route.fulfill({ body: meshListed(rest[0]) })
  if (kind === 'block') return route.fulfill({ body: meshBlock(Number(rest[0])) })
  if (kind === 'item') return route.fulfill({ json: itemLook(rest[0]) })
  const file = kind in folders && path.join(folders[kind], ...rest)
  return file && fs.existsSync(file) ? route.fulfill({ path: file }) : route.fulfill({ status: 404 })
}

let browser
let page

async function openPage () {
  browser ??= await chromium.launch({
    executablePath: findChromium(),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader']
  })
  const opened = await browser.newPage()
  await opened.route('**', answer)
  await opened.goto(`${ORIGIN}/page/index.html`, { timeout: 0 })
  return opened
}

function drawScene ({ terrain, ...scene }) {
  scene.sections = listSections(terrain)
  return page.evaluate(async scene => (await import('/page/draw.mjs')).draw(scene), scene)
}

function drawSheet (tiles) {
  const urlOf = file => `data:image/png;base64,${fs.readFileSync(file, 'base64')}`
  const loaded = tiles.map(({ file, caption }) => ({ url: urlOf(file), caption }))
  return page.evaluate(async tiles => (await import('/page/sheet.mjs')).drawSheet(tiles), loaded)
}

async function draw ({ file, tiles, ...scene }) {
  page ??= await openPage()
  const dataUrl = await (tiles ? drawSheet(tiles) : drawScene(scene))
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.writeFileSync(file, Buffer.from(dataUrl.split(',')[1], 'base64'))
}

os.setPriority(Math.max(os.getPriority(), os.constants.priority.PRIORITY_BELOW_NORMAL))
let queue = Promise.resolve()
const reply = message => process.connected && process.send(message)
process.on('message', job => {
  queue = queue.then(() => draw(job)).then(() => reply({}), error => reply({ error: `${job.file}: ${error.message}` }))
})
process.on('disconnect', () => queue.then(() => browser?.close()))
