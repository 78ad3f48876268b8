package gateway

import (
	"fmt"
	"strings"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/wire"
)

// The handshake's id and intents. Ids before configuration are the same in every version.
const (
	handshakePacket = 0

	intentStatus   = 1
	intentTransfer = 3 // is treated as 2, a login
)

// handshakeRequest is what the client asked for in its handshake.
type handshakeRequest struct {
	number int32
	// version is nil for a protocol that may not join.
	version     *protocol.Version
	wantsStatus bool
	// legacyProxy says that a proxy has packed a profile into the address, unsigned.
	legacyProxy bool
}

func (c *Conn) handshake() (handshakeRequest, error) {
	if first, _ := c.frames.Peek(); protocol.IsLegacyPing(first) {
		return handshakeRequest{}, c.legacyStatus()
	}
	r, err := c.expect(handshakePacket)
	if err != nil {
		return handshakeRequest{}, err
	}
	number, address := r.VarInt(), r.String(loginFrame)
	r.Uint16() // port
	intent := r.VarInt()
	if intent < intentStatus || intent > intentTransfer {
		r.Fail(fmt.Errorf("unknown intent %d", intent))
	}
	request := handshakeRequest{
		number: number, wantsStatus: intent == intentStatus, legacyProxy: isLegacyForwarding(address),
	}
	request.version, _ = c.gateway.options.Versions.Get(number)
	return request, r.Finish()
}

// isLegacyForwarding looks for host, address, undashed UUID. Mod loaders add other parts, which pass.
func isLegacyForwarding(address string) bool {
	parts := strings.SplitN(address, "\x00", 4)
	return len(parts) >= 3 && len(parts[2]) == 32
}

// expect waits for a packet that must have this id, and gives its fields.
func (c *Conn) expect(id int32) (*wire.Reader, error) {
	packet, err := c.nextPacket()
	if err != nil {
		return nil, err
	}
	r := wire.NewReader(packet)
	if got := r.VarInt(); got != id {
		r.Fail(fmt.Errorf("got packet %d while waiting for packet %d", got, id))
	}
	return r, r.Err()
}

// frame buffers a status or login packet. It needs mu.
func (c *Conn) frame(id int32, fields func(*wire.Writer)) {
	out := c.buffer()
	start := out.Len()
	out.VarInt(id)
	fields(out)
	out.Frame(start, c.compression)
}

// reply sends a status or login packet at once.
func (c *Conn) reply(id int32, fields func(*wire.Writer)) {
	c.updateAndSend(func() { c.frame(id, fields) })
}
