package contest_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/contest"
)

func TestAContestOfOnlyItsGameRanksByScoreAndThenByTheTieBreak(t *testing.T) {
	rules := contest.DefaultRules()
	rules.Times.Introduction, rules.Times.GameResults = 0, 0
	c, err := contest.New(contest.Setup{
		Rules: rules, Roster: contest.DefaultRoster(), Category: contest.Categories()[0], GameOnly: true,
		BreakTie: func(a, b string) int { return strings.Compare(b, a) },
	}, 0)
	scores := map[string]float64{"a": 0.5, "b": 0.5, "c": 0, "d": 0}
	for _, id := range []string{"a", "b", "c", "d"} {
		err = errors.Join(err, c.Enter(0, contest.Entrant{ID: id, Name: id, Partner: "wolf"}))
	}
	for id, score := range scores {
		err = errors.Join(err, c.ReportScore(time.Minute, id, score))
	}
	c.Advance(time.Minute)
	var got string
	for _, s := range c.Standings() {
		got += fmt.Sprintf("%d %s %v %v, ", s.Place, s.ID, s.Total, s.Ribbon)
	}
	const want = "1 b 50 false, 2 a 50 false, 3 c 0 false, 3 d 0 false, "
	if err != nil || got != want || c.State().Phase != contest.Results {
		t.Errorf("got %s in %v, with error %v", got, c.State().Phase, err)
	}
}
