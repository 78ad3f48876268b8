package gateway

import (
	"encoding/base64"
	"encoding/json"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/mc/wire"
)

// Each answer has its question's id.
const (
	statusPacket = 0
	statusPing   = 1
)

// maxStatus is the longest answer that a client reads.
const maxStatus = 32767

// Status is the server's line in a player's server list.
type Status struct {
	MOTD        text.Text
	Online, Max int
	// Icon is a PNG of 64 by 64 pixels, or nil. One too large to send, over about 23 KB, is left out.
	Icon []byte
}

// status answers one request, if there is one, and then one ping.
func (c *Conn) status(request handshakeRequest) error {
	for answered := false; ; answered = true {
		packet, err := c.nextPacket()
		if err != nil {
			return err
		}
		switch {
		case len(packet) == 1 && packet[0] == statusPacket && !answered:
			answer, err := c.gateway.statusJSON(request.number)
			if err != nil {
				return err
			}
			c.reply(statusPacket, func(w *wire.Writer) { w.ByteArray(answer) })
		case len(packet) == 1+8 && packet[0] == statusPing:
			c.reply(statusPing, func(w *wire.Writer) { w.Raw(packet[1:]) })
			return errDone
		default:
			return errDone
		}
	}
}

// statusJSON answers a client that gave this protocol number.
func (g *Gateway) statusJSON(asked int32) ([]byte, error) {
	var answer struct {
		Version struct {
			Name     string `json:"name"`
			Protocol int32  `json:"protocol"`
		} `json:"version"`
		Players struct {
			Max    int `json:"max"`
			Online int `json:"online"`
		} `json:"players"`
		Description json.RawMessage `json:"description"`
		Favicon     string          `json:"favicon,omitempty"`
	}
	status := g.options.Status()
	answer.Version.Name, answer.Version.Protocol = g.shortReleases(), g.options.Versions.Advertised(asked)
	answer.Players.Max, answer.Players.Online = status.Max, status.Online
	answer.Description = protocol.JSON(status.MOTD)
	if len(status.Icon) > 0 {
		answer.Favicon = "data:image/png;base64," + base64.StdEncoding.EncodeToString(status.Icon)
	}
	if whole, err := json.Marshal(answer); len(whole) <= maxStatus {
		return whole, err
	}
	answer.Favicon = ""
	return json.Marshal(answer)
}

// shortReleases fits the server list.
func (g *Gateway) shortReleases() string {
	oldest, newest := g.options.Versions.Range()
	return oldest + "-" + newest
}

// legacyStatus answers a ping for which protocol.IsLegacyPing is true.
func (c *Conn) legacyStatus() error {
	status := c.gateway.options.Status()
	answer := protocol.LegacyStatus(c.gateway.shortReleases(), status.MOTD, status.Online, status.Max)
	c.updateAndSend(func() { c.buffer().Raw(answer) })
	return errDone
}
