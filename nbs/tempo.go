package nbs

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"time"
)

const (
	// bpmPerTempo converts ticks per second to a tempo changer's BPM, which has four ticks to a beat.
	bpmPerTempo = 15
	// slowestTempo is what Note Block Studio raises any lower tempo to.
	slowestTempo = 0.25
	tempoChanger = "Tempo Changer"
)

// tempoMap is the stretches of steady tempo, in order. The first is at tick 0.
type tempoMap []stretch

type stretch struct {
	tick    int
	seconds float64
	tempo   float64
}

func (s *Song) tempoMap() tempoMap {
	if s.midiTempos != nil {
		return slices.Clone(s.midiTempos)
	}
	var changes [256]bool
	for i, custom := range s.Custom {
		if id := s.FirstCustom + i; id < len(changes) {
			changes[id] = custom.Name == tempoChanger
		}
	}
	m := tempoMap{{tempo: max(s.Tempo, slowestTempo)}}
	for _, n := range s.Notes {
		if !changes[n.Instrument] {
			continue
		}
		tick := int(n.Tick)
		if last := m[len(m)-1]; last.tick != tick {
			m = append(m, stretch{tick: tick, seconds: last.secondsAt(tick)})
		}
		m[len(m)-1].tempo = max(math.Abs(float64(n.Cents))/bpmPerTempo, slowestTempo)
	}
	return m
}

func (s stretch) secondsAt(tick int) float64 { return s.seconds + float64(tick-s.tick)/s.tempo }

func (m tempoMap) at(tick int) time.Duration {
	i := sort.Search(len(m)-1, func(i int) bool { return m[i+1].tick > tick })
	return time.Duration(math.Round(m[i].secondsAt(tick) * float64(time.Second)))
}

func (s *Song) ticksPerBeat() int { return cmp.Or(s.midiTicksPerBeat, 4) }

// bpmPerTempo converts the song's ticks per second to BPM.
func (s *Song) bpmPerTempo() float64 { return 60 / float64(s.ticksPerBeat()) }

func (s *Song) startBPM(m tempoMap) float64 { return math.Round(m[0].tempo*s.bpmPerTempo()*100) / 100 }

// speedUp multiplies every tempo by factor.
func (m tempoMap) speedUp(factor float64) {
	for i := range m {
		m[i].seconds /= factor
		m[i].tempo *= factor
	}
}
