package web

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/play/series"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/tournament"
)

// tournamentView is one tournament, with its table and its bracket.
type tournamentView struct {
	tournamentSummary
	// Standings are in order of registration until the start, and have no place.
	Standings []tournamentStanding `json:"standings"`
	Matches   []matchView          `json:"matches"`
	// askedRound is the round of a league that the page shows, or 0 for the one that is on.
	askedRound int
	names      names
}

type tournamentStanding struct {
	Player    store.Player `json:"player"`
	Seed      int          `json:"seeded"`
	Place     int          `json:"place"`
	Points    int          `json:"points"`
	Wins      int          `json:"wins"`
	Draws     int          `json:"draws"`
	Losses    int          `json:"losses"`
	Withdrawn bool         `json:"withdrawn"`
	Out       bool         `json:"out"`
	Prize     int64        `json:"prize"`
	// Hidden is the status of a run of theirs that is held or void. They then have no prize.
	Hidden store.RunStatus `json:"hidden,omitempty"`
}

// matchView names each public field, since a match also holds its seed.
type matchView struct {
	Number  int            `json:"number"`
	Round   int            `json:"round"`
	Bracket series.Bracket `json:"bracket"`
	State   series.State   `json:"state"`
	// Sides are the players who are known. Awaits are the undecided matches that the rest will come from.
	Sides  []matchSide     `json:"sides"`
	Awaits []series.Source `json:"awaits"`
	// Note is the end of the key of a message that explains the result, or empty.
	Note string `json:"-"`
	// from are the matches that its players come from.
	from []series.Source
}

type matchSide struct {
	Player store.Player `json:"player"`
	Won    bool         `json:"won"`
	Absent bool         `json:"absent"`
	// Total is out of 100 for a game. It is nil if none was reported, or if the run is Hidden.
	Total  *float64        `json:"total,omitempty"`
	Run    string          `json:"run,omitempty"`
	Hidden store.RunStatus `json:"hidden,omitempty"`
}

func (v tournamentView) heading(names) (title, tab string) { return v.Title, "tournaments" }

func (v tournamentView) preview(n names) (description, picture string) {
	parts := []string{
		n.tournamentKind(v.tournamentSummary), n.count(v.Players, "web.players"), n.t("web.tournament." + v.Status()),
	}
	if len(v.Winners) > 0 {
		parts[2] = n.t("web.won-by", "players", n.playerNames(v.Winners))
	}
	return strings.Join(parts, " · "), n.gamePicture(v.Game)
}

func (s *Site) tournament(r *http.Request) (view, error) {
	stored, err := s.options.Store.Tournament(r.Context(), strings.ToLower(r.PathValue("id")))
	if err != nil {
		return nil, orMissing(err, "web.tournament.missing")
	}
	summary, rules, err := s.summariseTournament(r.Context(), stored)
	if err != nil {
		return nil, err
	}
	v := tournamentView{summary, []tournamentStanding{}, []matchView{}, 0, s.names}
	v.askedRound, _ = strconv.Atoi(r.URL.Query().Get("round")) // Anything else shows the round that is on.
	if len(stored.Entrants) > 0 && stored.Entrants[0].Seed > 0 {
		played, err := replayTournament(stored, rules)
		if err == nil {
			err = s.addBracket(r.Context(), &v, stored, played)
			return v, err
		} else if stored.State != store.Cancelled { // A log that cannot be replayed is a reason to cancel.
			return nil, err
		}
	}
	for _, e := range stored.Entrants {
		v.Standings = append(v.Standings, tournamentStanding{Player: e.Player})
	}
	return v, nil
}

func replayTournament(stored store.Tournament, rules config.Tournament) (*series.Series, error) {
	facts := make([]series.Fact, len(stored.Facts))
	for i, encoded := range stored.Facts {
		if err := json.Unmarshal(encoded, &facts[i]); err != nil {
			return nil, fmt.Errorf("fact %d of the tournament %s: %w", i+1, stored.ID, err)
		}
	}
	return series.New(tournament.Setup(stored, rules), facts...)
}

func (s *Site) addBracket(ctx context.Context, v *tournamentView, t store.Tournament, played *series.Series) error {
	bySeed := map[string]store.Entrant{}
	for _, e := range t.Entrants {
		bySeed[strconv.Itoa(e.Seed)] = e
	}
	for _, line := range played.Standings() {
		e := bySeed[line.Entrant]
		v.Standings = append(v.Standings, tournamentStanding{
			Player: e.Player, Seed: e.Seed, Place: line.Place, Points: line.Points, Prize: e.Points,
			Wins: line.Wins, Draws: line.Draws, Losses: line.Losses, Withdrawn: line.Withdrawn, Out: line.Out,
		})
	}
	runs, ids := map[int]map[string]string{}, []string{}
	for _, fact := range played.Log() {
		runs[fact.Match], ids = fact.Runs, slices.AppendSeq(ids, maps.Values(fact.Runs))
	}
	hidden, err := s.options.Store.HiddenRuns(ctx, ids)
	for _, fact := range played.Log() {
		for seed, run := range fact.Runs {
			if hidden[run] == "" {
				continue
			}
			isTheirs := func(line tournamentStanding) bool { return strconv.Itoa(line.Seed) == seed }
			if at := slices.IndexFunc(v.Standings, isTheirs); at >= 0 && v.Standings[at].Hidden != store.VoidRun {
				v.Standings[at].Hidden, v.Standings[at].Prize = hidden[run], 0
			}
		}
	}
	matches := played.Matches()
	for _, m := range matches {
		if m.State == series.Skipped {
			continue
		}
		shown := matchView{
			Number: m.ID, Round: m.Round, Bracket: m.Bracket, State: m.State,
			Sides: []matchSide{}, Awaits: []series.Source{}, Note: matchNote(m), from: m.From,
		}
		sitsOut := m.State == series.Bye && v.Format == string(series.RoundRobin)
		for _, seed := range m.Players {
			side := matchSide{Player: bySeed[seed].Player, Won: seed == m.Winner && !sitsOut}
			side.Absent = m.State == series.Forfeit && !side.Won
			if total, scored := m.Scores[seed]; scored && m.State == series.Played {
				if side.Hidden = hidden[runs[m.ID][seed]]; side.Hidden == "" {
					side.Total = &total
				}
				if side.Hidden == "" && side.Player.ID != store.ErasedID() {
					side.Run = runs[m.ID][seed]
				}
			}
			shown.Sides = append(shown.Sides, side)
		}
		for _, from := range m.From {
			if state := matches[from.Match-1].State; state == series.Waiting || state == series.Ready {
				shown.Awaits = append(shown.Awaits, from)
			}
		}
		v.Matches = append(v.Matches, shown)
	}
	return err
}

func matchNote(m series.Match) string {
	switch {
	case m.State == series.Bye, m.State == series.Forfeit:
		return string(m.State)
	case m.State == series.Played && m.Winner == "":
		return "draw"
	case m.State == series.Played && m.Places[m.Players[0]] == m.Places[m.Players[1]]:
		return "by-seed"
	case m.State == series.Played && len(m.Scores) == 0:
		return "by-staff"
	case m.State == series.Played && m.Scores[m.Players[0]] == m.Scores[m.Players[1]]:
		return "tie-break"
	case m.State == series.Ready && m.Replay:
		return "again"
	}
	return ""
}
