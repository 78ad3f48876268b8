package player

import (
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames"
)

const (
	effectVolume = 0.7
	// panWidth is how far to one side, in blocks, a fully panned note sounds.
	panWidth = 2
	earLevel = 2.2
)

type timedSound struct {
	at    time.Time
	sound minigames.Sound
}

// Sounds is what a player hears: background music, a game's song and timed sounds, each at its own time.
type Sounds struct {
	// Music is the room's music, and Song a game's. Muted silences only Music.
	Music, Song sound.Player
	Muted       bool

	conn      *gateway.Conn
	body      *Body
	scheduled []timedSound
	// These packets are reused, so that a sound allocates nothing.
	centred protocol.EntitySound
	panned  protocol.Sound
}

// Play makes a sound now.
func (s *Sounds) Play(name string, pitch float32) {
	s.send(name, protocol.CategoryPlayers, effectVolume, pitch)
}

// PlayAt makes a sound at a time.
func (s *Sounds) PlayAt(at time.Time, sound minigames.Sound) {
	s.scheduled = append(s.scheduled, timedSound{at, sound})
}

// PlayCues schedules cues whose times count from goAt.
func (s *Sounds) PlayCues(goAt time.Time, cues []minigames.Cue) {
	for _, cue := range cues {
		s.PlayAt(goAt.Add(time.Duration(cue.At)*time.Millisecond), cue.Sound)
	}
}

// EndGame stops the song and forgets the timed sounds.
func (s *Sounds) EndGame() {
	s.Song.Stop()
	s.scheduled = s.scheduled[:0]
}

// Silence stops everything.
func (s *Sounds) Silence() {
	s.EndGame()
	s.Music.Stop()
}

// Next is the earlier of limit and the time of the next sound.
func (s *Sounds) Next(limit time.Time) time.Time {
	if at, ok := s.Song.Next(); ok && at.Before(limit) {
		limit = at
	}
	if at, ok := s.Music.Next(); ok && !s.Muted && at.Before(limit) {
		limit = at
	}
	for _, timed := range s.scheduled {
		if timed.at.Before(limit) {
			limit = timed.at
		}
	}
	return limit
}

// SendDue buffers the sounds whose time has come, and reports whether there were any.
func (s *Sounds) SendDue(now time.Time) bool {
	var chord [8]sound.Note
	notes := s.Music.Due(now, chord[:0])
	if s.Muted {
		notes = notes[:0]
	}
	notes = s.Song.Due(now, notes)
	for _, note := range notes {
		s.sendNote(note)
	}
	waiting := len(s.scheduled)
	s.scheduled = slices.DeleteFunc(s.scheduled, func(timed timedSound) bool {
		due := !timed.at.After(now)
		if due {
			s.Play(timed.sound.Name, float32(timed.sound.Pitch))
		}
		return due
	})
	return len(notes) > 0 || len(s.scheduled) < waiting
}

// sendNote pans only for a seated player, since one who walks would leave the sound behind.
func (s *Sounds) sendNote(note sound.Note) {
	name := note.StandIn
	if name != note.Sound && s.conn.Version().HasTrumpet() {
		name = note.Sound
	}
	if note.Pan == 0 || !s.body.seated {
		s.send(name, protocol.CategoryRecords, note.Volume, note.Pitch)
		return
	}
	at := Position(s.body.Spot().Moved(1, float64(note.Pan)*panWidth, earLevel))
	s.panned = protocol.Sound{
		Name: name, Category: protocol.CategoryRecords, At: at, Volume: note.Volume, Pitch: note.Pitch,
	}
	s.conn.Send(&s.panned)
}

func (s *Sounds) send(name string, category protocol.SoundCategory, volume, pitch float32) {
	s.centred = protocol.EntitySound{
		Name: name, Category: category, Entity: s.body.Entity, Volume: volume, Pitch: pitch,
	}
	s.conn.Send(&s.centred)
}
