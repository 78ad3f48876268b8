package gateway

import (
	"errors"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/mc/protocol"
)

const brand = "contesthall"

// configure ends with the client in play.
func (c *Conn) configure() error {
	c.updateAndSend(func() {
		c.append(protocol.Brand{Name: brand})
		c.append(protocol.OfferPacks{})
	})
	packs, err := c.await(protocol.KindKnownPacks)
	if err != nil {
		return err
	}
	registries, ok := c.version.Registries(packs.KnownPack)
	if !ok {
		return kickError{key: "gateway.known-packs", args: []string{"versions", strings.Join(c.version.Releases, ", ")}}
	}
	c.updateAndSend(func() {
		c.buffer().Raw(registries)
		c.state = stateEnteringPlay
	})
	_, err = c.await(protocol.KindConfigured)
	return err
}

// await reads configuration packets up to one of this kind.
func (c *Conn) await(kind protocol.Kind) (protocol.Event, error) {
	for {
		packet, err := c.nextPacket()
		if err == nil {
			err = c.countPacket(packet, time.Now())
		}
		if err != nil {
			return protocol.Event{}, err
		}
		event, err := c.version.DecodeConfiguration(packet)
		if err != nil {
			return protocol.Event{}, err
		}
		switch event.Kind {
		case kind:
			return event, nil
		case protocol.KindClientInfo:
			c.saveClientInfo(event)
		case protocol.KindBrand:
			c.isGeyser = event.Text == "Geyser"
		case protocol.KindKnownPacks, protocol.KindConfigured:
			return protocol.Event{}, errors.New("configuration packets out of order")
		}
	}
}

// sendConfigKeepAlive stops a client that is slow to configure from timing the server out.
func (c *Conn) sendConfigKeepAlive() {
	c.updateAndSend(func() {
		if c.state == stateConfiguration {
			c.append(protocol.ConfigKeepAlive{ID: time.Since(c.started).Milliseconds()})
		}
	})
}

// saveClientInfo keeps the locale only if it is safe in a file name or a log.
func (c *Conn) saveClientInfo(info protocol.Event) {
	locale := strings.ToLower(info.Text)
	if strings.Trim(locale, "abcdefghijklmnopqrstuvwxyz0123456789_") != "" {
		locale = ""
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.locale, c.skinParts = locale, info.SkinParts
}
