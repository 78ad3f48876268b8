package progress

import (
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// StoredContest converts a decided contest to the store's form, keeping the order of its standings.
// The time, the players' UUIDs, their runs and their points are left to the caller.
func StoredContest(id, hall string, decided *contest.Contest) store.Contest {
	setup := decided.Setup()
	record := store.Contest{
		ID: id, Hall: hall, Category: setup.Category.ID, Rank: setup.Rank.String(),
		Game: decided.State().Game, Weight: setup.Rules.ScoreWeight,
	}
	for _, s := range decided.Standings() {
		if s.Place == 0 {
			break // Those who took no part come last.
		}
		record.Standings = append(record.Standings, store.Standing{
			Name: s.Name, Bot: s.IsBot(), Place: s.Place, Partner: s.Partner,
			Appeal: float64(s.Appeal), Votes: s.Votes, Left: s.Left,
			Minigame: s.Minigame, GamePoints: s.Bonus, Total: s.Total, Skipped: s.Skipped, Ribbon: s.Ribbon,
		})
	}
	return record
}

// StoredTurns are one contestant's, in the store's form, given all of a contest's in order.
func StoredTurns(all []contest.Performed, id string) (own []store.Turn) {
	for _, turn := range all {
		switch score := turn.Score; id {
		case turn.ID:
			own = append(own, store.Turn{
				Round: turn.Round, Move: turn.Move.ID, Category: turn.Move.Category,
				Points: score.Total - score.Judge - score.Crowd - score.Jam,
				Combo:  score.Combo > 1, Repeat: score.Repeat < 1,
				Judge: score.Judge, Sharers: score.Sharers, Crowd: score.Crowd, Jam: score.Jam,
			})
		case turn.Jammed: // A jam hits someone who has had their turn in this round.
			own[len(own)-1].Jammed -= turn.Jam
		}
	}
	return own
}
