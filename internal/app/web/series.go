package web

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// seriesView is a finished duel or cup.
type seriesView struct {
	ID   string           `json:"id"`
	Kind store.SeriesKind `json:"kind"`
	// Name is the id of a duel's game, or of a cup.
	Name      string           `json:"name"`
	Title     string           `json:"title"`
	Rated     bool             `json:"rated"`
	Finished  time.Time        `json:"finished"`
	Standings []seriesStanding `json:"standings"`
}

type seriesStanding struct {
	store.SeriesStanding
	// Hidden is the status of a run of theirs that is held or void. They then have no points or games.
	Hidden store.RunStatus `json:"hidden,omitempty"`
}

func (v seriesView) heading(names) (title, tab string) { return v.Title, string(v.Kind) + "s" }

func (v seriesView) preview(n names) (description, picture string) {
	var lines []string
	for _, line := range v.Standings {
		if line.Hidden == "" {
			lines = append(lines,
				n.t("web.preview.place", "place", line.Place, "player", n.playerName(line.Player)))
		}
	}
	if v.Kind == store.Duel {
		picture = n.gamePicture(v.Name)
	}
	return strings.Join(lines, " · "), picture
}

// Winners are those in first place, unless their result is hidden.
func (v seriesView) Winners() (winners []store.Player) {
	for _, line := range v.Standings {
		if line.Place == 1 && line.Hidden == "" {
			winners = append(winners, line.Player)
		}
	}
	return winners
}

// Players are all who took part.
func (v seriesView) Players() (players []store.Player) {
	for _, line := range v.Standings {
		players = append(players, line.Player)
	}
	return players
}

// publicSeries completes stored duels or cups, and hides the results that have a held or void run.
func (s *Site) publicSeries(ctx context.Context, stored ...store.Series) ([]seriesView, error) {
	var runs []string
	for _, series := range stored {
		for _, line := range series.Standings {
			for _, game := range line.Games {
				runs = append(runs, game.RunID)
			}
		}
	}
	hidden, err := s.options.Store.HiddenRuns(ctx, runs)
	all := make([]seriesView, len(stored))
	for i, c := range stored {
		all[i] = seriesView{c.ID, c.Kind, c.Name, s.names.seriesTitle(c), c.Rated, c.Finished, nil}
		for _, line := range c.Standings {
			shown := seriesStanding{SeriesStanding: line}
			for _, game := range line.Games {
				if status := hidden[game.RunID]; status != "" && shown.Hidden != store.VoidRun {
					shown = seriesStanding{store.SeriesStanding{Player: line.Player, Place: line.Place}, status}
				}
			}
			shown.Games = append([]store.SeriesGame{}, shown.Games...)
			all[i].Standings = append(all[i].Standings, shown)
		}
	}
	return all, err
}

func (n names) seriesTitle(series store.Series) string {
	if series.Kind == store.Duel {
		return n.t("web.duels.of", "game", n.game(series.Name))
	} else if cup := n.snapshot().Config.Cup(series.Name); cup != nil {
		return text.Styled(cup.DisplayName).String()
	}
	return series.Name
}

func (s *Site) oneSeries(kind store.SeriesKind) loader {
	return func(r *http.Request) (view, error) {
		stored, err := s.options.Store.SeriesByID(r.Context(), kind, r.PathValue("id"))
		if err != nil {
			return nil, orMissing(err, "web."+string(kind)+"s.missing")
		}
		shown, err := s.publicSeries(r.Context(), stored)
		return shown[0], err
	}
}

func (s *Site) seriesPage(r *http.Request, kind store.SeriesKind) ([]seriesView, paging, error) {
	return readPage(r, func(page store.Page) ([]seriesView, error) {
		stored, err := s.options.Store.SeriesOfKind(r.Context(), kind, page)
		if err != nil {
			return nil, err
		}
		return s.publicSeries(r.Context(), stored...)
	})
}

type duelsView struct {
	// Ratings are the best few.
	Ratings []store.Total `json:"ratings"`
	Duels   []seriesView  `json:"duels"`
	paging
}

func (duelsView) heading(n names) (title, tab string) { return n.t("web.tab-duels"), "duels" }

func (duelsView) preview(n names) (description, picture string) { return n.t("web.duels.lead"), "" }

func (s *Site) duels(r *http.Request) (_ view, err error) {
	var v duelsView
	if v.Ratings, err = s.options.Store.TopRatings(r.Context(), store.Page{Limit: latestCount}); err != nil {
		return nil, err
	}
	v.Duels, v.paging, err = s.seriesPage(r, store.Duel)
	return v, err
}

type cupsView struct {
	Offered []offeredCup `json:"offered"`
	Cups    []seriesView `json:"cups"`
	paging
}

type offeredCup struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// Games is how many of the Pool are played.
	Games int      `json:"games"`
	Pool  []string `json:"pool"`
}

func (cupsView) heading(n names) (title, tab string) { return n.t("web.tab-cups"), "cups" }

func (cupsView) preview(n names) (description, picture string) { return n.t("web.cups.lead"), "" }

func (s *Site) cups(r *http.Request) (_ view, err error) {
	var v cupsView
	for _, cup := range s.options.Content().Config.Cups {
		if cup.Enabled {
			title := text.Styled(cup.DisplayName).String()
			v.Offered = append(v.Offered, offeredCup{cup.ID, title, cup.Games, cup.Pool})
		}
	}
	v.Cups, v.paging, err = s.seriesPage(r, store.Cup)
	return v, err
}
