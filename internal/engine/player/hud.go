package player

import (
	"strconv"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
)

const objective = "side"

// BossBar is the bar at the top of the screen.
type BossBar struct {
	conn  *gateway.Conn
	shown bool
}

func barID() uuid.UUID { return uuid.UUID{15: 1} }

// Show sets the bar's words and how full it is, from 0 to 1.
func (b *BossBar) Show(title text.Text, progress float32) {
	if !b.shown {
		b.shown = true
		b.conn.Send(protocol.AddBossBar{ID: barID(), Title: title, Progress: progress, Color: protocol.BarYellow})
		return
	}
	b.conn.Send(protocol.BossBarTitle{ID: barID(), Title: title})
	b.conn.Send(protocol.BossBarProgress{ID: barID(), Progress: progress})
}

// Hide removes the bar.
func (b *BossBar) Hide() {
	if b.shown {
		b.shown = false
		b.conn.Send(protocol.RemoveBossBar{ID: barID()})
	}
}

// Line is one row of the sidebar.
type Line struct{ Left, Right text.Text }

// Sidebar is the table at the right of the screen.
type Sidebar struct {
	conn  *gateway.Conn
	shown bool
	title text.Text
	lines []Line
}

// Show sets the sidebar, sending only what differs. It holds 15 lines.
func (s *Sidebar) Show(title text.Text, lines []Line) {
	switch {
	case !s.shown:
		s.conn.Send(protocol.AddObjective{Objective: objective, Title: title})
		s.conn.Send(protocol.ShowSidebar{Objective: objective})
	case !title.Equal(s.title):
		s.conn.Send(protocol.RetitleObjective{Objective: objective, Title: title})
	}
	for i, line := range lines {
		if i >= len(s.lines) || !line.Left.Equal(s.lines[i].Left) || !line.Right.Equal(s.lines[i].Right) {
			s.conn.Send(protocol.SetScore{
				Objective: objective, Key: strconv.Itoa(i), Order: int32(-i), Label: line.Left, Value: line.Right,
			})
		}
	}
	for i := len(lines); i < len(s.lines); i++ {
		s.conn.Send(protocol.ResetScore{Objective: objective, Key: strconv.Itoa(i)})
	}
	s.shown, s.title, s.lines = true, title, lines
}

// Shown reports whether there is a sidebar.
func (s *Sidebar) Shown() bool { return s.shown }

// Hide removes the sidebar.
func (s *Sidebar) Hide() {
	if s.shown {
		*s = Sidebar{conn: s.conn}
		s.conn.Send(protocol.RemoveObjective{Objective: objective})
	}
}
