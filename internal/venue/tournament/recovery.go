package tournament

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/series"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/room"
)

const (
	// pollSeconds is how often a shared database is asked for other servers' tournaments, and told that ours are alive.
	pollSeconds = 3
	// A server takes over from a host that has been silent for so long: one of the same name, or another.
	restartedAfter, abandonedAfter = 15 * time.Second, 2 * time.Minute
	// giveUpAfter is how long an interrupted tournament waits for its first player.
	giveUpAfter = 24 * time.Hour
)

// remote is a tournament that another server runs, or ran. It has no facts.
type remote struct {
	store.Tournament
	// heard is when its Beat last changed, or the database came back. It is this server's time, so clocks may differ.
	heard time.Time
	// wanted says that staff here have asked for it.
	wanted bool
}

func (r *remote) has(id uuid.UUID) bool {
	return slices.ContainsFunc(r.Entrants, func(e store.Entrant) bool { return e.Player.ID == id })
}

func (r *remote) where(language *lang.Language) text.Text {
	key := "tournament.elsewhere"
	switch {
	case time.Since(r.heard) > 3*pollSeconds*time.Second:
		key = "tournament.host-silent"
	case r.Host.Name == "":
		key = "tournament.elsewhere-unnamed"
	}
	return language.Say(key, lang.String("tournament", r.Name), lang.String("server", r.Host.Name))
}

// poll learns of other servers' tournaments, and takes up those that nobody runs.
func (m *Manager) poll() {
	var hosting bool
	m.locked(func() { hosting = len(m.active) > 0 })
	// Results in the spool come before anything is taken up, or their matches would be played again.
	settled := m.env.Storage.Status().PendingTournaments == 0
	stored, err := await(m.env, func(ctx context.Context, s *store.Store) ([]store.Tournament, error) {
		if hosting {
			if err := s.BeatTournaments(ctx, m.host()); err != nil {
				return nil, err
			}
		}
		return s.Tournaments(ctx, false, store.Page{Limit: store.MaxPage})
	})
	var abandoned []store.Tournament
	m.locked(func() {
		if err == nil {
			abandoned = m.follow(stored)
			return
		}
		for _, r := range m.elsewhere {
			r.heard = time.Now() // Its host could not be heard either.
		}
	})
	done := err == nil && (settled || m.env.Storage.Shared())
	for _, seen := range abandoned {
		done = settled && m.takeUp(seen) && done
	}
	m.locked(func() { m.loaded = m.loaded || done })
}

// follow takes in what the database says, and returns the tournaments that this server should take up.
func (m *Manager) follow(stored []store.Tournament) (abandoned []store.Tournament) {
	before, all := m.elsewhere, m.all()
	m.elsewhere = nil
	for _, now := range stored {
		if i := slices.IndexFunc(all, func(t *tournament) bool { return t.ID == now.ID }); i >= 0 {
			if now.Host.Process == m.process {
				continue
			}
			all[i].lose()
		}
		r := &remote{Tournament: now, heard: time.Now()}
		if i := slices.IndexFunc(before, func(was *remote) bool { return was.ID == now.ID }); i >= 0 {
			if before[i].Beat == now.Beat {
				r.heard, r.wanted = before[i].heard, before[i].wanted
			}
		}
		if m.elsewhere = append(m.elsewhere, r); m.shouldTakeUp(r) {
			abandoned = append(abandoned, now)
		}
	}
	return abandoned
}

// shouldTakeUp has a tournament go back to a server of its name, and otherwise follow its entrants.
func (m *Manager) shouldTakeUp(r *remote) bool {
	if !m.env.Storage.Shared() || r.Host.Process == m.process {
		return true
	}
	here := 0
	for _, e := range r.Entrants {
		if m.online(e) != nil {
			here++
		}
	}
	if sameName := r.Host.Name == m.host().Name; r.wanted || sameName && (r.Host.Name != "" || here > 0) {
		return time.Since(r.heard) >= restartedAfter
	}
	return (here > 0 || len(r.Entrants) == 0) && time.Since(r.heard) >= abandonedAfter
}

func (m *Manager) online(e store.Entrant) *room.Player { return m.directory.Find(e.Player.ID.String()) }

// takeUp reports false if it must be tried again.
func (m *Manager) takeUp(seen store.Tournament) bool {
	whole, err := await(m.env, func(ctx context.Context, s *store.Store) (store.Tournament, error) {
		return s.ClaimTournament(ctx, seen, m.host())
	})
	if err != nil {
		return errors.Is(err, store.ErrNotFound)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	t := &tournament{manager: m, Tournament: whole}
	m.elsewhere = slices.DeleteFunc(m.elsewhere, func(r *remote) bool { return r.ID == t.ID })
	m.active = append(m.active, t)
	if err := t.restore(); err != nil {
		m.env.Log.Error("a tournament cannot go on, and is cancelled", "tournament", t.Name, "id", t.ID, "error", err)
		t.Facts = nil
		t.cancel("tournament.cancelled")
		return true
	}
	m.env.Log.Info("tournament taken up", "tournament", t.Name, "id", t.ID, "facts", t.Stored)
	if len(t.Entrants) > 0 && (t.State == store.Playing || time.Until(t.Starts) < t.rules.ComeBack) {
		t.interrupted = time.Now()
	}
	t.proceed()
	return true
}

// restore rebuilds the rules and the bracket from what was stored.
func (t *tournament) restore() error {
	if err := json.Unmarshal(t.Rules, &t.rules); err != nil {
		return err
	}
	if game := t.rules.Game; game != "" && t.manager.env.Content().Games.Find(game) == nil {
		return fmt.Errorf("this server has no game %s", game)
	}
	if t.State != store.Playing {
		return nil
	}
	if err := t.newSeries(); err != nil {
		return err
	}
	for i, encoded := range t.Facts {
		var fact series.Fact
		err := json.Unmarshal(encoded, &fact)
		if err == nil {
			err = t.addFact(fact)
		}
		if err != nil {
			return fmt.Errorf("fact %d: %w", i+1, err)
		}
	}
	t.Stored, t.Facts = len(t.Facts), nil
	return nil
}

// awaitReturn holds an interrupted tournament until its players are back, or have had time to follow the first.
func (t *tournament) awaitReturn() {
	if t.interrupted.IsZero() {
		return
	}
	back, missing := 0, 0
	for _, e := range t.Entrants {
		if t.stillIn(e) && t.manager.online(e) != nil {
			back++
		} else if t.stillIn(e) {
			missing++
		}
	}
	switch {
	case missing == 0, back > 0 && !t.resumes.IsZero() && !time.Now().Before(t.resumes):
		t.interrupted = time.Time{}
		t.proceed()
		t.tellEntrants(func(p *room.Player) { p.Tell("tournament.resumed", t.title()) })
	case back == 0 && !t.Paused && time.Since(t.interrupted) > giveUpAfter:
		t.cancel("tournament.cancelled")
	case back == 0:
		t.resumes = time.Time{}
	case t.resumes.IsZero():
		t.resumes = time.Now().Add(t.rules.ComeBack)
		t.tellEntrants(func(p *room.Player) { p.Chat(t.next(p)) })
	}
}

// lose gives up a tournament that the database no longer lets this server change.
func (t *tournament) lose() {
	if m := t.manager; !t.dropped {
		m.env.Log.Warn("another server has taken a tournament over", "tournament", t.Name, "id", t.ID)
		t.tellEntrants(func(p *room.Player) { p.Tell("tournament.elsewhere-unnamed", t.title()) })
		m.drop(t)
	}
	t.manager.ended = slices.DeleteFunc(t.manager.ended, func(other *tournament) bool { return other == t })
}
