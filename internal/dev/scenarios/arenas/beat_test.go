package arenas

import (
	"testing"
	"time"
)

func TestBeat(t *testing.T) { checkArena(t, "beat", playBeat) }

// playBeat goes by sight alone. It swings as each monster is drawn over the middle of the gold.
func playBeat(p *player) {
	const speed, nearly = 4, 0.4 // blocks a second, and blocks
	line, coming := p.onPlot(0.5, 0, -2.5), map[int]bool{}
	for p.playing() {
		for _, monster := range p.Entities("zombie", "husk", "drowned", "wither_skeleton") {
			switch ahead := line.X - monster.Position.X; {
			case ahead > speed:
				coming[monster.ID] = true
			case ahead < nearly && coming[monster.ID]:
				delete(coming, monster.ID)
				p.waitAbout(time.Duration(ahead / speed * float64(time.Second)))
				p.click(line.Add(vec{Y: 1.2}))
			}
		}
	}
}
