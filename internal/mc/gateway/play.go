package gateway

import (
	"errors"
	"time"

	"github.com/contesthall/contesthall/internal/mc/gateway/sweep"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// maxLine, in bytes, is more than a chat box holds. The protocol allows far longer commands.
const maxLine = 1024

// play passes the connection to Options.Join, and then reads its packets until it ends.
func (c *Conn) play() error {
	var detached *sweep.Socket
	c.updateAndSend(func() {
		now := time.Since(c.started)
		c.state, c.latency.lastAnswered, c.latency.lastProbe = statePlay, now, now
		detached = c.detach()
	})
	c.slot.endLogin()
	c.gateway.options.Join(c)
	if detached != nil {
		return c.startSweeping(detached)
	}
	return c.readUntilError(time.Now)
}

// receive turns a packet into an event for the owner.
func (c *Conn) receive(packet []byte, arrived time.Time) error {
	if err := c.countPacket(packet, arrived); err != nil {
		return err
	}
	event, err := c.version.Decode(packet)
	if err != nil {
		return err
	}
	event.At = arrived
	event.Kind, c.lastKind = oncePerClick(event.Kind, c.lastKind), event.Kind
	wanted, err := c.filter(&event)
	if wanted {
		c.inbox.put(event)
	}
	return err
}

// oncePerClick makes one KindInteract of a right click, in whichever of its two forms it comes.
func oncePerClick(kind, previous protocol.Kind) protocol.Kind {
	switch {
	case kind != protocol.KindBareInteract:
		return kind
	case previous == protocol.KindInteract:
		return protocol.KindIgnored
	}
	return protocol.KindInteract
}

// filter handles what the gateway itself needs from an event, and says whether the owner should get it.
func (c *Conn) filter(event *protocol.Event) (bool, error) {
	if len(event.Text) > maxLine {
		return false, errors.New("command is longer than a chat box allows")
	}
	if event.Text != "" {
		event.Text = text.Clean(event.Text)
	}
	switch event.Kind {
	case protocol.KindIgnored, protocol.KindTickEnd:
		return false, nil
	case protocol.KindPong, protocol.KindKeepAlive:
		c.recordPingAnswer(event)
		return false, nil
	case protocol.KindClientInfo:
		c.saveClientInfo(*event)
		event.Text = c.Locale()
	case protocol.KindChat:
		return c.allowLine(c.rateLimits.chat, event.At)
	case protocol.KindCommand:
		return c.allowLine(c.rateLimits.commands, event.At)
	case protocol.KindSuggest:
		return c.rateLimits.completions.AllowN(event.At, 1), nil
	}
	return true, nil
}

// recordPingAnswer times only pongs: a client answers those once a frame, with the delay that the player feels.
func (c *Conn) recordPingAnswer(event *protocol.Event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if event.Kind == protocol.KindPong {
		c.latency.pong(event.ID, event.At.Sub(c.started))
	} else {
		c.latency.answered(event.ID)
	}
}
