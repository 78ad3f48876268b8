// Package music gives halls their songs: a [Library] of the owner's files and
// the built-in tunes, each ready to play as a [Track], and a [Player] that
// says when each note is due.
package music

import (
	"time"

	"github.com/contesthall/contesthall/nbs"
)

// shortestLoop keeps a song of a few ticks from buzzing when it is repeated.
const shortestLoop = time.Second

// Track is a song ready to play. It is shared, so nobody may change it.
type Track struct {
	// Name is the file's name in the library.
	Name string
	// Title is one line of the author's text, or the file's name. Show it as plain text.
	Title string
	// Notes are in order of time, and all before Length.
	Notes []Note
	// A repeat jumps from Length back to LoopStart.
	Length, LoopStart time.Duration
	// Repeats counts the extra passes that the song itself asks for.
	Repeats int
	// Warnings describe damage in the file, for an admin.
	Warnings []string
}

// Note is one sound packet.
type Note struct {
	At time.Duration
	// Sound is the game's full sound name. StandIn replaces it for clients
	// without trumpets, and is otherwise the same.
	Sound, StandIn string
	// Pitch runs from 0.5 to 2.
	Pitch float32
	// Volume is above 0 and at most 1.
	Volume float32
	// Pan runs from -1 (left) to 1 (right).
	Pan float32
}

// newTrack plays a performance that has been thinned.
func newTrack(song loadedSong, p *nbs.Performance) *Track {
	var names [nbs.TrumpetOxidized + 1]string
	for i := range names {
		names[i] = "minecraft:block.note_block." + nbs.Instrument(i).String()
	}
	t := &Track{
		Name:      song.name,
		Title:     song.title(),
		Notes:     make([]Note, len(p.Sounds)),
		Length:    loopEnd(p).At,
		LoopStart: p.LoopStart.At,
		Repeats:   p.Repeats,
		Warnings:  song.warnings(),
	}
	for i, s := range p.Sounds {
		n := Note{At: s.At, Sound: names[s.Instrument], StandIn: names[s.Instrument], Pitch: s.Pitch(), Volume: s.Volume, Pan: s.Pan}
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
