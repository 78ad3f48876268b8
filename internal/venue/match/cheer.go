package match

import (
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// cheerGap is the least time between the cheers of one player that are shown.
const cheerGap = 500 * time.Millisecond

// CheerCommand is /contest cheer.
func CheerCommand() command.Action {
	return command.Do(func(c *command.Caller) { Of(c.Player).cheer(c.Player) }).If(Require)
}

// cheer is for show, except that a contestant's first in a rival's turn raises the crowd's meter.
func (m *Match) cheer(p *room.Player) {
	if m.game.OwnsHUD(p) {
		return
	}
	if own, _ := m.contest.Contestant(p.ID); !own.Cheered && m.contest.Cheer(m.Now(), p.ID) == nil {
		m.cheered[p] = time.Now()
		return // Its event shows it.
	}
	if time.Since(m.cheered[p]) >= cheerGap {
		m.cheered[p] = time.Now()
		m.stage.Pose(p.ID, p.Body.Spot())
		p.Sounds.Play("block.note_block.chime", 1.2)
	}
}

func (m *Match) showCheer(e contest.Cheered) {
	m.stage.Pose(e.ID, m.stage.Spot(e.ID))
	for _, p := range m.room.Players() {
		p.Sounds.Play("block.note_block.bell", 0.7+float32(e.Excitement)/100)
	}
}
