package venue

import (
	"errors"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/minigames"
)

// refusalKey is the message for a command that the contest refused.
func refusalKey(err error) string {
	for refusal, key := range map[error]string{
		contest.ErrNotTakingPart: "refused.not-competing", contest.ErrPeopleOnly: "refused.not-competing",
		contest.ErrBotsOff: "refused.bots-off", contest.ErrUnknownMove: "refused.move", contest.ErrSkipOff: "refused.skip-off",
		contest.ErrTooLateToSkip: "refused.skip-late", contest.ErrAlreadyScored: "refused.skip-late", contest.ErrSelfVote: "refused.self-vote",
		contest.ErrNotCandidate: "refused.gone",
	} {
		if errors.Is(err, refusal) {
			return key
		}
	}
	return "refused.not-now"
}

// enterContest takes a guest to a contest that is taking entries, opening one if need be, or puts them in the queue.
func (g *guest) enterContest(w wish) {
	if g.isBusy() {
		return
	}
	if w.rank > g.highestRank(w.category) {
		g.Tell("contest.rank-locked", show.Rank(w.rank.String()), show.CategoryID(w.category), lang.Nested("needed", "rank."+(w.rank-1).String(), ""))
		return
	}
	g.book(w, false)
}

// isBusy reports whether a guest cannot go to another contest, and tells them so unless they are only on their way to one.
func (g *guest) isBusy() bool {
	if g.engaged() && g.next == nil {
		g.Chat(g.Say("error.in-contest"), g.button("/leave", "button.leave"))
	}
	return g.engaged()
}

func (g *guest) book(w wish, first bool) {
	switch p, queued, err := g.venue.desk.book(g, w, first); {
	case err != nil:
		g.venue.log.Warn("a contest could not open", "hall", w.hall, "error", err)
		g.Tell("contest.hall-gone")
	case queued > 0:
		g.Chat(g.Say("queue.joined", lang.Int("number", queued)), g.button("/leave queue", "button.leave-queue"))
	default:
		g.goTo(p)
	}
}

// spectate takes a guest to watch a contest.
func (g *guest) spectate(room *chamber) {
	if g.isBusy() {
		return
	}
	if g.in == room {
		g.Tell("spectate.already")
	} else if p, open := g.venue.desk.watch(room); open {
		g.goTo(p)
	} else {
		g.Tell("spectate.refused")
	}
}

// leave gets a guest out of whatever they are in.
func (g *guest) leave() {
	switch l := g.lobby(); {
	case l == nil || g.next != nil:
		g.Tell("leave.contest")
		g.goToLobby()
	case l.endSession(g):
	case g.venue.desk.leaveQueue(g):
		g.Tell("queue.left")
	default:
		g.Tell("leave.nothing")
	}
}

func (g *guest) leaveQueue() {
	if g.venue.desk.leaveQueue(g) {
		g.Tell("queue.left")
	} else {
		g.Tell("queue.not-in")
	}
}

func (t *theatre) askToStart(g *guest) {
	rules, key := t.bill.hall.Rules, "contest.ready"
	missing := rules.MinContestants - len(t.contest.Contestants())
	if missing > 0 && (!rules.Bots.Enabled || !rules.Bots.FillEmptySlots) {
		key = "contest.ready-too-few"
	}
	t.confirm(g, t.contest.AskToStart(t.now(), g.id), key, lang.Int("count", missing))
}

func (t *theatre) pick(g *guest, slot int) {
	var move contest.Move
	if options := t.contest.Preview(g.id); slot >= 0 && slot < len(options) {
		move = options[slot].Move
	}
	t.confirm(g, t.contest.Pick(t.now(), g.id, slot), "contest.picked", show.Move(move))
}

func (t *theatre) pool() minigames.List {
	var pool minigames.List
	for _, id := range t.bill.hall.Rules.Pool {
		pool = append(pool, t.programme.Games.Find(id))
	}
	return pool
}

func (t *theatre) voteGame(g *guest, game string) {
	t.confirm(g, t.contest.VoteGame(t.now(), g.id, game), "game-vote.cast", show.GameID(game))
}

func (t *theatre) voteFor(g *guest, id string) {
	candidate, _ := t.contest.Contestant(id)
	t.confirm(g, t.contest.Vote(t.now(), g.id, id), "judging.cast", show.Entrant(g.Language, candidate.Entrant))
}
