package arena

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/fingerprint"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	// actionBarTicks is how often the action bar is sent again, since it fades after 60.
	actionBarTicks = 30
	// meterCells is the length of a meter, whose cells are two font pixels wide.
	meterCells = 80
	// leastStreak is the shortest that is shown.
	leastStreak = 3
	// quickTicks is the time between hits under which they count as quick.
	quickTicks = 30
)

// hud is the words on a visitor's screen. The boss bar has the status, the score and the time; the action bar what to
// do now; the subtitle how the last try went; and the sidebar the rivals, and then the results.
type hud struct {
	visitor *Visitor
	results *screens.Results
	// notice is the key of a message that covers the action bar.
	notice string

	// ranked is the ranking as it was last worked out, and rankedFor what it was worked out from.
	ranked    []screens.Ranked
	rankedFor fingerprint.Sum

	// These are what was last sent.
	bar       barState
	action    actionState
	actionAt  int32
	count     int
	ranking   []screens.Ranked
	notes     int
	announced bool
	// feedback is the words for the latest hit or miss, which came in the tick feedbackAt.
	feedback   string
	feedbackAt int32
	// explainedUntil is the tick until which a miss leaves the words about a held button up.
	explainedUntil int32
}

type barState struct {
	status           minigames.Label
	percent, seconds int
	phase            phase
}

type actionState struct {
	notice   string
	prompt   minigames.Label
	feedback string
	watched  *Plot
	// needle, from and to are a meter's cells.
	needle, from, to int
}

func (h *hud) words(label minigames.Label) string {
	return h.visitor.Language.ArenaLabel(h.visitor.instance.arena.Game.ID, label)
}

func (h *hud) show(sceneTime minigames.Millis) {
	plot := h.visitor.Plot()
	shown := plot.shown()
	if shown == nil {
		return
	}
	if h.results != nil {
		h.showResults()
		return
	}
	h.showBar(plot, shown, sceneTime)
	h.showCountdown(sceneTime)
	if len(shown.frame.Feedback) > 0 {
		h.showFeedback(shown.frame.Feedback[len(shown.frame.Feedback)-1], shown.streak)
	}
	if c := h.visitor.controller; c != nil && c.dragged {
		c.dragged = false
		h.showDragged()
	}
	h.showAction(h.actionOf(shown))
	h.showRanking(h.liveRanking(plot), nil)
}

func (h *hud) showBar(plot *Plot, shown *performance, sceneTime minigames.Millis) {
	v, state := h.visitor, barState{phase: h.visitor.instance.phase}
	_, longest := plot.performance.run.Length()
	if state.phase == playing {
		if shown.over {
			sceneTime = shown.overAt
		}
		state.status, state.percent = shown.scene.Status, plot.percent()
		state.seconds = int(max(longest-sceneTime, 0)+999) / 1000
	} else {
		state.seconds = 1 // It only makes the state differ from the zero one.
	}
	if state == h.bar {
		return
	}
	if h.bar = state; state.phase != playing {
		v.BossBar.Show(v.Say("arena.goal", lang.String("game", h.words(minigames.Say("name"))),
			lang.String("hint", h.words(minigames.Say("hint")))), 1)
		return
	}
	status := cmp.Or(state.status, minigames.Say("name"))
	v.BossBar.Show(v.Say("arena.bar", lang.String("status", h.words(status)), lang.Int("percent", state.percent),
		lang.String("time", fmt.Sprintf("%d:%02d", state.seconds/60, state.seconds%60))),
		min(float32(state.seconds*1000)/float32(max(longest, 1)), 1))
}

func (h *hud) actionOf(shown *performance) actionState {
	v, meter := h.visitor, shown.scene.Meter
	cell := func(share float64) int { return min(max(int(share*meterCells), 0), meterCells-1) }
	switch {
	case meter.To > 0 && v.Plot().visibleTo(v) == everything:
		return actionState{needle: cell(meter.Needle), from: cell(meter.From), to: max(cell(meter.To), 1)}
	case v.plot == nil:
		return h.watching()
	case shown.scene.Prompt != minigames.Label{} && v.instance.phase != countingDown:
		return actionState{prompt: shown.scene.Prompt}
	case v.instance.phase == demonstrating:
		return actionState{notice: "arena.demo"}
	case v.instance.phase == countingDown && v.instance.Contest:
		return actionState{prompt: minigames.Say("hint")}
	case v.instance.phase == countingDown:
		return actionState{notice: "station.how-to-leave"}
	case shown.streak >= leastStreak:
		return actionState{feedback: h.feedback} // They have the idea, and need no hint.
	}
	return actionState{prompt: minigames.Say("hint")}
}

// watching is a spectator's action bar. In a contest they leave by an item, as in the hall.
func (h *hud) watching() actionState {
	state := actionState{notice: "arena.watching", watched: h.visitor.Plot()}
	if h.visitor.instance.Contest {
		state.notice = "spectate.watching"
	}
	return state
}

func (h *hud) showAction(state actionState) {
	v := h.visitor
	if h.notice != "" && state.to == 0 {
		state = actionState{notice: h.notice}
	}
	if state == h.action && v.instance.ticks-h.actionAt < actionBarTicks {
		return
	}
	h.action, h.actionAt = state, v.instance.ticks
	switch {
	case state.notice != "":
		v.ActionBar(state.notice, lang.String("player", v.Plot().Name()))
	case state.to > 0:
		meter := &v.instance.meter
		meter.Text = appendMeter(meter.Text[:0], state.needle, state.from, state.to)
		v.Send(meter)
	case state.feedback != "":
		v.Send(protocol.ActionBar{Text: colored(state.feedback, kit.Gold)})
	default:
		v.Send(protocol.ActionBar{Text: colored(h.words(state.prompt), kit.White)})
	}
}

// appendMeter adds a row of bars with a block for the needle. It uses only colours that Bedrock has.
func appendMeter(line text.Text, needle, from, to int) text.Text {
	spanOf := func(cell int) text.Span {
		if cell == needle {
			return text.Span{Text: "█", Color: "white"}
		} else if cell >= from && cell <= to {
			return text.Span{Text: "|", Color: "green"}
		}
		return text.Span{Text: "|", Color: "dark_gray"}
	}
	for first, end := 0, 1; first < meterCells; end++ {
		if span := spanOf(first); end == meterCells || spanOf(end).Color != span.Color {
			span.Text = strings.Repeat(span.Text, end-first)
			line, first = append(line, span), end
		}
	}
	return line
}

// flash shows a title and a subtitle for so many ticks.
func (h *hud) flash(title, subtitle text.Text, ticks int32) {
	h.visitor.Send(protocol.TitleTimes{Stay: ticks, FadeOut: 4})
	h.visitor.Send(protocol.Subtitle{Text: subtitle})
	h.visitor.Send(protocol.Title{Text: title})
}

// showCountdown keeps GO small and short, since a game may start at once.
func (h *hud) showCountdown(sceneTime minigames.Millis) {
	count := max(int((999-sceneTime)/1000), 0)
	if h.visitor.instance.phase == demonstrating || count == h.count || h.visitor.plot == nil {
		return
	}
	if h.count = count; count > 0 {
		h.flash(colored(strconv.Itoa(count), kit.Gold), nil, 12)
	} else {
		h.flash(nil, colored(h.words(minigames.Say("go")), kit.Green), 4)
	}
}

// showFeedback leaves most of a quick streak to the action bar, since a subtitle would hide the next target.
func (h *hud) showFeedback(feedback minigames.Feedback, streak int) {
	words := h.words(feedback.Label)
	if streak >= leastStreak {
		words += " " + h.words(minigames.Say("streak").With("streak", streak))
	}
	colors := [...]minigames.Color{
		minigames.Miss: kit.Red, minigames.OK: kit.Sky, minigames.Good: kit.Green, minigames.Perfect: kit.Gold,
	}
	ticks := h.visitor.instance.ticks
	quick := ticks-h.feedbackAt < quickTicks && streak >= leastStreak && streak%streakStep != 0
	explained := ticks < h.explainedUntil && feedback.Grade == minigames.Miss
	if h.feedback, h.feedbackAt = words, ticks; !quick && !explained {
		h.flash(nil, colored(words, colors[feedback.Grade]), 7)
	}
}

// showDragged explains why a held button does nothing, since that is how people mine.
func (h *hud) showDragged() {
	if v := h.visitor; v.instance.ticks >= h.explainedUntil {
		h.explainedUntil = v.instance.ticks + quickTicks
		h.flash(nil, v.Say("arena.let-go"), quickTicks)
		v.Sounds.Play("block.stone.hit", 0.6)
	}
}

func (h *hud) liveRanking(own *Plot) []screens.Ranked {
	in := h.visitor.instance
	if sum := in.standings.With(uint64(own.index)); sum != h.rankedFor {
		h.ranked, h.rankedFor = in.ranking(own), sum
	}
	return h.ranked
}

// ranking is how the runs stand, best first. It is empty if there is only one plot.
func (in *Instance) ranking(own *Plot) (lines []screens.Ranked) {
	if len(in.plots) == 1 {
		return nil
	}
	plots := slices.DeleteFunc(slices.Clone(in.plots), func(p *Plot) bool { return p.performance == nil })
	slices.SortStableFunc(plots, func(a, b *Plot) int { return b.percent() - a.percent() })
	lines = make([]screens.Ranked, 0, len(plots))
	for i, plot := range plots {
		line := screens.Ranked{
			Place: i + 1, Name: plot.entrant.Name, Bot: plot.entrant.Bot, Own: plot == own,
			Score: minigames.Say("percent").With("percent", plot.percent()),
		}
		if i > 0 && plots[i-1].percent() == plot.percent() {
			line.Place = lines[i-1].Place
		}
		lines = append(lines, line)
	}
	return lines
}

func (h *hud) showRanking(ranking []screens.Ranked, notes []minigames.Label) {
	v := h.visitor
	if v.instance.NoSidebar && v.plot != nil || slices.Equal(ranking, h.ranking) && len(notes) == h.notes {
		return
	}
	h.ranking, h.notes = ranking, len(notes)
	lines := make([]player.Line, 0, len(ranking)+len(notes))
	for _, ranked := range ranking {
		color := kit.White
		if ranked.Own {
			color = kit.Gold
		}
		lines = append(lines, player.Line{
			Left: colored(h.words(ranked.Label()), color), Right: colored(h.words(ranked.Score), color),
		})
	}
	for _, note := range notes {
		lines = append(lines, player.Line{Left: colored(h.words(note), kit.Green)})
	}
	v.Sidebar.Show(colored(h.words(minigames.Say("name")), kit.Gold), lines)
}

func (h *hud) showResults() {
	v, results := h.visitor, h.results
	if !h.announced {
		h.announced = true
		stars := screens.Stars(results.Percent)
		verdict := h.words(results.Verdict(v.instance.arena.Game))
		h.flash(text.Join(colored(strings.Repeat("★", stars), kit.Gold),
			colored(strings.Repeat("★", screens.MostStars-stars), kit.Slate)), colored(verdict, kit.White), 50)
		v.BossBar.Show(colored(verdict+"  "+h.words(results.Score()), kit.Gold), float32(results.Percent)/100)
	}
	if len(results.Ranking) > 0 {
		h.showRanking(results.Ranking, nil)
	} else {
		h.showRanking(h.liveRanking(v.Plot()), results.Notes)
	}
	switch {
	case results.Again:
		h.showAction(actionState{notice: "arena.again"})
	case v.plot == nil:
		h.showAction(h.watching())
	default:
		h.showAction(actionState{prompt: results.Score()})
	}
}

func (h *hud) clear() {
	h.visitor.BossBar.Hide()
	h.visitor.Sidebar.Hide()
	h.visitor.Send(protocol.ClearTitles{})
	h.visitor.Send(protocol.ActionBar{})
}
