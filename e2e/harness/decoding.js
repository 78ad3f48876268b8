// minecraft-protocol only logs a packet that is cut short or has bytes left over. This collects them.
function checkDecoding (client) {
  const report = { packets: 0, names: new Set(), faults: [] }
  client.on('state', state => {
    const { deserializer } = client
    const parse = deserializer.parsePacketBuffer.bind(deserializer)
    deserializer.parsePacketBuffer = bytes => {
      let packet
      try {
        packet = parse(bytes)
      } catch (error) {
        report.faults.push(`${state} packet ${bytes[0]}: ${error.partialReadError ? 'partial read' : error.message}`)
        throw error
      }
      const left = bytes.length - packet.metadata.size
      if (left !== 0) report.faults.push(`${state} ${packet.data.name}: ${left} bytes left over`)
      report.packets++
      report.names.add(packet.data.name)
      return packet
    }
  })
  return report
}

module.exports = { checkDecoding }
