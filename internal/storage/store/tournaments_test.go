package store_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/storage/rewards"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue"
)

func openTournament(players ...store.Player) store.Tournament {
	t := store.Tournament{
		ID: "t1", Name: "weekly", Rules: json.RawMessage(`{"Format":"single"}`), Seed: 1<<32 - 1,
		State: store.Playing, Starts: noon(), Host: store.Host{Process: "first", Name: "games"},
		Facts: []json.RawMessage{json.RawMessage(`{"match":1}`)},
	}
	for i, p := range players {
		t.Entrants = append(t.Entrants, store.Entrant{Line: i, Player: p, NetworkName: p.Name, Seed: i + 1})
	}
	return t
}

// finished places the entrants in their order, with 100 and 50 points, and a webhook for each.
func finished(t store.Tournament) *store.Tournament {
	t.State, t.Ended, t.Facts = store.Finished, noon(), nil
	for i := range t.Entrants {
		t.Entrants[i].Place, t.Entrants[i].Points = i+1, int64(100/(i+1))
	}
	rules := []rewards.Rule{{Actions: []rewards.Action{{Kind: rewards.Webhook, Target: "hook"}}}}
	t.Deliveries = rewards.ForTournament(rules, rewards.TournamentResult{ID: t.ID, Placed: t.Entrants})
	return &t
}

func (f *fixture) refuses(t *store.Tournament) {
	f.t.Helper()
	is(f.t, must(f.Apply(f.ctx, store.Change{ID: store.NewID(), At: f.now, Tournament: t}))[0].Err, store.ErrInvalid)
}

func TestATournamentIsReadBackWholeAndPaidOnce(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f, want := open(t, o), openTournament(ada(), bo(), zed())
		f.apply(store.Change{Tournament: &want})
		want.Entrants = want.Entrants[:2]
		next := want
		next.Facts, next.Stored = []json.RawMessage{json.RawMessage(`{"match":2}`)}, 1
		f.apply(store.Change{Tournament: &next})
		want.Facts = append(want.Facts, next.Facts...)
		equal(t, "the tournament", must(f.Tournament(f.ctx, "t1")), want)

		equal(t, "Bo's prize", f.apply(store.Change{Tournament: finished(want)}).For(bo().ID).Points, 50)
		f.refuses(finished(want))
		equal(t, "Ada's balance", f.profile(ada()).Balance, 100)
		equal(t, "rewards", len(must(f.Undelivered(f.ctx, store.Page{}))), 2)
		equal(t, "not ended", len(must(f.Tournaments(f.ctx, false, store.Page{}))), 0)
		equal(t, "Bo's place", must(f.Tournaments(f.ctx, true, store.Page{}))[0].Entrants[1].Place, 2)
	})
}

func TestOnlyOneServerRunsATournament(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f, old, second := open(t, o), openTournament(ada(), bo()), store.Host{Process: "second"}
		f.apply(store.Change{Tournament: &old})
		is(t, f.BeatTournaments(f.ctx, old.Host), nil)
		_, err := f.ClaimTournament(f.ctx, old, second)
		is(t, err, store.ErrNotFound)

		seen := must(f.Tournaments(f.ctx, false, store.Page{}))[0]
		taken := must(f.ClaimTournament(f.ctx, seen, second))
		equal(t, "facts", taken.Facts, old.Facts)
		_, err = f.ClaimTournament(f.ctx, seen, store.Host{Process: "third"})
		is(t, err, store.ErrNotFound)
		f.refuses(finished(old))
		equal(t, "Ada's balance", f.apply(store.Change{Tournament: finished(taken)}).For(ada().ID).Balance, 100)
	})
}

func TestAnEntrantWhoIsErasedMidwayStaysErased(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f, running := open(t, o), openTournament(zed(), bo())
		f.visit(zed())
		f.apply(store.Change{Tournament: &running})
		must(f.Erase(f.ctx, zed(), venue.CommandSubject(), f.now))
		f.apply(store.Change{Tournament: finished(running)})
		equal(t, "tables with a trace", tablesWith(t, o, zed()), nil)
		sent := must(f.Undelivered(f.ctx, store.Page{}))
		if len(sent) != 1 || !strings.Contains(sent[0].Body, store.ErasedName) {
			t.Errorf("only Bo's reward should be sent: %+v", sent)
		}
	})
}
