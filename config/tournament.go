package config

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/input/yamlread"
)

const maxTournamentEntrants = 64

// Tournament is one that staff or a schedule can open. The database keeps a copy, as JSON, of each that is opened.
type Tournament struct {
	ID          string // lower case, with dashes
	DisplayName string // with & colour codes
	Format      string // single, double, round-robin or swiss
	// Rounds is for Swiss only. With 0, the number of entrants decides.
	Rounds int
	// Game is played in every match. If it is empty, each match is a contest of the Category and Rank.
	Game string
	// Hall is where the matches are played.
	Hall, Category           string
	Rank                     contest.Rank
	MinEntrants, MaxEntrants int
	Seeding                  string // rating or lot
	// Registration runs from the opening to the start. NoShow is how long a match waits for a player, and ComeBack how
	// long the tournament waits for its players after a restart.
	Registration, NoShow, ComeBack time.Duration
	// Points are paid by place, first place first.
	Points  []int
	Rewards []Reward
}

// Tournament returns the one with this id, in any case and with _ or -; or nil.
func (c *Config) Tournament(id string) *Tournament {
	matches := func(t Tournament) bool { return suggest.Fold(t.ID) == suggest.Fold(id) }
	if i := slices.IndexFunc(c.Tournaments, matches); i >= 0 {
		return &c.Tournaments[i]
	}
	return nil
}

// DefaultTournament is one with this id and no key set.
func (c *Config) DefaultTournament(id string) Tournament {
	t := defaultTournament(id)
	t.Hall, t.Category = c.Halls[0].ID, c.Halls[0].Categories[0].ID
	return t
}

func defaultTournament(id string) Tournament {
	return Tournament{
		ID: id, DisplayName: title(id), Format: "single", MinEntrants: 2, MaxEntrants: maxTournamentEntrants,
		Seeding: "rating", Registration: 5 * time.Minute, NoShow: time.Minute, ComeBack: 3 * time.Minute,
		Points: []int{100, 60, 30},
	}
}

func (l *loader) tournaments(field *[]Tournament) value {
	return named(field, "TOURNAMENT", defaultTournament, func(t Tournament) string { return t.ID }, l.tournament)
}

func (l *loader) tournament(t *Tournament) value {
	points := func(field *int) value { return whole(field, 0, maxPoints) }
	return l.ifValid(section(
		declare("display-name", displayName(&t.DisplayName), nameHelp),
		declare("format", choice(&t.Format, "single", "double", "round-robin", "swiss"),
			"single and double are knockouts."),
		declare("rounds", whole(&t.Rounds, 0, maxTournamentEntrants-1), "For swiss. 0 is enough to find one winner."),
		declare("game", l.game(&t.Game).shownAs(nullIfEmpty(&t.Game)), "Without it, each match is a contest for two."),
		declare("hall", categoryID(&t.Hall).allowing("halls"), "By default, the first."),
		declare("category", categoryID(&t.Category), "By default, the hall's first."),
		declare("rank", rank(&t.Rank), "Entrants need no ribbon."),
		declare("entrants", section(
			declare("min", whole(&t.MinEntrants, 2, maxTournamentEntrants), "With fewer, it is called off."),
			declare("max", whole(&t.MaxEntrants, 2, maxTournamentEntrants), "The most who can register."),
		), "With fewer than min, it is called off."),
		declare("seeding", choice(&t.Seeding, "rating", "lot"), "By duel rating, or at random."),
		declare("registration", duration(&t.Registration, time.Second, 7*yamlread.Day), "From opening to start."),
		declare("no-show", duration(&t.NoShow, time.Second, time.Hour), "A match's wait for a player."),
		declare("come-back", duration(&t.ComeBack, time.Second, time.Hour),
			"The wait for the rest after a restart, once one is back."),
		declare("points", words(l, &t.Points, maxTournamentEntrants, points), "By place."),
		declare("rewards", l.placeRewards(&t.Rewards, maxTournamentEntrants, "tournament", "place", "game"),
			"Sent for a final place."),
	), func(n *yamlread.Node) {
		if t.MinEntrants > t.MaxEntrants {
			n.Get("entrants").Errorf("min is %d, which is more than max, %d; lower min or raise max",
				t.MinEntrants, t.MaxEntrants)
		}
		if t.Rounds > 0 && t.Format != "swiss" {
			n.Get("rounds").Warnf("only swiss has a set number of rounds; remove this key")
		}
		if t.Game != "" && t.Category != "" {
			n.Get("category").Warnf("a tournament of one game has no category; remove this key or game")
		}
		l.placeTournament(t, n)
	})
}

func nullIfEmpty(field *string) func() any {
	return func() any {
		if *field == "" {
			return nil
		}
		return *field
	}
}

func (v value) allowing(allowed string) value {
	v.allowed = allowed
	return v
}

// placeTournament checks the hall and the category, and fills in their defaults.
func (l *loader) placeTournament(t *Tournament, n *yamlread.Node) {
	halls := l.config.Halls
	if len(halls) == 0 {
		halls = []Hall{l.defaultHall("main")}
	}
	var ids []string
	for _, hall := range halls {
		ids = append(ids, hall.ID)
	}
	oneOf := func(key, given string, known []string) string {
		id := spelling(cmp.Or(given, known[0]), known)
		if !slices.Contains(known, id) {
			n.Get(key).Errorf("there is no such %s here%s; use one of: %s",
				key, yamlread.DidYouMean(id, known), strings.Join(known, ", "))
		}
		return id
	}
	t.Hall = oneOf("hall", t.Hall, ids)
	if i := slices.Index(ids, t.Hall); i >= 0 && len(halls[i].Categories) > 0 {
		t.Category = oneOf("category", t.Category, categoryIDs(halls[i].Categories))
	}
}

// placeRewards are those of final standings. Their commands have these placeholders besides the usual ones.
func (l *loader) placeRewards(field *[]Reward, lastPlace int, placeholders ...string) value {
	return list(l, field, maxEntries, (*yamlread.Node).Items, func(r *Reward) value {
		return l.reward(r, slices.Concat([]string{"player", "uuid"}, placeholders, []string{"points", "id"}),
			declare("places", words(l, &r.Places, lastPlace, func(place *int) value {
				return whole(place, 1, lastPlace)
			}), "The places that earn it. With none, all do."))
	})
}
