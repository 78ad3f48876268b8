package player

import (
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/protocol"
)

// chatLines is how many lines a client's chat box remembers.
const chatLines = 100

// ChatBuffer is other players' chat. It can be held back, since the chat box covers the lower half of a board.
type ChatBuffer struct {
	conn    *gateway.Conn
	holding bool
	held    []*protocol.Shared
}

// Show sends a line, now or at the next Release.
func (c *ChatBuffer) Show(line *protocol.Shared) {
	if c.holding {
		c.held = append(c.held[max(0, len(c.held)+1-chatLines):], line)
	} else {
		c.conn.SendShared(line)
	}
}

// Hold keeps the lines that follow until Release.
func (c *ChatBuffer) Hold() { c.holding = true }

// Release shows the lines that were kept, and ends the hold.
func (c *ChatBuffer) Release() {
	for _, line := range c.held {
		c.conn.SendShared(line)
	}
	c.holding, c.held = false, nil
}
