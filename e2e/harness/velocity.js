// A stand-in for a Velocity proxy with modern forwarding, written from Velocity's documented behaviour.
// It has one backend, and records requests to change server in place of carrying them out.
const { createHmac } = require('node:crypto')
const { once } = require('node:events')
const net = require('node:net')
const { Client, states } = require('minecraft-protocol')
const minecraftData = require('minecraft-data')

const FORWARDING_CHANNEL = 'velocity:player_info'
const FORWARDING_VERSION = 1
const BUNGEE_CHANNEL = 'bungeecord:main'

const varInt = n => n < 0x80 ? Buffer.of(n) : Buffer.concat([Buffer.of(n & 0x7f | 0x80), varInt(n >>> 7)])
const string = text => Buffer.concat([varInt(Buffer.byteLength(text)), Buffer.from(text)])

function signedProfile (secret, name, { address, uuid, properties }) {
  const profile = Buffer.concat([
    varInt(FORWARDING_VERSION), string(address), Buffer.from(uuid.replaceAll('-', ''), 'hex'),
    string(name), varInt(properties.length),
    ...properties.flatMap(({ name, value, signature }) =>
      [string(name), string(value), Buffer.of(1), string(signature)])
  ])
  return Buffer.concat([createHmac('sha256', secret).update(profile).digest(), profile])
}

// Splits a run of strings as Java's DataOutput writes them.
function javaStrings (bytes) {
  if (bytes.length === 0) return []
  const end = 2 + bytes.readUInt16BE(0)
  return [bytes.toString('utf8', 2, end), ...javaStrings(bytes.subarray(end))]
}

function logIn (player, backend, { port, secret, account, version }, login) {
  const protocolVersion = minecraftData(version).version.version
  backend.write('set_protocol', { protocolVersion, serverHost: '127.0.0.1', serverPort: port, nextState: 2 })
  backend.state = states.LOGIN
  backend.write('login_start', login)
  backend.on('login_plugin_request', ({ messageId, channel }) => {
    const data = channel === FORWARDING_CHANNEL ? signedProfile(secret, login.username, account) : undefined
    backend.write('login_plugin_response', { messageId, data })
  })
  backend.once('compress', ({ threshold }) => { backend.compressionThreshold = threshold })
  backend.once('encryption_begin', () => backend.end()) // Velocity gives up on a backend in online mode.
  backend.once('disconnect', packet => backend.state === states.LOGIN && player.write('disconnect', packet))
  backend.once('success', packet => player.write('success', packet))
  player.once('login_acknowledged', () => {
    backend.write('login_acknowledged', {})
    player.state = backend.state = states.CONFIGURATION
  })
}

function passPackets (player, backend, messages) {
  const passes = ({ state }) => state === states.CONFIGURATION || state === states.PLAY
  backend.on('packet', (packet, meta, bytes) => {
    if (meta.name === 'custom_payload' && packet.channel === BUNGEE_CHANNEL) messages.push(javaStrings(packet.data))
    else if (passes(meta)) player.writeRaw(bytes)
  })
  player.on('packet', (packet, meta, bytes) => {
    if (passes(meta)) backend.writeRaw(bytes)
    if (meta.name === 'finish_configuration') player.state = backend.state = states.PLAY
  })
}

function proxyConnection (socket, options, messages) {
  const [player, backend] = [new Client(true, options.version), new Client(false, options.version)]
  player.setSocket(socket)
  player.once('set_protocol', () => { player.state = states.LOGIN })
  player.once('login_start', login => {
    backend.setSocket(net.connect(options.port, '127.0.0.1'))
    backend.once('connect', () => logIn(player, backend, options, login))
  })
  passPackets(player, backend, messages)
  for (const [side, other] of [[player, backend], [backend, player]]) {
    side.on('error', () => side.socket.destroy())
    side.on('end', () => other.socket?.end())
  }
}

// Resolves to {port, messages}: where to join, and each BungeeCord message so far as a list of strings.
// Every player is forwarded as `account`, {address, uuid, properties}. The proxy closes when the test `t` ends.
async function velocity (t, options) {
  const messages = []
  const listener = net.createServer(socket => proxyConnection(socket, options, messages))
  t.after(() => { listener.close() })
  await once(listener.listen(0, '127.0.0.1'), 'listening')
  return { port: listener.address().port, messages }
}

module.exports = { velocity }
