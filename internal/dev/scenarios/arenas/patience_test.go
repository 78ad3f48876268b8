package arenas

import "testing"

func TestPatience(t *testing.T) { checkArena(t, "patience", playPatience) }

// playPatience offers the bone once each time that it sees the wolf sit.
func playPatience(p *player) {
	sitting := func() bool {
		wolves := p.Entities("wolf")
		return len(wolves) == 1 && wolves[0].Stance.Sitting
	}
	for p.playing() && p.until(sitting) {
		if p.react(); sitting() {
			p.use(p.Entities("wolf")[0].Middle())
		}
		p.until(func() bool { return !sitting() })
	}
}
