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

// Ears is what a player hears: a backing track, a game's song and timed sounds, each at its own time.
type Ears struct {
	// Backing is the room's music, and Song a game's. Muted silences only the backing.
	Backing, Song sound.Player
	Muted         bool

	conn   *gateway.Conn
	body   *Body
	sounds []timedSound
	notes  []sound.Note
	// The packets are used again, so that a sound allocates nothing.
	centred protocol.EntitySound
	panned  protocol.Sound
}

// Play makes a sound now.
func (e *Ears) Play(name string, pitch float32) {
	e.send(name, protocol.CategoryPlayers, effectVolume, pitch)
}

// PlayAt makes a sound at a time.
func (e *Ears) PlayAt(at time.Time, sound minigames.Sound) {
	e.sounds = append(e.sounds, timedSound{at, sound})
}

// PlayCues schedules cues whose times count from goAt.
func (e *Ears) PlayCues(goAt time.Time, cues []minigames.Cue) {
	for _, cue := range cues {
		e.PlayAt(goAt.Add(time.Duration(cue.At)*time.Millisecond), cue.Sound)
	}
}

// EndGame stops the song and forgets the timed sounds.
func (e *Ears) EndGame() {
	e.Song.Stop()
	e.sounds = e.sounds[:0]
}

// Silence stops everything.
func (e *Ears) Silence() {
	e.EndGame()
	e.Backing.Stop()
}

// Next is the earlier of limit and the time of the next sound.
func (e *Ears) Next(limit time.Time) time.Time {
	if at, ok := e.Song.Next(); ok && at.Before(limit) {
		limit = at
	}
	if at, ok := e.Backing.Next(); ok && !e.Muted && at.Before(limit) {
		limit = at
	}
	for _, timed := range e.sounds {
		if timed.at.Before(limit) {
			limit = timed.at
		}
	}
	return limit
}

// SendDue buffers the sounds whose time has come, and reports whether there were any.
func (e *Ears) SendDue(now time.Time) bool {
	if e.notes = e.Backing.Due(now, e.notes[:0]); e.Muted {
		e.notes = e.notes[:0]
	}
	e.notes = e.Song.Due(now, e.notes)
	for _, note := range e.notes {
		e.sendNote(note)
	}
	waiting := len(e.sounds)
	e.sounds = slices.DeleteFunc(e.sounds, func(timed timedSound) bool {
		due := !timed.at.After(now)
		if due {
			e.Play(timed.sound.Name, float32(timed.sound.Pitch))
		}
		return due
	})
	return len(e.notes) > 0 || len(e.sounds) < waiting
}

// sendNote pans only for a seated player, since one who walks would leave the sound behind.
func (e *Ears) sendNote(note sound.Note) {
	name := note.StandIn
	if name != note.Sound && e.conn.Version().HasTrumpet() {
		name = note.Sound
	}
	if note.Pan == 0 || !e.body.seated {
		e.send(name, protocol.CategoryRecords, note.Volume, note.Pitch)
		return
	}
	at := Position(e.body.Spot().Moved(1, float64(note.Pan)*panWidth, earLevel))
	e.panned = protocol.Sound{Name: name, Category: protocol.CategoryRecords, At: at, Volume: note.Volume, Pitch: note.Pitch}
	e.conn.Send(&e.panned)
}

func (e *Ears) send(name string, category protocol.SoundCategory, volume, pitch float32) {
	e.centred = protocol.EntitySound{Name: name, Category: category, Entity: e.body.Entity, Volume: volume, Pitch: pitch}
	e.conn.Send(&e.centred)
}
