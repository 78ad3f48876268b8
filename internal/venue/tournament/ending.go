package tournament

import (
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/series"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/rewards"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
)

func (t *tournament) end(state store.TournamentState) {
	m := t.manager
	t.State, t.Ended, t.Paused = state, time.Now(), false
	m.drop(t)
	m.ended = append(m.ended[max(0, len(m.ended)+1-keptEnded):], t)
	m.env.Log.Info("tournament "+string(state), "tournament", t.Name, "id", t.ID)
}

// cancel ends the tournament with no prizes. Key is the message for its entrants.
func (t *tournament) cancel(key string) {
	t.end(store.Cancelled)
	t.save(t.header(), nil)
	t.tellEntrants(func(p *room.Player) { p.Tell(key, t.title(), lang.Int("count", t.rules.MinEntrants)) })
}

// finish stores the places, the points and the rewards in one change, which the store takes only once.
func (t *tournament) finish() {
	t.end(store.Finished)
	result := rewards.TournamentResult{
		ID: t.ID, Tournament: t.rules.ID, Title: text.Styled(t.rules.DisplayName).String(), Game: t.rules.Game,
	}
	for _, standing := range t.series.Standings() {
		e := t.seeded(standing.Entrant)
		if e.Place = standing.Place; t.earns(standing) {
			if e.Place <= len(t.rules.Points) {
				e.Points = int64(t.rules.Points[e.Place-1])
			}
			result.Placed = append(result.Placed, *e)
		}
	}
	change := t.withEntrants()
	change.Deliveries = rewards.ForTournament(progress.RewardRules(t.rules.Rewards, false), result)
	t.manager.tellEveryone(func(p *room.Player) { t.announceEnd(p, result.Placed) })
	var listeners []queue.Done
	for _, e := range result.Placed {
		if p := t.manager.online(e); p != nil && e.Points > 0 {
			listeners = append(listeners, progress.TellCredit(p))
		}
	}
	t.manager.env.Storage.SaveTournament(change, func(stored queue.Result) {
		for _, listener := range listeners {
			listener(stored)
		}
	})
}

// earns is false for someone who withdrew, or who came to none of the matches that called them.
func (t *tournament) earns(standing series.Standing) bool {
	places := t.places[standing.Entrant]
	return !standing.Withdrawn && (len(places) == 0 || slices.Max(places) > 0)
}
