package player

import (
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/protocol"
)

// chatLines is how many lines a client's chat box remembers.
const chatLines = 100

// Talk is other players' chat. It can be held back, since the chat box covers the lower half of a board.
type Talk struct {
	conn    *gateway.Conn
	holding bool
	held    []*protocol.Shared
}

// Hear shows a line, now or at the next Release.
func (t *Talk) Hear(line *protocol.Shared) {
	if t.holding {
		t.held = append(t.held[max(0, len(t.held)+1-chatLines):], line)
	} else {
		t.conn.SendShared(line)
	}
}

// Hold keeps the lines that follow until Release.
func (t *Talk) Hold() { t.holding = true }

// Release shows the lines that were kept, and ends the hold.
func (t *Talk) Release() {
	for _, line := range t.held {
		t.conn.SendShared(line)
	}
	t.holding, t.held = false, nil
}
