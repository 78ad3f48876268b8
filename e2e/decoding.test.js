// Every player in these tests checks that each packet decodes. This shows that the check can fail.
const assert = require('node:assert/strict')
const { once } = require('node:events')
const { test } = require('node:test')
const { join, VERSIONS } = require('./harness/player')
const { serve } = require('./harness/server')

for (const version of VERSIONS) {
  test(`a packet with a byte too many or too few is a fault on ${version}`, async t => {
    const server = await serve(t, '')
    const ada = await join(t, server.port, 'Ada', version)
    const client = ada.bot._client
    ada.bot.chat('/help')
    const [packet] = await once(client, 'raw.system_chat')

    client.deserializer.write(packet)
    assert.deepEqual(ada.decoding.faults, [])
    client.deserializer.write(Buffer.concat([packet, Buffer.of(0)]))
    client.deserializer.write(packet.subarray(0, -1))
    await assert.rejects(ada.hears(/never said/), assert.AssertionError)
    assert.deepEqual(ada.decoding.faults, [
      'play system_chat: 1 bytes left over', `play packet ${packet[0]}: partial read`
    ])
  })
}
