package arena

import (
	"hash/maphash"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/minigames"
)

const (
	// streakStep is how many hits in a row earn a fanfare.
	streakStep = 5
	// burstEvery is the time between the bursts of the flourish, of which there is one for each star.
	burstEvery minigames.Millis = 350
)

// performance is a run as it is shown: its scene at this tick, its streak, and the flourish at its end.
type performance struct {
	run *minigames.Run
	// playback drives the run, unless a person does.
	playback *minigames.Playback
	inputs   []minigames.Input
	// figure is nil for a person who is in the arena.
	figure *figure
	// mirrored says that a board takes the run's sounds and feedback.
	mirrored bool
	// drawn is set by the first scene, and stepsMatter once one has had a zone or a wall.
	drawn, stepsMatter bool

	now minigames.Millis
	// scene keeps no things. They go on a sheet, which is borrowed for the tick.
	scene  minigames.ArenaScene
	frame  minigames.ArenaFrame
	result minigames.Result
	streak int
	over   bool
	overAt minigames.Millis
}

func newPlayback(game *minigames.Definition, replay minigames.Replay) (*performance, error) {
	playback, err := replay.Play(minigames.List{game})
	if err != nil {
		return nil, err
	}
	return &performance{
		run: playback.Run(), playback: playback, inputs: replay.Inputs, figure: newFigure(game.Arena),
	}, nil
}

// draw returns the game's panic, if it has had one.
func (p *performance) draw(now minigames.Millis, on *sheet, seed maphash.Seed) error {
	p.now, p.drawn, p.scene.Things = now, true, on.things
	if p.playback != nil {
		p.playback.Advance(now)
	}
	if p.mirrored {
		p.run.PeekArena(now, &p.scene)
		p.inputs = p.run.Replay().Inputs
	} else {
		p.run.DrawArena(now, &p.scene, &p.frame)
	}
	if p.figure != nil {
		p.figure.act(now, &p.scene, p.inputs)
	}
	on.things, p.scene.Things = p.scene.Things, nil
	on.list = appendListed(on.list[:0], on.things, seed)
	for i := 0; i < len(on.things) && !p.stepsMatter; i++ {
		p.stepsMatter = on.things[i].Wall || on.things[i].Kind == minigames.ZoneThing
	}
	p.result = p.run.Result()
	p.countStreak()
	if p.run.Over() && !p.over {
		p.over, p.overAt = true, now
		for i := range p.stars() {
			p.cue(p.burstAt(i), "entity.firework_rocket.blast", 1+0.2*float64(i))
		}
	}
	return p.run.Err()
}

func (p *performance) cue(at minigames.Millis, name string, pitch float64) {
	p.frame.Cues = append(p.frame.Cues, minigames.Cue{At: at, Sound: minigames.Sound{Name: name, Pitch: pitch}})
}

func (p *performance) countStreak() {
	for _, feedback := range p.frame.Feedback {
		if p.streak++; feedback.Grade == minigames.Miss {
			p.streak = 0
		} else if p.streak%streakStep == 0 {
			p.cue(p.now, "block.note_block.bell", min(1+0.2*float64(p.streak/streakStep), 2))
		}
	}
}

func (p *performance) stars() int { return screens.Stars(lang.WholePercent(p.result.Score)) }

func (p *performance) burstAt(index int) minigames.Millis {
	return p.overAt + burstEvery*minigames.Millis(index+1)
}

// appendFlourish lists sparks above what the player is looking at.
func (p *performance) appendFlourish(things []minigames.Thing) []minigames.Thing {
	if !p.over {
		return things
	}
	for i := range p.stars() {
		if since := p.now - p.burstAt(i); since >= 0 && since < minigames.Breather {
			things = append(things, minigames.Thing{
				Key: minigames.Key{Name: "~flourish", Index: i}, Kind: minigames.ParticlesThing,
				Name: [...]string{"firework", "happy_villager", "totem_of_undying"}[i], Count: 60,
				At: p.scene.Look.Plus(0, 1, 0), Size: minigames.Vec{X: 1.6, Y: 1, Z: 1.6},
			})
		}
	}
	return things
}
