package show

import (
	"math"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// Hint tells a player what to press now. Its fields are the keys of messages, or empty.
type Hint struct {
	// ActionBar goes above the hotbar. Bar ends the boss bar's title, which chat never covers.
	ActionBar, Bar string
	// Waiting says that the player has done their part of the phase.
	Waiting bool
}

// HintFor is for the contestant or spectator with this id. Revealed says that the finale has shown the totals.
func HintFor(c *contest.Contest, id string, revealed bool) Hint {
	own, entered := c.Contestant(id)
	switch phase := c.State().Phase; {
	case phase == contest.Judging && c.OwesVote(id):
		return Hint{ActionBar: "hint.vote"}
	case !entered || own.Presence == contest.Gone || phase == contest.Minigame && !own.Scored:
		return Hint{}
	case phase == contest.Performance:
		return Hint{Bar: turnHint(c, own)}
	case revealed:
		return Hint{ActionBar: "hint.again", Bar: "bar.again"}
	case phase == contest.Introduction || phase == contest.Presentation || phase == contest.Results:
		return Hint{ActionBar: "hint.pose", Bar: "bar.pose"}
	case phase == contest.Registration && !own.Ready:
		return Hint{ActionBar: "hint.start"}
	case phase == contest.MoveSelection && own.Pick == contest.NoPick:
		return Hint{ActionBar: "hint.move"}
	case phase == contest.GameVote && own.GameVote == "":
		return Hint{ActionBar: "hint.vote"}
	}
	return Hint{ActionBar: "hint.wait", Waiting: true}
}

// BossBar counts the phase down, with this much of it left. During the turns it is the crowd's meter instead.
func BossBar(l *lang.Language, c *contest.Contest, hint Hint, left time.Duration) (title text.Text, filled float32) {
	state := c.State()
	title = l.Say("phase."+state.Phase.String(), lang.Int("seconds", int(math.Ceil(left.Seconds()))),
		messages.GameID(state.Game), lang.Int("round", state.Round), lang.Int("rounds", c.Setup().Rules.Rounds),
		lang.Int("crowd", state.Excitement/10))
	if hint.Bar != "" {
		title = text.Join(title, l.Say(hint.Bar))
	}
	switch state.Phase {
	case contest.Performance:
		return title, float32(state.Excitement) / 100
	case contest.Minigame:
		return title, 1 // This phase's deadline is only a safeguard, and the board shows the game's own clock.
	}
	return title, float32(min(max(left.Seconds()/max((state.Deadline-state.Began).Seconds(), 1), 0), 1))
}

// turnHint offers a cheer while it would raise the meter, and otherwise a pose.
func turnHint(c *contest.Contest, own contest.Contestant) string {
	switch state := c.State(); {
	case state.OnStage == own.ID:
		return "bar.own-turn"
	case own.Cheered || state.Excitement >= contest.Thrilled:
		return "bar.crowd-pose"
	case performsNext(c, own.ID):
		return "bar.cheer-next"
	}
	return "bar.cheer"
}

func performsNext(c *contest.Contest, id string) bool {
	position, _ := c.Position()
	contestants, previous := c.Contestants(), ""
	for _, i := range position.Order() {
		if contestants[i].ID == id {
			break
		}
		previous = contestants[i].ID
	}
	return previous == c.State().OnStage
}
