package show

import (
	"github.com/contesthall/contesthall/contest"
)

// Hint is the key of the words above the hotbar that tell a contestant or a spectator what to press now, or empty.
// Its {meter} is the crowd's. Revealed says that the finale has shown the totals.
func Hint(c *contest.Contest, id string, revealed bool) string {
	own, entered := c.Contestant(id)
	competing := entered && own.Presence != contest.Gone
	switch phase := c.State().Phase; {
	case phase == contest.Judging && c.OwesVote(id):
		return "hint.vote"
	case phase == contest.Performance && !competing:
		return "hint.crowd"
	case phase == contest.Performance:
		return turnHint(c, own)
	case !competing:
	case revealed:
		return "hint.again"
	case phase == contest.Introduction || phase == contest.Presentation || phase == contest.Results:
		return "hint.pose"
	case phase == contest.Registration && !own.Ready:
		return "hint.start"
	case phase == contest.MoveSelection && own.Pick == contest.NoPick:
		return "hint.move"
	case phase == contest.GameVote && own.GameVote == "":
		return "hint.vote"
	}
	return ""
}

// turnHint offers a cheer only while it would raise the meter.
func turnHint(c *contest.Contest, own contest.Contestant) string {
	switch state := c.State(); {
	case state.OnStage == own.ID:
		return "hint.own-turn"
	case own.Cheered || state.Excitement >= contest.Thrilled:
		return "hint.crowd"
	case performsNext(c, own.ID):
		return "hint.cheer-next"
	}
	return "hint.cheer"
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
