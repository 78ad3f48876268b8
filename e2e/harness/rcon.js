// A stand-in for another server's RCON, which accepts every command and records it.
const { once } = require('node:events')
const net = require('node:net')

const [RESPONSE, COMMAND, LOGIN] = [0, 2, 3]

function packet (id, type) {
  const bytes = Buffer.alloc(14) // The length, the id, the type, and an empty body with its two zeros.
  bytes.writeInt32LE(10, 0)
  bytes.writeInt32LE(id, 4)
  bytes.writeInt32LE(type, 8)
  return bytes
}

// Resolves to {port, commands}. It closes when the test `t` ends.
async function mockRcon (t, password) {
  const commands = []
  const server = net.createServer(socket => {
    let unread = Buffer.alloc(0)
    socket.on('error', () => {}).on('data', data => {
      unread = Buffer.concat([unread, data])
      while (unread.length >= 4 && unread.length >= 4 + unread.readInt32LE(0)) {
        const [end, id, type] = [4 + unread.readInt32LE(0), unread.readInt32LE(4), unread.readInt32LE(8)]
        const body = unread.toString('utf8', 12, end - 2)
        unread = unread.subarray(end)
        if (type === COMMAND) commands.push(body)
        socket.write(type === LOGIN ? packet(body === password ? id : -1, COMMAND) : packet(id, RESPONSE))
      }
    })
  })
  t.after(() => server.close())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return { port: server.address().port, commands }
}

module.exports = { mockRcon }
