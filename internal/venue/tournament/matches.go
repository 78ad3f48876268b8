package tournament

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/series"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/internal/venue/runner"
)

// gameGap is a player's rest between two games.
const gameGap = 3 * time.Second

func (t *tournament) newRunner() *runner.Runner {
	m, entrants := t.manager, map[string]contest.Entrant{}
	for _, e := range t.Entrants {
		entrants[seedOf(e)] = contest.Entrant{ID: e.Player.ID.String(), Name: e.Player.Name}
		if e.Player.ID == store.ErasedID() { // There may be several.
			entrants[seedOf(e)] = contest.Entrant{ID: uuid.NewString(), Name: e.Player.Name}
		}
	}
	copied, _ := series.New(t.series.Setup(), t.series.Log()...) // This log has been accepted already.
	gap := gameGap
	if t.rules.Game == "" {
		gap = t.contest().Hall.Rules.Times.Results
	}
	return runner.New(m.env, m.directory, runner.Options{
		Series: copied, Entrants: entrants, Kind: "tournament", Gap: gap,
		Title: func(*lang.Language) text.Text { return text.Styled(t.rules.DisplayName) },
		Request: func(series.Match) directory.MatchRequest {
			return directory.MatchRequest{Contest: t.contest(), GameOnly: t.rules.Game != ""}
		},
		Save: func(fact series.Fact, stored func()) {
			m.locked(func() {
				if err := t.record(fact, stored); err != nil && !t.dropped {
					m.env.Log.Error("a tournament's result was refused", "tournament", t.Name, "error", err)
					t.halt()
				}
			})
		},
		Failed: func() { m.locked(t.halt) },
	})
}

// halt pauses a tournament whose runner cannot go on. Resuming it starts another from the log.
func (t *tournament) halt() {
	if t.dropped || t.runner == nil {
		return
	}
	t.runner.Stop(nil)
	t.runner = nil
	t.setPaused(true)
	t.manager.env.Log.Error("a tournament is paused after a fault; use /tournament resume", "tournament", t.Name)
	t.tellEntrants(func(p *room.Player) { p.Chat(t.next(p)) })
}

// contest is what a match would be played under now. It needs no lock. If a reload has removed the hall or the
// category, the first is used.
func (t *tournament) contest() directory.Contest {
	snapshot := t.manager.env.Content()
	hall := cmp.Or(snapshot.Config.Hall(t.rules.Hall), &snapshot.Config.Halls[0])
	wanted, ok := directory.ContestChoice{Hall: hall.ID, Category: t.rules.Category}.In(snapshot)
	if t.rules.Game != "" {
		wanted = directory.GameContest(snapshot, hall, t.rules.Game)
	} else if !ok {
		wanted = directory.Contest{Content: snapshot, Hall: hall, Category: hall.Categories[0]}
	}
	rules := wanted.Hall.Rules
	rules.MinContestants, rules.Bots, rules.Times.Registration = 2, contest.BotRules{}, t.rules.NoShow
	wanted.Rank = t.rules.Rank
	return wanted.WithRules(rules)
}

// apply adds a fact that no match gave. Done may be called with or without the lock.
func (t *tournament) apply(fact series.Fact, done func(error)) {
	if t.runner != nil {
		t.runner.Apply(fact, done)
	} else if err := t.record(fact, func() { done(nil) }); err != nil {
		done(err)
	}
}

// record is the one way by which a fact enters the log. Its players hear of it only once it would survive a crash.
func (t *tournament) record(fact series.Fact, stored func()) error {
	if t.dropped {
		return runner.ErrStopped
	}
	encoded, err := json.Marshal(fact)
	if err == nil {
		err = t.addFact(fact)
	}
	if err != nil {
		return err
	}
	change, match := t.header(), t.match(fact.Match)
	change.Facts, t.Stored = []json.RawMessage{encoded}, t.Stored+1
	var players []store.Entrant
	for _, seed := range match.Players {
		players = append(players, *t.seeded(seed))
	}
	t.save(change, func() {
		for _, e := range players {
			t.manager.tell(t.manager.online(e), func(p *room.Player) { t.tellResult(p, match) })
		}
		stored()
	})
	t.proceed()
	t.withdrawAbsent(match)
	return nil
}

func (t *tournament) match(id int) series.Match {
	match, _ := t.series.Match(id)
	return match
}

// withdrawAbsent takes out whoever has now missed two matches in a row, so that no more opponents wait for them.
func (t *tournament) withdrawAbsent(match series.Match) {
	for _, seed := range match.Players {
		if places := t.places[seed]; len(places) >= 2 && slices.Max(places[len(places)-2:]) == 0 {
			if e := *t.seeded(seed); t.stillIn(e) {
				t.withdraw(e, func(error) {})
			}
		}
	}
}

// addFact applies a fact to the series and to places.
func (t *tournament) addFact(fact series.Fact) error {
	if _, err := t.series.Apply(fact); err != nil {
		return err
	}
	for seed, place := range fact.Places {
		t.places[seed] = append(t.places[seed], place)
	}
	return nil
}
