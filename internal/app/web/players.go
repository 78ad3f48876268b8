package web

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// playerView names each public field, so that nothing added to a profile is shown by accident.
type playerView struct {
	store.Player
	Partner         string              `json:"partner"`
	Balance         int64               `json:"balance"`
	ContestsEntered int                 `json:"contests_entered"`
	ContestsWon     int                 `json:"contests_won"`
	Ribbons         []store.Ribbon      `json:"ribbons"`
	Achievements    []store.Achievement `json:"achievements"`
	Bests           []bestView          `json:"bests"`
	Contests        []store.Contest     `json:"contests"`
	Runs            []runSummary        `json:"runs"`
	// Medals are the highest in each game, best first.
	Medals    []medalView `json:"medals"`
	Companion partnerView `json:"companion"`
	// Rating is 0 until they have had a duel.
	Rating int          `json:"rating"`
	Series []seriesView `json:"series"`
	// MedalCounts is empty if medals are off.
	MedalCounts []medalCount `json:"-"`
}

type bestView struct {
	Board string `json:"board"`
	Game  string `json:"game"`
	Label string `json:"label"`
	Plays int    `json:"plays"`
	rankedRuns
	store.Best
}

func (v playerView) heading(names) (title, tab string) { return v.Name, "" }

func (v playerView) preview(n names) (description, picture string) {
	parts := []string{n.count(v.ContestsWon, "web.wins"), n.count(v.ContestsEntered, "web.contests")}
	if len(v.Medals) > 0 {
		parts = append(parts, n.t("web.profile.medal-count", "count", len(v.Medals)))
	}
	if len(v.Bests) > 0 {
		picture = n.gamePicture(v.Bests[0].Game)
	}
	return strings.Join(parts, " · "), picture
}

// Earned reports whether the player has an achievement.
func (v playerView) Earned(a store.Achievement) bool { return slices.Contains(v.Achievements, a) }

// RibbonRows has every rank of each category on offer or won in. A ribbon not won has a count of 0.
func (v playerView) RibbonRows(offered []string) [][]store.Ribbon {
	counts := map[store.Ribbon]int{}
	for _, ribbon := range v.Ribbons {
		counts[store.Ribbon{Category: ribbon.Category, Rank: ribbon.Rank}] = ribbon.Count
		if !slices.Contains(offered, ribbon.Category) {
			offered = append(offered, ribbon.Category)
		}
	}
	rows := make([][]store.Ribbon, len(offered))
	for i, category := range offered {
		for rank := contest.Normal; rank <= contest.Master; rank++ {
			ribbon := store.Ribbon{Category: category, Rank: rank.String()}
			ribbon.Count = counts[ribbon]
			rows[i] = append(rows[i], ribbon)
		}
	}
	return rows
}

func (s *Site) findPlayer(r *http.Request) (store.Player, error) {
	player, err := s.options.Store.Find(r.Context(), r.PathValue("player"))
	return player, orMissing(err, "web.profile.missing")
}

func (s *Site) player(r *http.Request) (view, error) {
	found, err := s.findPlayer(r)
	if err != nil {
		return nil, err
	}
	p, err := s.options.Store.Profile(r.Context(), found.ID, time.Now())
	if err != nil {
		return nil, err
	}
	latest := store.Page{Limit: latestCount}
	contests, err := s.publicContests(r.Context(), found.ID, latest)
	if err != nil {
		return nil, err
	}
	runs, err := s.options.Store.PublicRuns(r.Context(), found.ID, latest)
	if err != nil {
		return nil, err
	}
	v := playerView{
		Player: p.Player, Partner: p.Partner, Balance: p.Balance,
		ContestsEntered: p.ContestsEntered, ContestsWon: p.ContestsWon,
		Ribbons: append([]store.Ribbon{}, p.Ribbons...), Achievements: append([]store.Achievement{}, p.Achievements...),
		Bests: []bestView{}, Contests: contests, Runs: summaries(runs), Companion: s.partner(&p),
	}
	for key, board := range p.Boards {
		if board.Best.RunID != "" {
			ranked := s.rankedRuns(board.Game, key, board.Label)
			v.Bests = append(v.Bests, bestView{key, board.Game, board.Label, board.Plays, ranked, board.Best})
		}
	}
	slices.SortFunc(v.Bests, func(a, b bestView) int { return cmp.Or(b.Plays-a.Plays, cmp.Compare(a.Board, b.Board)) })
	v.Medals, v.MedalCounts = s.medals(&p)
	v.Series, v.Rating, err = s.seriesOf(r.Context(), p.ID)
	return v, err
}
