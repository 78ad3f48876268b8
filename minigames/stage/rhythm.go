package stage

import (
	"errors"
	"fmt"
	"slices"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
	"github.com/contesthall/contesthall/nbs"
)

func rhythmGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "rhythm", Name: "Rhythm Challenge", Family: minigames.Stage, Icon: "note_block", Rules: 2, Charted: true,
		Aliases: []string{"rhythm_challenge"},
		Settings: []minigames.Setting{
			{
				Key: "nbs-file", Kind: minigames.SongSetting, Default: "contest_rhythm.nbs",
				Help: "the song, from the music folder",
			},
			{
				Key: "difficulty", Kind: minigames.ChoiceSetting, Default: "medium",
				Choices: []string{"easy", "medium", "hard", "expert"},
				Help:    "how many notes the chart has", Harder: [3]string{"hard", "", "expert"},
			},
			{
				Key: "length", Kind: minigames.ChoiceSetting, Default: "short", Choices: []string{"short", "whole"},
				Help: "30 seconds of the song, or all of it", Added: true,
			},
			{
				Key: "bpm", Kind: minigames.DecimalSetting, Default: "0", Max: nbs.MaxBPM,
				Help: "the tempo of song and chart; 0 is the song's own",
			},
			{
				Key: "note-speed", Kind: minigames.DecimalSetting, Default: "1", Min: 0.25, Max: 4,
				Help: "how fast notes fall; their timing stays", Harder: [3]string{"1.15", "1.3", "1.5"},
			},
			{
				Key: "perfect-window", Kind: minigames.MillisSetting, Default: "100", Min: 10, Max: 600,
				Help: "how early or late a Perfect may be", Harder: [3]string{"90", "80", "70"},
			},
			{
				Key: "good-window", Kind: minigames.MillisSetting, Default: "200", Min: 10, Max: 600,
				Help: "the same for Good; OK is half as wide again", Harder: [3]string{"180", "160", "140"},
			},
			{Key: "lane-count", Default: "3", Min: 1, Max: maxLanes, Help: "how many lanes there are"},
		},
		Validate: validateRhythm,
		Events:   []string{"note_index", "grade", "error_ms"},
		Texts: map[string]string{
			"goal":     "Hit each falling note as it crosses the line!",
			"controls": "Press the key under it, or click its lane. Hold long notes.",
			"scoring":  "5 hits in a row earn x1.5, and 10 earn x2.",
			"hint":     "Press the lane's key when a note is on the line",
			"notes":    "Hits: {hits}/{notes}",
			"streak":   "COMBO",
			"song":     "SONG",
			"early":    "EARLY",
			"late":     "LATE",
			"dropped":  "Keep holding!",
			"bonus":    "BONUS",
			"stray":    "No note there!",
		},
		IgnoresSeed: true, TieBreak: minigames.ByPrecision, Start: startRhythm,
	}
}

func validateRhythm(settings minigames.Settings) error {
	if bpm := settings.Float("bpm"); bpm != 0 && bpm < nbs.MinBPM {
		return fmt.Errorf("bpm is %g; use %d to %d, or 0 for the song's own", bpm, nbs.MinBPM, nbs.MaxBPM)
	}
	if settings.Int("perfect-window") > settings.Int("good-window") {
		return errors.New("perfect-window is wider than good-window; narrow it, or widen good-window")
	}
	return nil
}

const (
	maxLanes                    = 5
	songLength minigames.Millis = 30_000
	// ringOut is how long a whole song goes on after its last note. It outlasts the widest window at the most lag.
	ringOut minigames.Millis = 1500
	// The hits in a row from which points count one and a half times, and double.
	bonusStreak, doubleStreak = 5, 10
	// strayNote is the note_index of a press that found no note.
	strayNote = -1
)

type rhythm struct {
	env    *minigames.Env
	notes  kit.Notes
	keys   []minigames.Button
	length minigames.Millis
	// speed is in board units a millisecond.
	speed float64

	points, most, hits, streak int
	// clock is the rules clock, which times a pressed pad's light, so that it shows for as long at any ping.
	clock   minigames.Millis
	presses [maxLanes]lanePress
	holds   [maxLanes]hold
	// errors are those of the latest hits, by the number of the hit.
	errors [shownErrors]minigames.Millis
	title  string
}

type lanePress struct {
	litUntil minigames.Millis
	grade    minigames.Grade
}

func startRhythm(env *minigames.Env) minigames.Game {
	keys, good := laneKeys(env.Settings.Int("lane-count")), env.Settings.Millis("good-window")
	windows := kit.HitWindows{Perfect: env.Settings.Millis("perfect-window"), Good: good, OK: good * 3 / 2}
	g := &rhythm{
		env: env, keys: keys, notes: *kit.NewNotes(wrapLanes(env.Chart, len(keys)), windows),
		speed: scrollSpeed(env.Setup), title: shortTitle(env.Title),
	}
	var end minigames.Millis
	for i, note := range env.Chart {
		g.most += notePoints(minigames.Perfect, i+1) + holdPoints(note, i+1)
		end = max(end, note.At+note.Hold)
	}
	switch {
	case env.Rules == 1:
		g.length = max(songLength, end+windows.OK)
	case env.Settings["length"] == "whole":
		g.length = end + ringOut
	default:
		g.length = max(songLength, end+windows.OK+minigames.MaxLagChange)
	}
	return g
}

func laneKeys(lanes int) []minigames.Button {
	const w, a, s, d = minigames.ButtonW, minigames.ButtonA, minigames.ButtonS, minigames.ButtonD
	const space = minigames.ButtonSpace
	return [maxLanes][]minigames.Button{{space}, {a, d}, {a, s, d}, {a, s, w, d}, {a, s, space, w, d}}[lanes-1]
}

// wrapLanes brings notes from lanes that are not in play into those that are.
func wrapLanes(chart []minigames.Note, lanes int) []minigames.Note {
	if !slices.ContainsFunc(chart, func(note minigames.Note) bool { return note.Lane < 0 || note.Lane >= lanes }) {
		return chart
	}
	chart = slices.Clone(chart)
	for i := range chart {
		chart[i].Lane = (chart[i].Lane%lanes + lanes) % lanes
	}
	return chart
}

// bonusLevel is how many times a streak has raised the multiplier, by a half each time.
func bonusLevel(streak int) int { return min(streak, doubleStreak) / bonusStreak }

func notePoints(grade minigames.Grade, streak int) int {
	return gradePoints{0, 30, 60, 100}[grade] * (2 + bonusLevel(streak)) / 2
}

func (g *rhythm) Controls() minigames.Controls {
	areas := make([]minigames.Box, len(g.keys))
	for lane := range areas {
		areas[lane] = g.lane(lane, laneTop, fieldBottom-laneTop)
	}
	return minigames.Controls{
		Lanes: g.keys, LaneAreas: areas, LagChanges: g.env.Rules > 1,
		LaneReleases: slices.ContainsFunc(g.env.Chart, func(note minigames.Note) bool { return note.Hold > 0 }),
	}
}

func (g *rhythm) Length() (shortest, longest minigames.Millis) { return g.length, g.length }

func (g *rhythm) Tally() minigames.Tally { return tally(g.points, g.most) }

func (g *rhythm) Advance(to minigames.Millis) {
	g.clock = to
	for h := g.nextHold(); h != nil && h.end < to; h = g.nextHold() {
		g.expire(h.end)
		g.release(h, h.end)
	}
	g.expire(to)
}

func (g *rhythm) expire(to minigames.Millis) {
	for note, missed := g.notes.Expire(to); missed; note, missed = g.notes.Expire(to) {
		g.judge(note, minigames.Feedback{Grade: minigames.Miss})
	}
}

func (g *rhythm) Input(in minigames.Input) {
	if in.Kind == minigames.LagChange {
		g.notes.Follow(in)
		return
	}
	if g.release(&g.holds[in.Lane], in.At); in.Kind == minigames.LaneRelease {
		return
	}
	note, feedback := strayNote, minigames.Feedback{Grade: minigames.Miss, Label: minigames.Say("stray")}
	if taken, ok := g.notes.Take(in); ok {
		late := in.At - g.notes.Due(taken)
		note, feedback = taken, minigames.Feedback{Grade: g.notes.Windows().Grade(late), Error: late}
	}
	g.presses[in.Lane] = lanePress{in.At + padLit, feedback.Grade}
	g.judge(note, feedback)
	if note != strayNote {
		g.startHold(note, in.At)
	}
}

// judge records a note's outcome. It plays only a short tick or thud, which cannot clash with the song.
func (g *rhythm) judge(note int, feedback minigames.Feedback) {
	if feedback.Grade == minigames.Miss {
		g.streak = 0
		feedback.Sound = kit.Sound("block.wool.hit", 0.6)
	} else {
		g.streak++
		g.errors[g.hits%shownErrors] = feedback.Error
		g.hits++
		g.points += notePoints(feedback.Grade, g.streak)
		pitch := [...]float64{minigames.OK: 0.8, minigames.Good: 1.2, minigames.Perfect: 1.6}[feedback.Grade]
		feedback.Sound = kit.Sound("block.note_block.hat", pitch)
	}
	g.env.Event(note, int(feedback.Grade), int(feedback.Error))
	feedback.Box = wordBox()
	g.env.Tell(feedback)
}

func (g *rhythm) Attempt(step int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	if step >= len(g.notes.Chart()) {
		return minigames.Attempt{}
	}
	note := g.notes.Chart()[step]
	if grade == minigames.Miss || g.notes.Judged(step) {
		// Waiting for this note's deadline would let the next ones go by too.
		return minigames.Attempt{Until: max(g.clock, 1)}
	}
	return kit.Attempt(kit.LaneAt(note.Lane, max(note.At+g.notes.Windows().RandomOffset(grade, jitter), 0)))
}
