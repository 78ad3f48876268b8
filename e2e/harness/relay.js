// A TCP relay on loopback that delays both directions, and keeps bytes in order.
const { once } = require('node:events')
const net = require('node:net')

// Each piece takes half the round trip, plus or minus up to `jitter`.
function forward (from, to, { roundTrip, jitter }) {
  const waiting = []
  const deliver = () => {
    while (waiting.length > 0 && waiting[0].due <= performance.now()) waiting.shift().send()
    if (waiting.length > 0) setTimeout(deliver, waiting[0].due - performance.now())
  }
  const delay = send => {
    const due = performance.now() + roundTrip / 2 + jitter * (2 * Math.random() - 1)
    if (waiting.push({ due, send }) === 1) deliver()
  }
  from.setNoDelay(true)
  from.on('data', bytes => delay(() => to.write(bytes)))
  from.on('close', () => delay(() => to.end()))
  from.on('error', () => {}) // 'close' follows
}

// Resolves to the port of a relay to `port`, which closes when the test `t` ends. Times are in milliseconds.
async function relay (t, port, lag) {
  const listener = net.createServer(client => {
    const server = net.connect(port, '127.0.0.1')
    forward(client, server, lag)
    forward(server, client, lag)
  })
  t.after(() => { listener.close() })
  await once(listener.listen(0, '127.0.0.1'), 'listening')
  return listener.address().port
}

module.exports = { relay }
