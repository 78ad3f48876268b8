package web

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/directory"
)

const (
	// latestCount is how many of the latest results a page shows beside its own subject.
	latestCount = 6
	// mostNames is how many of the players online are named.
	mostNames     = 24
	featuredGames = 4
)

type homeView struct {
	directory.VenueStatus
	// Address is empty unless the config gives it.
	Address    string       `json:"address"`
	Versions   versionRange `json:"versions"`
	InviteOnly bool         `json:"invite_only"`
	// Online names the first of the players, in alphabetical order.
	Online []string `json:"online"`
	records
	Featured []gameView `json:"-"`
}

type versionRange struct {
	Oldest string `json:"oldest"`
	Newest string `json:"newest"`
}

// records are what the front page has from the database.
type records struct {
	Recent []store.Contest `json:"recent"`
	Daily  dailyNotice     `json:"daily,omitzero"`
	Season store.Season    `json:"season,omitzero"`
}

// dailyNotice names each public field, since a challenge also holds its seed.
type dailyNotice struct {
	Game string    `json:"game"`
	Song string    `json:"song"`
	Ends time.Time `json:"ends"`
}

func (homeView) heading(n names) (title, tab string) { return n.site(), "live" }

func (v homeView) preview(n names) (description, picture string) {
	if v.Address != "" {
		description = n.t("web.join-preview", "address", v.Address, "oldest", v.Versions.Oldest,
			"newest", v.Versions.Newest)
	}
	if len(v.Featured) > 0 {
		picture = v.Featured[0].Picture
	}
	return description, picture
}

// Unnamed counts the players who are not in Online.
func (v homeView) Unnamed() int { return v.Players - len(v.Online) }

// AllClosed is true when there are halls and none takes entries.
func (v homeView) AllClosed() bool {
	return len(v.Halls) > 0 && !slices.ContainsFunc(v.Halls, func(h directory.HallStatus) bool { return !h.Closed })
}

// home shows the halls even while the database is down.
func (s *Site) home(*http.Request) (view, error) {
	snapshot, venue := s.options.Content(), s.venue.get(s.options.Live)
	v := homeView{
		VenueStatus: venue, Versions: s.versions, records: s.records.get(s.readRecords),
		// Without a port, a client also follows the host's SRV record.
		Address:    strings.TrimSuffix(snapshot.Config.Server.Address, ":25565"),
		InviteOnly: snapshot.Config.Server.AllowList.Enabled,
		Online:     append([]string{}, venue.Names[:min(len(venue.Names), mostNames)]...),
	}
	for _, view := range []config.View{config.ArenaView, config.BoardView} {
		for _, game := range snapshot.Games {
			if _, played := playedAs(snapshot, game); played == view && len(v.Featured) < featuredGames &&
				accessTo(snapshot.Config, game.ID) == openToAll {
				v.Featured = append(v.Featured, s.describe(game, nil))
			}
		}
	}
	return v, nil
}

// readBriefly is for what a page can do without, if the database is slow or away.
func (s *Site) readBriefly(read func(context.Context)) {
	ctx, cancel := context.WithTimeout(context.Background(), s.queries.limit/6)
	defer cancel()
	if !s.options.Writes().Away {
		read(ctx)
	}
}

func (s *Site) readRecords() records {
	found, on := records{Recent: []store.Contest{}}, s.features()
	s.readBriefly(func(ctx context.Context) {
		if contests, err := s.publicContests(ctx, uuid.Nil, store.Page{Limit: latestCount}); err == nil {
			found.Recent = contests
		}
		if on.seasons {
			found.Season, _ = s.options.Store.SeasonAt(ctx, time.Now())
		}
		if on.daily {
			found.Daily = s.todaysChallenge(ctx)
		}
	})
	return found
}

// todaysChallenge is zero if there is none that can be played here.
func (s *Site) todaysChallenge(ctx context.Context) dailyNotice {
	db := s.options.Store
	today := db.Calendar().DayOf(time.Now())
	dailies, err := db.Dailies(ctx, today, today)
	if err == nil && len(dailies) == 0 && s.options.DrawDaily(ctx, db) == nil {
		dailies, _ = db.Dailies(ctx, today, today)
	}
	for _, d := range dailies {
		if accessTo(s.options.Content().Config, d.Game) == openToAll {
			return dailyNotice{d.Game, d.Song, d.Ends.UTC()}
		}
	}
	return dailyNotice{}
}
