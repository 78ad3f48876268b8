package store_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func TestPreferencesChangeOnlyWhatTheyName(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		want := store.NewProfile(ada())
		want.Day = f.Calendar().DayOf(noon())
		equal(t, "newcomer", f.visit(ada()), want)
		old := store.Change{ID: "old", Preferences: &store.Preferences{
			Player: ada(), Partner: new("fox"), OffsetMS: new(0),
		}}
		f.apply(old)
		f.apply(store.Change{Preferences: &store.Preferences{
			Player: ada(), Partner: new("cat"), MusicMuted: new(true),
		}})
		f.apply(old)
		want.Partner, want.OffsetMS, want.MusicMuted = "cat", new(0), true
		equal(t, "saved", f.visit(ada()), want)
		f.apply(store.Change{Preferences: &store.Preferences{Player: ada(), PrefersBoard: new(true)}})
		f.apply(store.Change{Preferences: &store.Preferences{Player: ada(), ScrollSpeed: new(175)}})
		f.apply(store.Change{Preferences: &store.Preferences{Player: ada(), ClearOffset: true}})
		want.OffsetMS, want.PrefersBoard, want.ScrollSpeed = nil, true, 175
		equal(t, "with boards and no offset", f.profile(ada()), want)
		f.apply(store.Change{Preferences: &store.Preferences{Player: ada(), PrefersBoard: new(false)}})
		equal(t, "boards", f.profile(ada()).PrefersBoard, false)

		f.apply(store.Change{Position: &store.Position{Hall: "main", Next: 1}})
		f.apply(store.Change{Position: &store.Position{Hall: "main", Next: 2}})
		equal(t, "positions", must(f.Positions(f.ctx)), map[string]int{"main": 2})
	})
}

func TestRolesAreKeptAndNearNamesFound(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		mark := store.Mark{Player: store.Player{Name: "ADA"}, Flag: store.RoleFlag("helper"), On: true}
		f.apply(store.Change{Mark: &mark})
		equal(t, "flags", f.visit(ada()).Flags, []store.Flag{"role:helper"})
		mark.On = false
		equal(t, "the first taking", f.apply(store.Change{Mark: &mark}).Unchanged, false)
		equal(t, "the second", f.apply(store.Change{Mark: &mark}).Unchanged, true)
		f.visit(bo())
		for _, typed := range []string{"ADDA", "Eda"} {
			equal(t, "like "+typed, must(f.NamesLike(f.ctx, typed)), []string{"Ada"})
		}
	})
}

func TestFlagsByNameBindToTheFirstLogin(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		mark := func(p store.Player, flag store.Flag, on bool) {
			f.apply(store.Change{Mark: &store.Mark{Player: p, Flag: flag, On: on, Reason: "spam", By: "console"}})
		}
		mark(store.Player{Name: "ADA"}, store.Op, true)
		mark(store.Player{Name: "ada"}, store.VIP, true)
		mark(store.Player{ID: ada().ID}, store.VIP, true)
		mark(store.Player{ID: bo().ID}, store.Allowed, true)
		p := f.visit(ada())
		equal(t, "op, VIP, allowed", []bool{p.Op, p.VIP, p.Allowed}, []bool{true, true, false})
		equal(t, "allowed by UUID", f.visit(bo()).Allowed, true)

		heir := store.Player{ID: uuid.New(), Name: "ada"}
		equal(t, "op of the name's next owner", f.visit(heir).Op, false)
		equal(t, "by name", must(f.Find(f.ctx, "Ada")), heir)
		renamed := store.Player{ID: ada().ID, Name: "Lovelace"}
		equal(t, "op after a rename", f.visit(renamed).Op, true)
		equal(t, "by UUID", must(f.Find(f.ctx, ada().ID.String())), renamed)

		mark(store.Player{Name: "bo"}, store.Allowed, false)
		equal(t, "no longer allowed", f.profile(bo()).Allowed, false)
		equal(t, "marks", len(must(f.Marks(f.ctx))), 2)
		for _, name := range []string{"", "%", "a\x00", uuid.NewString()} {
			_, err := f.Find(f.ctx, name)
			is(t, err, store.ErrNotFound)
		}
	})
}

func TestProfileKeepsTheLastTenScoresAndTheBest(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		best := played(ada(), 0.95)
		f.save(best)
		want := []float64{0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 1.0 / 3}
		for _, score := range want {
			equal(t, "personal best", f.save(played(ada(), score)).PersonalBest, false)
		}
		test := played(ada(), 1)
		test.Kind = store.TestRun
		f.save(test)
		equal(t, "boards", f.profile(ada()).Boards, map[string]store.BoardStats{"rhythm/a": {
			Game: "rhythm", Label: "medium", Plays: 11, Recent: want,
			Best: store.Best{RunID: best.ID, Score: 0.95, Points: 2400, DurationMS: 60000},
		}})
	})
}

func TestTopOrdersByScoreThenPointsThenTime(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		play := func(name string, ago time.Duration, score float64, points int, took time.Duration) [2]bool {
			run := played(storetest.Player(name), score)
			run.Finished, run.Points, run.Duration = noon().Add(-ago), points, took
			credit := f.save(run)
			return [2]bool{credit.PersonalBest, credit.Record}
		}
		monday := 60 * time.Hour
		equal(t, "first", play("Sunday", monday+time.Millisecond, 0.9, 1, time.Minute), [2]bool{true, true})
		equal(t, "second", play("Monday", monday, 0.8, 1, time.Minute), [2]bool{true, false})
		play("Slow", 0, 0.5, 10, time.Minute)
		play("Quick", 0, 0.5, 10, time.Hour)
		equal(t, "quicker", play("Quick", 0, 0.5, 10, time.Second), [2]bool{true, false})
		equal(t, "equal", play("Quick", 0, 0.5, 10, time.Second), [2]bool{})
		play("Later", 0, 0.5, 10, time.Minute)
		play("Points", 0, 0.5, 11, time.Hour)
		equal(t, "best of the day only", play("Sunday", 0, 0.1, 1, time.Minute), [2]bool{})
		play("Idle", 0, 0, 0, time.Minute)
		other := played(ada(), 1)
		other.Board = "rhythm/b"
		f.save(other)

		for period, want := range map[store.Period]string{
			store.Today:    "Points Quick Slow Later Sunday",
			store.ThisWeek: "Monday Points Quick Slow Later Sunday",
			store.AllTime:  "Sunday Monday Points Quick Slow Later",
		} {
			var names []string
			for _, l := range must(f.Top(f.ctx, "rhythm/a", period, noon(), store.Page{})) {
				names = append(names, l.Name)
			}
			equal(t, string(period), strings.Join(names, " "), want)
		}
		page := must(f.Top(f.ctx, "rhythm/a", store.AllTime, noon(), store.Page{Offset: 1, Limit: 1}))
		equal(t, "page", []any{len(page), page[0].Place, must(f.Run(f.ctx, page[0].RunID)).Player},
			[]any{1, 2, "Monday"})
		for words, want := range map[string]int{"EDI": 2, "%": 0, "m_d": 0} {
			equal(t, "labelled "+words, len(must(f.BoardsLabelled(f.ctx, "rhythm", words, store.Page{}))), want)
		}
		equal(t, "by label", must(f.BoardWithLabel(f.ctx, "rhythm", "medium")), must(f.Board(f.ctx, "rhythm/a")))
		equal(t, "plays", must(f.Plays(f.ctx))["rhythm"], 11)
		equal(t, "boards", must(f.Boards(f.ctx, "rhythm", store.Page{})), []store.Board{
			{Key: "rhythm/a", Game: "rhythm", Label: "medium", Plays: 10},
			{Key: "rhythm/b", Game: "rhythm", Label: "medium", Plays: 1},
		})
	})
}

func TestContestPaysPeopleOnceAndReadsBack(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		want := storetest.Contest(ada(), bo())
		want.Finished, want.Standings[1].Skipped, want.Standings[0].RunID = noon(), true, "r1"
		c := storetest.Contest(ada(), bo())
		c.ID, c.Standings[1].Skipped, c.Standings[0].RunID = want.ID, true, "r1"
		c.Standings[2].Points, c.Standings[2].Ribbon = 99, true
		c.Deliveries = []store.Delivery{{ID: "d", Target: "main", Player: bo().ID}}
		equal(t, "credits", f.apply(store.Change{Contest: &c}).Credits, []store.Credit{
			{
				Player: ada(), Points: 50, Balance: 50, NewRibbon: true,
				Achievements: []store.Achievement{store.FirstContest, store.FirstRibbon},
			},
			{Player: bo(), Points: 10, Balance: 10, Achievements: []store.Achievement{store.FirstContest}},
		})
		equal(t, "repeat", f.apply(store.Change{Contest: &c}).Repeat, true)
		equal(t, "read back", must(f.Contest(f.ctx, strings.ToUpper(c.ID))), want)
		equal(t, "delivery's points", must(f.Undelivered(f.ctx, store.Page{}))[0].Points, 10)

		again := storetest.Contest(ada())
		equal(t, "same ribbon", f.apply(store.Change{Contest: &again}).For(ada().ID).NewRibbon, false)
		p := f.profile(ada())
		equal(t, "ribbons", p.Ribbons, []store.Ribbon{{Category: "cool", Rank: "normal", Count: 2}})
		equal(t, "entered, won", []int{p.ContestsEntered, p.ContestsWon, f.profile(bo()).ContestsWon}, []int{2, 2, 0})
		equal(t, "Bo's contests", must(f.Contests(f.ctx, bo().ID, store.Page{})), []store.Contest{want})
		equal(t, "second page", must(f.Contests(f.ctx, uuid.Nil, store.Page{Offset: 1})), []store.Contest{want})
		equal(t, "winners", must(f.TopWinners(f.ctx, store.Page{})), []store.Total{{Place: 1, Player: ada(), Value: 2}})
		equal(t, "balances", must(f.TopBalances(f.ctx, store.Page{Offset: 1})),
			[]store.Total{{Place: 2, Player: bo(), Value: 10}})
	})
}

func TestHistoryAsJSON(t *testing.T) {
	f := open(t, store.Options{Memory: true})
	history := func() string { return string(must(json.Marshal(must(f.History(f.ctx, uuid.Nil, store.Page{}))))) }
	equal(t, "empty", history(), `{"contests":[],"runs":[]}`)
	f.apply(store.Change{Contest: new(storetest.Contest(ada()))})
	f.save(played(ada(), 0.25))
	for _, part := range []string{
		`"hall":"main"`, `"category":"cool"`, `"standings":[{"name":"Ada"`,
		`"bot":false`, `"appeal":400`, `"minigame":0.5`, `"total":450`,
		`"runs":[{"id":"`, `"player":"Ada"`, `"game":"rhythm"`, `"score":0.25`,
	} {
		if !strings.Contains(history(), part) {
			t.Errorf("no %s in %s", part, history())
		}
	}
}

func TestReplaysStreamInOrderWithTheirMaterial(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		var changes []store.Change
		for range 205 {
			run := played(store.Player{Name: "Pebble"}, 0.5)
			run.Material = []byte("chart\x00")
			changes = append(changes, store.Change{ID: run.ID, At: noon(), Run: &run})
		}
		must(f.Apply(f.ctx, changes...))
		n := 0
		for run, err := range f.Replays(f.ctx) {
			is(t, err, nil)
			want := changes[n].Run
			equal(t, "run", []any{run.ID, run.Player, run.Replay, run.Material},
				[]any{want.ID, "Pebble", want.Replay, want.Material})
			n++
		}
		equal(t, "runs", n, 205)
		equal(t, "bots on boards", len(must(f.Boards(f.ctx, "", store.Page{}))), 0)
	})
}

func TestPruneSparesRecordsAndLastRuns(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f := open(t, o)
		record, old, last, recent := played(ada(), 0.9), played(ada(), 0.5), played(ada(), 0.1), played(bo(), 0)
		record.Material, old.Material, last.Material = []byte("shared"), []byte("unused"), []byte("shared")
		for _, run := range []store.Run{record, old, last} {
			f.now = f.now.Add(day)
			f.save(run)
		}
		equal(t, "dropped after the clock jumps ahead", must(f.Prune(f.ctx, 30*day, f.now.Add(3650*day))), 0)
		f.now = f.now.Add(40 * day)
		f.save(recent)
		f.save(played(bo(), 0.2))
		equal(t, "dropped", must(f.Prune(f.ctx, 30*day, f.now)), 1)
		for id, want := range map[string]bool{record.ID: true, old.ID: false, last.ID: true, recent.ID: true} {
			run := must(f.Run(f.ctx, id))
			equal(t, "replayable", [2]bool{run.Replayable, run.Replay != nil}, [2]bool{want, want})
		}
		equal(t, "material", string(must(f.LastRun(f.ctx, ada().ID, "rhythm")).Material), "shared")
		db := must(storetest.Connect(o))
		defer db.Close()
		var materials int
		is(t, db.QueryRow("SELECT count(*) FROM materials").Scan(&materials), nil)
		equal(t, "materials", materials, 1)
		equal(t, "still stored once", f.apply(store.Change{Run: &old}).Repeat, true)
	})
}

func TestTimedOutQueriesDoNoHarm(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		f.save(storetest.Win(ada()))
		for i := range 40 {
			ctx, cancel := context.WithTimeout(f.ctx, time.Duration(i*i)*time.Microsecond)
			_, err := f.History(ctx, uuid.Nil, store.Page{})
			if i == 0 {
				is(t, err, context.DeadlineExceeded)
			}
			_, _ = f.Apply(ctx, store.Change{ID: "visit", At: noon(), Visit: new(bo())})
			cancel()
		}
		equal(t, "balance", f.save(storetest.Win(ada())).Balance, 40)
	})
}

func TestOutbox(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		run := storetest.Win(ada())
		run.Claim.Deliveries = []store.Delivery{
			{ID: "once", Target: "a"}, {ID: "again", Target: "a", Repeatable: true}, {ID: "other", Target: "b"},
		}
		f.save(run)
		claim := func(target string, after time.Duration, want string) store.Queued {
			t.Helper()
			q, ok, err := f.ClaimDelivery(f.ctx, "", target, noon().Add(after))
			is(t, err, nil)
			if !ok {
				q.ID = ""
			}
			equal(t, "claimed", q.ID, want)
			return q
		}
		settle := func(q store.Queued, state store.DeliveryState) {
			q.State = state
			is(t, f.SettleDelivery(f.ctx, q), nil)
		}
		states := func() (all string) {
			for _, q := range must(f.Undelivered(f.ctx, store.Page{})) {
				all += q.ID + ":" + string(q.State) + " "
			}
			return all
		}
		claim("a", 0, "once")
		claim("a", store.Lease-1, "")
		stale := claim("a", store.Lease, "again")
		fresh := claim("a", 2*store.Lease, "again")
		settle(stale, store.Sent)
		equal(t, "after two senders died", states(), "once:held again:sending other:waiting ")
		settle(fresh, store.Failed)
		equal(t, "resent", must(f.ResendFailed(f.ctx)), 1)
		is(t, f.Dismiss(f.ctx, "ONCE"), nil)
		is(t, f.Resend(f.ctx, "once"), store.ErrNotFound)

		settle(claim("b", 365*day, "other"), store.Waiting)
		settle(claim("b", 0, "other"), store.Sent) // The clock has jumped back a year.
		equal(t, "at the end", states(), "again:waiting ")
	})
}
