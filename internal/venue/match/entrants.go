package match

import (
	"slices"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// callEvery is how often a match calls the entrants who have not come.
const callEvery = time.Second

func isPerson(entrant contest.Entrant) bool { return !entrant.IsBot() }

// expectEntrants starts the clock of a match with a fixed list, since nobody may come, and enters its bots.
func (m *Match) expectEntrants() error {
	if len(m.request.Entrants) > 0 {
		m.opened = m.room.Opens()
	}
	if m.request.Series != nil {
		m.table = m.request.Series.Table()
	}
	for _, entrant := range m.request.Entrants {
		if entrant.IsBot() {
			if err := m.contest.Enter(0, entrant); err != nil {
				return err
			}
		}
	}
	return nil
}

// awaited lists the entrants who may still come.
func (m *Match) awaited() []contest.Entrant {
	if m.phase() != contest.Registration {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(m.request.Entrants), func(entrant contest.Entrant) bool {
		_, entered := m.contest.Contestant(entrant.ID)
		return entered || m.gaveUp[entrant.ID]
	})
}

// callEntrants fetches those who are awaited, unless they are competing elsewhere. It tells those once.
func (m *Match) callEntrants(now time.Time) {
	if now.Sub(m.called) < callEvery {
		return
	}
	m.called = now
	for _, entrant := range m.awaited() {
		p := m.directory.Find(entrant.ID)
		if p == nil {
			continue
		}
		warned, left := m.warned[p.ID], int((m.contest.State().Deadline - m.Now()).Seconds())
		m.warned[p.ID] = true
		p.PostInRoom(func() {
			switch {
			case p.Room() == m.room && m.IsContestant(p):
			case !p.Competing(), m.follows(Of(p)) && !p.Moving():
				m.directory.Call(p, m.room)
			case !warned && !p.Moving():
				p.Chat(p.Say("series.waiting", lang.Int("seconds", left)), p.Button("/leave", "button.leave"))
			}
		})
	}
}

// follows reports whether another match, which may be nil, is of the same series and has ended. It is for that match's
// goroutine.
func (m *Match) follows(other *Match) bool {
	return other != nil && other.concluded && m.request.Series != nil && other.request.Series == m.request.Series
}

// giveUp stops calling a contestant who has asked to leave, and tells their series.
func (m *Match) giveUp(p *room.Player) {
	if m.failed || !m.Competing(p) || m.gaveUp[p.ID] {
		return
	}
	if m.gaveUp[p.ID] = true; m.request.Series != nil {
		m.request.Series.GaveUp(p.ID)
	}
}

// absent lists the entrants who are to blame for a match that is over with no result. Those whose time to come had
// not run out are not.
func (m *Match) absent(over contest.PhaseBegan) (ids []string) {
	timeUp := over.At >= m.request.Hall.Rules.Times.Registration
	for _, entrant := range m.request.Entrants {
		own, entered := m.contest.Contestant(entrant.ID)
		if m.gaveUp[entrant.ID] || entered && own.Presence == contest.Gone || !entered && timeUp {
			ids = append(ids, entrant.ID)
		}
	}
	return ids
}

func (m *Match) concludeUndecided(end directory.MatchEnd) {
	concluded := m.concluded
	if m.concluded = true; !concluded && m.request.Undecided != nil {
		m.request.Undecided(end)
	}
}
