// Package music is the song library: the owner's files and the built-in tunes, as tracks to play and charts to hit.
package music

import (
	"time"

	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/nbs"
)

// shortestLoop keeps a song of a few ticks from buzzing when it is repeated.
const shortestLoop = time.Second

// newTrack plays a performance that has been thinned.
func newTrack(song loadedSong, p *nbs.Performance) *sound.Track {
	var names [nbs.TrumpetOxidized + 1]string
	for i := range names {
		names[i] = "minecraft:block.note_block." + nbs.Instrument(i).String()
	}
	t := &sound.Track{
		Name:      song.name,
		Title:     song.title(),
		Notes:     make([]sound.Note, len(p.Sounds)),
		Length:    loopEnd(p).At,
		LoopStart: p.LoopStart.At,
		Repeats:   p.Repeats,
		Warnings:  song.warnings(),
	}
	for i, s := range p.Sounds {
		n := sound.Note{
			At: s.At, Sound: names[s.Instrument], StandIn: names[s.Instrument],
			Pitch: s.Pitch(), Volume: s.Volume, Pan: s.Pan,
		}
		if s.Effect != "" {
			n.Sound, n.StandIn = s.Effect, s.Effect
		} else if s.Instrument >= nbs.Trumpet {
			n.StandIn = names[nbs.Bit]
		}
		t.Notes[i] = n
	}
	return t
}

// loopEnd is the end of the performance, put off by whole passes of silence
// until the loop lasts shortestLoop.
func loopEnd(p *nbs.Performance) nbs.Position {
	pass := p.End.At - p.LoopStart.At
	passes := (shortestLoop + pass - 1) / pass
	return nbs.Position{
		At:   p.LoopStart.At + passes*pass,
		Tick: p.LoopStart.Tick + int(passes)*(p.End.Tick-p.LoopStart.Tick),
	}
}
