package runner

import (
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/series"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// retryAfter is how long a match that failed, or that an admin cancelled, waits to be played again.
const retryAfter = 10 * time.Second

// Live is a match of the series that has been opened.
type Live struct {
	Match series.Match
	Room  *room.Room

	match directory.Match
	// ended says that its result is on the way to the series. Its players rest until rested.
	ended  bool
	rested time.Time
}

func (l *Live) cancel() {
	if l.match != nil {
		l.Room.Post(l.match.Cancel)
	}
}

// Live lists the matches that are open, by id. It is for a task.
func (r *Runner) Live() (all []Live) {
	for _, id := range slices.Sorted(maps.Keys(r.live)) {
		if !r.live[id].ended {
			all = append(all, *r.live[id])
		}
	}
	return all
}

// current is an open match as the series has it now, which may be without some who have withdrawn. It is false if the
// series no longer wants it played.
func (r *Runner) current(live *Live) (series.Match, bool) {
	now, _ := r.options.Series.Match(live.Match.ID)
	return now, now.State == series.Ready && now.Seed == live.Match.Seed && live.hasAll(now.Players)
}

func (l *Live) hasAll(entrants []string) bool {
	return !slices.ContainsFunc(entrants, func(id string) bool { return !slices.Contains(l.Match.Players, id) })
}

func (r *Runner) openReady() {
	for _, match := range r.options.Series.Ready() {
		resting := func(id string) bool { return r.last[id] != nil && time.Now().Before(r.last[id].rested) }
		if r.live[match.ID] == nil && !slices.ContainsFunc(match.Players, resting) {
			r.open(match)
		}
	}
}

func (r *Runner) open(match series.Match) {
	request, live := r.options.Request(match), &Live{Match: match}
	rules := request.Hall.Rules
	rules.MinContestants, rules.MaxContestants = min(rules.MinContestants, len(match.Players)), len(match.Players)
	rules.Bots.FillEmptySlots = false
	request.Contest, request.Series, request.Public = request.WithRules(rules), r.shown, false
	for _, id := range match.Players {
		request.Entrants = append(request.Entrants, r.options.Entrants[id])
	}
	if request.Admits == nil {
		request.Admits = admitWatchers
	}
	decided, undecided := request.Decided, request.Undecided
	request.Decided = func(result directory.MatchResult) {
		played := game{result.Contest.State().Game, result.Contest.Standings(), maps.Clone(result.RunIDs)}
		if decided != nil {
			decided(result)
		}
		r.Do(func() { r.decide(live, played) })
	}
	request.Undecided = func(end directory.MatchEnd) {
		if undecided != nil {
			undecided(end)
		}
		r.Do(func() { r.forfeit(live, end) })
	}
	r.live[match.ID] = live
	// A duel or a cup is then called off, and a tournament tries again.
	told := r.full
	if r.full = r.env.Storage.Status().Full; r.full {
		if !told {
			r.Tell(func(p *room.Player) { p.Tell("store.full") })
		}
		request.Undecided(directory.MatchEnd{})
		return
	}
	opened, err := r.directory.OpenMatch(request)
	if err != nil {
		r.env.Log.Warn("a match could not open", "kind", r.options.Kind, "error", err)
		request.Undecided(directory.MatchEnd{})
		return
	}
	live.match, live.Room = opened, opened.Room()
	if before := r.last[match.Players[0]]; before != nil && before.match != nil && before.hasAll(match.Players) {
		before.Room.Post(func() { r.bringSpectators(before.Room, live.Room, request.Entrants) })
	}
}

func admitWatchers(p *room.Player, purpose room.Purpose) (text.Text, bool) {
	if purpose == room.Watch && !p.Can(room.WatchContests) {
		return p.SayLacks("contest spectate", room.WatchContests), false
	}
	return nil, true
}

// bringSpectators takes those who watched the same players on to their next match. It is for the old room.
func (r *Runner) bringSpectators(from, to *room.Room, entrants []contest.Entrant) {
	for _, p := range from.Players() {
		if !p.Moving() && !slices.ContainsFunc(entrants, func(e contest.Entrant) bool { return e.ID == p.ID }) {
			r.directory.WatchRoom(p, to)
		}
	}
}

func (r *Runner) decide(live *Live, played game) {
	if !r.end(live, r.options.Gap) {
		return
	}
	r.games = append(r.games, played)
	r.report(live, played.runIDs, func(id string) (int, float64) {
		standing := played.standing(id)
		return standing.Place, standing.Total
	})
}

// forfeit gives a match to those who came, or has it played again if nobody is to blame.
func (r *Runner) forfeit(live *Live, end directory.MatchEnd) {
	if end.Ending == "" || end.Ending == contest.Cancelled || len(end.Absent) == 0 {
		if r.end(live, retryAfter) {
			delete(r.live, live.Match.ID)
		}
	} else if r.end(live, 0) {
		r.report(live, nil, func(id string) (int, float64) {
			if slices.Contains(end.Absent, id) {
				return 0, 0
			}
			return 1, 0
		})
	}
}

// end rests the players of a match. It reports false if the match no longer counts.
func (r *Runner) end(live *Live, rest time.Duration) bool {
	if r.live[live.Match.ID] != live || r.directory.Closed() {
		return false
	}
	live.ended, live.rested = true, time.Now().Add(rest)
	for _, id := range live.Match.Players {
		r.last[id] = live
	}
	time.AfterFunc(rest, r.Start)
	return true
}

// report adds a match's result, given each contestant's run, place and score by their id in the contest.
func (r *Runner) report(live *Live, runIDs map[string]string, result func(id string) (place int, score float64)) {
	r.add(pendingFact{fact: func() (series.Fact, bool) {
		match, ready := r.current(live)
		fact := series.Fact{Match: match.ID, Places: map[string]int{}, Scores: map[string]float64{}}
		fact.Runs = map[string]string{}
		for _, id := range match.Players {
			entrant := r.options.Entrants[id].ID
			if fact.Places[id], fact.Scores[id] = result(entrant); runIDs[entrant] != "" {
				fact.Runs[id] = runIDs[entrant]
			}
		}
		return fact, ready && r.live[match.ID] == live
	}, done: func(err error) {
		if err != nil && !errors.Is(err, ErrStopped) {
			r.env.Log.Error("a match's result was refused", "kind", r.options.Kind, "error", err)
		}
		if r.live[live.Match.ID] == live {
			delete(r.live, live.Match.ID)
		}
	}})
}

// game is a match that was decided.
type game struct {
	id        string
	standings []contest.Standing
	runIDs    map[string]string
}

// standing is zero for someone who did not come.
func (g game) standing(id string) contest.Standing {
	if i := slices.IndexFunc(g.standings, func(s contest.Standing) bool { return s.ID == id }); i >= 0 {
		return g.standings[i]
	}
	return contest.Standing{}
}
