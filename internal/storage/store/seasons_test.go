package store_test

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/rewards"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue"
)

func days(n int) store.SeasonRule {
	return func(starts time.Time) time.Time { return starts.AddDate(0, 0, n) }
}

// plan returns the open seasons, such as "1: Mar 4 to Mar 11".
func (f *fixture) plan(rule store.SeasonRule) string {
	var open []string
	for _, s := range must(f.PlanSeasons(f.ctx, rule, true, f.now)) {
		open = append(open, fmt.Sprintf("%d: %s to %s", s.Number, s.Starts.Format("Jan 2"), s.Ends.Format("Jan 2")))
	}
	return strings.Join(open, ", ")
}

func (f *fixture) closeSeason(number int, at time.Time) bool {
	rule := rewards.Rule{Places: []int{1}, Actions: []rewards.Action{{Kind: rewards.RCON, Template: "crown {player}"}}}
	return must(f.CloseSeason(f.ctx, number, store.SeasonPrizes{
		Points: []int{500, 300, 200},
		Deliveries: func(s store.Season, standings []store.SeasonStanding) []store.Delivery {
			return rewards.ForSeason([]rewards.Rule{rule}, s, standings)
		},
	}, at))
}

// table has place, name, games+contests and prize.
func (f *fixture) table(number int) string {
	var lines []string
	for _, s := range must(f.Season(f.ctx, number, f.now)).Standings {
		lines = append(lines, fmt.Sprintf("%d %s %d+%d %d", s.Place, s.Name, s.Games, s.Contests, s.Prize))
	}
	return strings.Join(lines, ", ")
}

func TestSeasonsFollowTheClockAndTheRule(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f := open(t, o)
		for _, step := range []struct {
			what        string
			day, length int
			closes      int
			want        string
		}{
			{"the first", 0, 28, 0, "1: Mar 4 to Apr 1"},
			{"shortened past today", 10, 7, 0, "1: Mar 4 to Mar 18"},
			{"lengthened", 10, 21, 0, "1: Mar 4 to Mar 25"},
			{"a clock far ahead", 90, 21, 0, "1: Mar 4 to Mar 25, 2: May 27 to Jun 17"},
			{"put right in time", 11, 21, 0, "1: Mar 4 to Mar 25, 2: Mar 25 to Apr 15"},
			{"a clock far behind", -9000, 21, 0, "1: Mar 4 to Mar 25, 2: Mar 25 to Apr 15"},
			{"the next", 21, 21, 1, "2: Mar 25 to Apr 15"},
			{"off for several", 90, 21, 2, "3: May 27 to Jun 17"},
			{"put right too late", 22, 21, 0, "3: Mar 26 to Apr 16"},
		} {
			if f.now = noon().AddDate(0, 0, step.day); step.closes > 0 {
				equal(t, "closed", f.closeSeason(step.closes, f.now), true)
			}
			equal(t, step.what, f.plan(days(step.length)), step.want)
			equal(t, step.what+", again", f.plan(days(step.length)), step.want)
		}
		never := func(time.Time) time.Time { return time.Time{} }
		equal(t, "a schedule with no time left", f.plan(never), "3: Mar 26 to Apr 16")
		equal(t, "empty", must(f.Empty(f.ctx)), true)
	})
}

func TestSeasonStandingsCannotBeFarmed(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f, cy := open(t, o), storetest.Player("Cy")
		f.save(played(ada(), 0.5)) // before any server has begun the season
		f.plan(days(7))
		for range 5 {
			f.save(storetest.Win(bo()))
			f.apply(store.Change{Contest: new(storetest.Contest(bo(), ada()))})
		}
		otherSong := played(ada(), 0.4)
		otherSong.Board = "rhythm/b"
		f.save(otherSong)
		f.apply(store.Change{Gift: &store.Gift{To: ada(), Points: 9000}})
		equal(t, "one day", f.table(0), "1 Bo 100+12 0, 2 Ada 50+9 0")

		master := storetest.Contest(ada(), bo())
		master.Rank, master.Standings[1].Left = "master", true
		f.apply(store.Change{Contest: &master})
		f.now = f.now.Add(day)
		f.apply(store.Change{Contest: new(storetest.Contest(bo()))})
		equal(t, "a better contest, and another day", f.table(0), "1 Bo 100+16 0, 2 Ada 50+22 0")

		held := played(cy, 0.9)
		held.Suspicion = &store.Suspicion{Sign: "steady"}
		f.save(held)
		for _, step := range []struct {
			verdict store.Verdict
			listed  bool
		}{{"", false}, {store.Approve, true}, {store.Void, false}, {store.Reinstate, true}} {
			if step.verdict != "" {
				f.apply(store.Change{Review: &store.Review{Verdict: step.verdict, RunID: held.ID}})
			}
			equal(t, "after "+string(step.verdict), strings.Contains(f.table(0), "2 Cy 90+0"), step.listed)
		}
		f.impose(cy, store.Ban, "cheating", day)
		equal(t, "banned", f.table(0), "1 Bo 100+16 0, 2 Ada 50+22 0")
	})
}

func TestASeasonIsFrozenAndPaidOnce(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f, late := open(t, o), played(bo(), 0.8)
		f.plan(days(7))
		f.save(played(zed(), 0.8))
		is(t, f.SaveNetworkName(f.ctx, zed().ID, "Zed Quux"), nil)
		f.save(played(ada(), 0.3))
		held := played(ada(), 1)
		held.Suspicion = &store.Suspicion{Sign: "steady"}
		f.save(held)
		equal(t, "closed early", f.closeSeason(1, f.now), false)
		late.Finished, f.now = f.now, f.now.Add(7*day)
		f.plan(days(7))
		f.save(late)
		equal(t, "closed with a held run", f.closeSeason(1, f.now), false)

		f.now = f.now.Add(day)
		var servers sync.WaitGroup
		var closings atomic.Int32
		for range 3 {
			server := f
			if o.URL != "" {
				server = open(t, o)
			}
			servers.Go(func() {
				if server.closeSeason(1, f.now) {
					closings.Add(1)
				}
			})
		}
		servers.Wait()
		const frozen = "1 Bo 80+0 500, 1 Zed_Quux 80+0 500, 3 Ada 30+0 200"
		equal(t, "closings", closings.Load(), 1)
		equal(t, "the table", f.table(1), frozen)
		equal(t, "rewards", texts(t, o, `SELECT points FROM outbox`), []string{"500", "500"})
		equal(t, "by the network's name", len(texts(t, o, `SELECT id FROM outbox WHERE body LIKE '%Zed Quux%'`)), 1)
		equal(t, "news", must(f.UntoldSeasonResult(f.ctx, ada().ID)),
			store.SeasonResult{Number: 1, Place: 3, Prize: 200, Balance: 200})
		is(t, f.MarkSeasonTold(f.ctx, ada().ID, 1), nil)
		equal(t, "news again", must(f.UntoldSeasonResult(f.ctx, ada().ID)).Number, 0)

		late.ID, late.Score = store.NewID(), 1
		f.save(late)
		f.apply(store.Change{Review: &store.Review{Verdict: store.Approve, RunID: held.ID}})
		equal(t, "the next season", f.table(2)+f.totalsIn(store.ThisSeason), "points")
		f.now = f.now.Add(400 * day)
		f.save(played(ada(), 0.1))
		must(f.Prune(f.ctx, day, f.now))
		equal(t, "after late results and pruning", f.table(1), frozen)
		must(f.Erase(f.ctx, zed(), venue.CommandSubject(), f.now))
		equal(t, "after erasing", f.table(1), strings.Replace(frozen, "Zed_Quux", store.ErasedName, 1))
		equal(t, "the hall of fame", len(must(f.Seasons(f.ctx, store.Page{}))[1].Standings), 3)
	})
}

func TestBoardsOfTheMonthAndTheSeason(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f := open(t, o)
		var runs []store.Run
		for i, daysAgo := range []int{30, 20, 12, 0} { // from 25 February to 27 March
			if f.now = noon().AddDate(0, 0, 23-daysAgo); i == 2 {
				f.plan(days(28))
			}
			runs = append(runs, played(ada(), 0.9-float64(i)/10))
			f.save(runs[i])
			f.apply(store.Change{Contest: new(storetest.Contest(ada()))})
		}
		requireLeaders := func(when string, month, season int) {
			equal(t, when+", the month", f.leadingRuns("rhythm/a", store.ThisMonth), []string{runs[month].ID})
			equal(t, when+", the season", f.leadingRuns("rhythm/a", store.ThisSeason), []string{runs[season].ID})
		}
		must(f.Prune(f.ctx, day, f.now))
		requireLeaders("pruned", 1, 2)
		equal(t, "totals", f.totalsIn(store.ThisMonth)+"; "+f.totalsIn(store.ThisSeason),
			"Ada 3, points Ada 150; Ada 2, points Ada 100")
		f.apply(store.Change{Review: &store.Review{Verdict: store.Void, RunID: runs[1].ID}})
		requireLeaders("voided", 2, 2)
		is(t, f.Close(), nil)
		o.Calendar, o.Refile = store.Calendar{Zone: must(time.LoadLocation("Asia/Tokyo"))}, true
		now := f.now
		f = open(t, o)
		f.now = now
		requireLeaders("in another zone", 2, 2)

		recent := duel(ada(), bo(), 16, "")
		recent.Finished = f.now
		f.apply(store.Change{Series: &recent})
		f.apply(store.Change{Series: new(duel(ada(), bo(), 9, ""))})
		equal(t, "rating gained", must(f.RatingsIn(f.ctx, store.ThisSeason, f.now, store.Page{})),
			[]store.Total{{Place: 1, Player: ada(), Value: 16}})
	})
}
