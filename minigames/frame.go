package minigames

import (
	"cmp"
	"fmt"
	"slices"
)

const (
	feedbackTime Millis = 650
	// cueLead is one server tick: a cue is handed over early so that it can be sent at its own time.
	cueLead Millis = 50
	// cueGrace is how late a cue may become known and still be played.
	cueGrace Millis = 250
	// longGame is the length above which the clock counts up, as a countdown would mean nothing.
	longGame Millis = 300_000

	boardColor Color = 0x14161f
	stripColor Color = 0x232738
	titleColor Color = 0xffd75e
	plainColor Color = 0xffffff
	quietColor Color = 0xaab0c8
	timeColor  Color = 0x55c8ff
)

// frame is what a run remembers between one Draw and the next. It has no effect on the rules.
type frame struct {
	// scenery is how many scenery shapes were last drawn, and revision is Run.revision at that time.
	scenery, revision int
	// The last scene is good until one of the clocks reaches its time here.
	sceneUntil, rulesUntil Millis
	feedbackUntil          Millis
	played                 []Cue
	seconds                int
	clock                  string
	word                   Feedback
}

// Draw fills scene with the whole board at the scene time now, which must not go backwards.
// Call it once per tick and share the scene among its viewers.
func (r *Run) Draw(now Millis, scene *Scene) {
	r.frame.scenery = 0
	r.Redraw(now, scene)
}

// Redraw is Draw for viewers who have all been shown the run's last scene. It leaves out the scenery that has not
// changed since.
func (r *Run) Redraw(now Millis, scene *Scene) {
	scene.Reset(r.definition.ID)
	if r.err != nil {
		return
	}
	defer r.recoverAndEnd()
	if r.frame.scenery > 0 && r.revision() == r.frame.revision {
		scene.Kept = r.frame.scenery
	} else {
		r.drawScenery(scene)
		r.frame.scenery, r.frame.revision = len(scene.Shapes), r.revision()
	}
	r.game.Draw(now, scene)
	if r.scenic == nil {
		r.drawStatusAndPoints(scene)
	} else {
		r.frame.sceneUntil, r.frame.rulesUntil = r.scenic.NextChange(now)
	}
	scene.Cues = r.frame.dueCues(now, scene.Cues)
	r.drawTime(now, scene)
	r.drawFeedback(now, scene)
}

// Steady reports whether the last scene is sure to be right at now too, once its glides have been followed.
func (r *Run) Steady(now Millis) bool {
	f := &r.frame
	unchanged := r.revision() == f.revision && len(r.env.feedback) == 0 && !r.Over()
	return now < f.sceneUntil && r.clock < f.rulesUntil && unchanged
}

// revision grows with every input and event.
func (r *Run) revision() int { return len(r.inputs) + len(r.env.events) }

// changesAt notes that the scene drawn for now must be redrawn at then, if that is still to come.
func (f *frame) changesAt(now, then Millis) {
	if then > now {
		f.sceneUntil = min(f.sceneUntil, then)
	}
}

func (r *Run) drawScenery(scene *Scene) {
	scene.Rect("~board", 0, Box{0, 0, Width, Height}, boardColor).On(0)
	scene.Rect("~strip", 0, Box{0, 0, Width, 52}, stripColor)
	scene.Rect("~strip", 1, Box{0, 544, Width, 56}, stripColor)
	scene.Text("~name", 0, Box{12, 13, 240, 26}, titleColor, Say("name")).Aligned(Left)
	if r.scenic != nil {
		r.scenic.DrawScenery(scene)
		r.drawStatusAndPoints(scene)
	}
}

// dueCues keeps, in place, the cues that are due and have not been played.
func (f *frame) dueCues(now Millis, cues []Cue) []Cue {
	stale := func(cue Cue) bool { return cue.At < now-cueGrace }
	f.played = slices.DeleteFunc(f.played, stale)
	due := cues[:0]
	for _, cue := range cues {
		f.changesAt(now, cue.At-cueLead)
		if !stale(cue) && cue.At <= now+cueLead && !slices.Contains(f.played, cue) {
			f.played = append(f.played, cue)
			due = append(due, cue)
		}
	}
	return due
}

func (r *Run) drawStatusAndPoints(scene *Scene) {
	if scene.Status != (Label{}) {
		scene.Text("~status", 0, Box{262, 13, 256, 26}, plainColor, scene.Status)
	}
	points := Say("points").With("points", r.game.Tally().Points)
	scene.Text("~points", 0, Box{528, 13, 176, 26}, titleColor, points).Aligned(Right)
}

func (r *Run) drawTime(now Millis, scene *Scene) {
	if r.Over() {
		now = r.env.endedAt
	}
	now = min(max(now, 0), r.longest)
	seconds := int(now / 1000)
	nextSecond := Millis(seconds+1) * 1000
	if r.longest <= longGame {
		seconds = int((r.longest - now + 999) / 1000)
		nextSecond = r.longest - Millis(seconds-1)*1000
		full, empty := Box{0, 52, Width, 6}, Box{0, 52, 0, 6}
		bar := scene.Rect("~time", 0, full.Toward(empty, float64(now)/float64(r.longest)), timeColor)
		if !r.Over() {
			bar.Glide(empty, r.longest)
		}
	}
	r.frame.changesAt(now, nextSecond)
	if seconds != r.frame.seconds || r.frame.clock == "" {
		r.frame.seconds, r.frame.clock = seconds, fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	scene.Text("~clock", 0, Box{714, 13, 74, 26}, timeColor, Literal(r.frame.clock)).Aligned(Right)
}

func (r *Run) drawFeedback(now Millis, scene *Scene) {
	for _, feedback := range r.env.feedback {
		if feedback.Grade != ungraded {
			feedback = feedback.withDefaults()
			r.frame.word, r.frame.feedbackUntil = feedback, now+feedbackTime
		}
		scene.Cue(now, feedback.Sound)
	}
	r.env.feedback = r.env.feedback[:0]

	r.frame.changesAt(now, r.frame.feedbackUntil)
	r.frame.changesAt(now, feedbackTime)
	word, showing := &r.frame.word, now < r.frame.feedbackUntil
	if showing && word.Box == (Box{}) {
		_, color, _ := gradeDefaults(word.Grade)
		scene.Text("~hint", 0, Box{12, 551, 776, 42}, color, word.Label)
		return
	}
	if now < feedbackTime {
		scene.Text("~hint", 0, Box{12, 551, 776, 42}, titleColor, Say("go"))
	} else {
		scene.Text("~hint", 0, Box{12, 559, 776, 26}, quietColor, Say("hint"))
	}
	if showing {
		_, color, _ := gradeDefaults(word.Grade)
		scene.Text("~word", 0, word.Box, color, word.Label).On(TopLayer)
	}
}

func (f Feedback) withDefaults() Feedback {
	word, _, sound := gradeDefaults(f.Grade)
	f.Label, f.Sound = cmp.Or(f.Label, Say(word)), cmp.Or(f.Sound, sound)
	return f
}

// gradeDefaults are the message, colour and sound of a grade's feedback.
func gradeDefaults(grade Grade) (string, Color, Sound) {
	switch grade {
	case Perfect:
		return "perfect", 0xffd75e, Sound{"entity.experience_orb.pickup", 1.5}
	case Good:
		return "good", 0x6ee87a, Sound{"entity.experience_orb.pickup", 1}
	case OK:
		return "ok", 0x7cc4ff, Sound{"entity.experience_orb.pickup", 0.7}
	default:
		return "miss", 0xff6b6b, Sound{"block.note_block.didgeridoo", 0.6}
	}
}
