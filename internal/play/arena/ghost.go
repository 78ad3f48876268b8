package arena

import "github.com/contesthall/contesthall/minigames"

const (
	// ghostMark names the skull that shows a player where a ghost is, on their own plot. It catches no click.
	ghostMark = "~ghost"
	// ghostMarkClear is how far from the player it must be, so that it hides nothing.
	ghostMarkClear = 2
)

// PlayGhost is PlayBack for a run that another plot's player races. Its figure glows, and so does its mark on their
// plot, since walls and hedges would hide both.
func (p *Plot) PlayGhost(entrant Entrant, replay minigames.Replay, racer *Plot) error {
	entrant.Skin.glows, racer.ghost = true, p
	return p.PlayBack(entrant, replay)
}

func (p *Plot) appendGhostMark(things []minigames.Thing) []minigames.Thing {
	if p.ghost == nil || p.occupant == nil || p.instance.phase != playing {
		return things
	}
	at := p.ghost.performance.figure.ground
	if distance(at, p.occupant.body.at) < ghostMarkClear {
		return things
	}
	return append(things, minigames.Thing{
		Key: minigames.Key{Name: ghostMark}, Kind: minigames.ItemDisplayThing, Name: "skeleton_skull",
		At: at.Plus(0, eyeHeight, 0), Size: minigames.Vec{X: 1, Y: 1, Z: 1},
	})
}
