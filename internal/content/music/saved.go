package music

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/contesthall/contesthall/nbs"
	"github.com/contesthall/contesthall/nbs/beatmap"
)

// savedChart is a chart file, to be played with a song.
type savedChart struct {
	beatmap.Chart
	name string
	song *nbs.Performance
	// stretch multiplies its times, for a custom BPM.
	stretch float64
}

func readChart(f file, song *nbs.Performance, stretch float64) (savedChart, error) {
	data, err := f.read(beatmap.MaxFileBytes)
	if err != nil {
		return savedChart{}, err
	}
	chart, err := beatmap.Decode(f.name, data)
	s := savedChart{chart, f.name, song, stretch}
	if err == nil && s.at(s.StartMS)-s.slack() > song.Sounds[len(song.Sounds)-1].At {
		err = fmt.Errorf("%s: start is %d, after the song's last sound; lower or remove it", f.name, s.StartMS)
	}
	return s, err
}

func (s savedChart) at(ms int) time.Duration {
	return time.Duration(float64(ms) * s.stretch * float64(time.Millisecond))
}

// slack is how far a saved time can lie from its sound, being rounded to a millisecond.
func (s savedChart) slack() time.Duration {
	return time.Duration(math.Ceil(s.stretch)) * time.Millisecond
}

// cut follows the file, which may chart only a part of the song.
func (s savedChart) cut(whole bool) cut {
	if last := s.Notes[len(s.Notes)-1]; whole {
		return wholeCut(s.song, s.at(last.MS+last.HoldMS))
	}
	return shortCut(s.song, s.at(s.StartMS)-s.slack())
}

// place puts the notes on the game's timeline and lanes.
func (s savedChart) place(c cut, lanes int) (fitted beatmap.Chart, warnings []string, err error) {
	played, savedMS := beatmap.Chart{Lanes: s.Lanes}, map[int]int{}
	c.passes(func(from time.Duration, shift nbs.Position) {
		for _, n := range s.Notes {
			at := s.at(n.MS)
			if at+s.slack() >= from && at+s.slack() < loopEnd(s.song).At && at+shift.At <= c.length-afterChart {
				ms := int(max(at+shift.At, LeadIn).Round(time.Millisecond).Milliseconds())
				note := beatmap.Note{MS: ms, Lane: n.Lane, HoldMS: int(s.at(n.HoldMS).Milliseconds())}
				played.Notes, savedMS[ms] = append(played.Notes, note), n.MS
			}
		}
	})
	fitted, dropped, err := c.fit(played, lanes)
	if err != nil {
		return fitted, nil, err
	}
	if len(fitted.Notes) == 0 {
		return fitted, nil, fmt.Errorf("%s: no note lies in the %v of the song that are played; "+
			"add some, or delete the file", s.name, c.length-afterChart-LeadIn)
	}
	if s.Lanes != lanes {
		warnings = append(warnings,
			fmt.Sprintf("%s has %d lanes, so it was spread over the %d being played", s.name, s.Lanes, lanes))
	}
	if len(dropped) > 0 {
		warnings = append(warnings,
			fmt.Sprintf("%s: notes too close to the one before were left out: %d, the first at ms %d",
				s.name, len(dropped), savedMS[dropped[0].MS]))
	}
	return fitted, append(warnings, s.shortenedHolds()...), nil
}

// shortenedHolds warns of the first hold that cannot be played as it is written.
func (s savedChart) shortenedHolds() []string {
	fitted, _, _ := s.Fit(s.Lanes) // Decode has checked the lanes
	for _, n := range fitted.Notes {
		i, _ := slices.BinarySearchFunc(s.Notes, n.MS, func(n beatmap.Note, ms int) int { return n.MS - ms })
		if s.Notes[i].HoldMS != n.HoldMS {
			return []string{fmt.Sprintf("%s: the hold at ms %d was cut to %d ms: "+
				"a hold lasts 300 ms or more, and ends 150 ms before the next note", s.name, n.MS, n.HoldMS)}
		}
	}
	return nil
}

// quietOpening warns if the short cut, which has the given number of notes, would have twice as many elsewhere.
func (s savedChart) quietOpening(notes, lanes int) []string {
	if s.StartMS > 0 {
		return nil
	}
	from := liveliest(s.song)
	if lively, _, _ := s.place(shortCut(s.song, from), lanes); len(lively.Notes) < 2*notes {
		return nil
	}
	return []string{fmt.Sprintf("%s: the short cut plays the opening, which has only %d notes; "+
		"for a livelier part add the line start: %.0f", s.name, notes, float64(from.Milliseconds())/s.stretch)}
}
