package protocol

// EveryPacket lets the outside tests use the samples.
func EveryPacket() []Packet { return everyPacket() }
