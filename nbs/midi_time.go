package nbs

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// timeTempos puts the tempos in order, and works out when each begins.
func (m *midiFile) timeTempos() {
	slices.SortStableFunc(m.tempos, func(a, b midiTempo) int { return cmp.Compare(a.pulse, b.pulse) })
	for i, before := range m.tempos[:len(m.tempos)-1] {
		beats := float64(m.tempos[i+1].pulse-before.pulse) / m.pulsesPerBeat
		m.tempos[i+1].seconds = m.tempos[i].seconds + beats*before.secondsPerBeat
	}
}

func (m *midiFile) beat(pulse int64) float64 { return float64(pulse) / m.pulsesPerBeat }

func (m *midiFile) tempoAt(beat float64) midiTempo {
	return m.tempos[sort.Search(len(m.tempos)-1, func(i int) bool { return m.beat(m.tempos[i+1].pulse) > beat })]
}

func (m *midiFile) secondsAt(beat float64) float64 {
	t := m.tempoAt(beat)
	return t.seconds + (beat-m.beat(t.pulse))*t.secondsPerBeat
}

// chooseGrid gives the fewest ticks to a beat that keep the notes in time. A coarse grid keeps chords together, and
// is easier to edit.
func (m *midiFile) chooseGrid(notes []midiNote) int {
	const finest = 480
	for _, grid := range []int{4, 8, 12, 16, 24, 32, 48, 96, 192, 384} {
		if m.fits(notes, float64(grid)) {
			return grid
		}
	}
	return finest
}

func (m *midiFile) fits(notes []midiNote, grid float64) bool {
	// In seconds. One note in 50 may be moved by more than usualShift. Tempo changers are too coarse for longer ticks.
	const usualShift, worstShift, longestTick = 0.012, 0.018, 0.3
	spare := len(notes) / 50
	for _, n := range notes {
		beat := m.beat(n.start)
		shift := math.Abs(m.secondsAt(math.Round(beat*grid)/grid) - m.secondsAt(beat))
		if shift > usualShift {
			spare--
		}
		if spare < 0 || shift > worstShift || m.tempoAt(beat).secondsPerBeat/grid > longestTick {
			return false
		}
	}
	return true
}

// tempoMap gives every tick up to maxTick its exact time. A change between two ticks gives that tick its own tempo.
func (m *midiFile) tempoMap(grid float64) tempoMap {
	var tempos tempoMap
	for _, t := range m.tempos {
		at := m.beat(t.pulse) * grid
		for _, tick := range []float64{math.Floor(at), math.Ceil(at)} {
			if tick > maxTick || len(tempos) > 0 && int(tick) <= tempos[len(tempos)-1].tick {
				continue
			}
			now := m.secondsAt(tick / grid)
			tempo := grid / m.tempoAt(tick/grid).secondsPerBeat
			if m.tempoAt(tick/grid) != m.tempoAt((tick+0.999)/grid) {
				tempo = 1 / (m.secondsAt((tick+1)/grid) - now)
			}
			tempos = append(tempos, stretch{int(tick), now, tempo})
		}
	}
	return tempos
}

// withTempoChangers gives a copy of a MIDI song that a file can hold. The header and the tempo changers have coarse
// steps, so each tempo is kept until the song has drifted, and the next makes up for that.
func (s *Song) withTempoChangers() *Song {
	song := *s
	song.midiTempos, song.Notes = nil, slices.Clone(s.Notes)
	rate, end := s.steadyRate(stretch{}, 100)
	song.Tempo = rate / 100
	changer := Note{
		Layer: uint16(len(s.Layers)), Instrument: uint8(s.FirstCustom + len(s.Custom)),
		Key: naturalKey, Velocity: fullVolume, Panning: centre,
	}
	for now := (stretch{tempo: song.Tempo}); end < s.lastTick(); {
		now = stretch{tick: end, seconds: now.secondsAt(end)}
		rate, end = s.steadyRate(now, bpmPerTempo)
		now.tempo = rate / bpmPerTempo
		changer.Tick, changer.Cents = int32(now.tick), int16(rate)
		song.Notes = append(song.Notes, changer)
	}
	if len(song.Notes) > len(s.Notes) {
		sortNotes(song.Notes)
		song.Layers = append(slices.Clip(s.Layers), Layer{Name: "Tempo", Volume: fullVolume, Panning: centre})
		song.Custom = append(slices.Clip(s.Custom), CustomInstrument{Name: tempoChanger, Key: naturalKey})
	}
	return &song
}

// steadyRate gives the tempo, in whole steps of 1/steps ticks a second, that keeps time for longest after from, and
// the tick up to which it does.
func (s *Song) steadyRate(from stretch, steps float64) (rate float64, end int) {
	const drift = 0.005 // seconds
	slowest, fastest := math.Ceil(slowestTempo*steps), float64(math.MaxInt16)
	for end = from.tick; ; end++ {
		scaled := float64(end+1-from.tick) * steps
		seconds := max(s.midiTempos.at(end+1).Seconds()-from.seconds, 0)
		low := max(slowest, math.Ceil(scaled/(seconds+drift)))
		high := min(fastest, math.Floor(scaled/max(seconds-drift, 0)))
		if end > from.tick && (low > high || end >= s.lastTick()) {
			return rate, end
		}
		if low <= high {
			slowest, fastest = low, high
		}
		if rate = min(max(math.Round(scaled/seconds), slowest), fastest); low > high {
			return rate, end + 1
		}
	}
}

func sortNotes(notes []Note) {
	slices.SortFunc(notes, func(a, b Note) int {
		return cmp.Or(cmp.Compare(a.Tick, b.Tick), cmp.Compare(a.Layer, b.Layer))
	})
}
