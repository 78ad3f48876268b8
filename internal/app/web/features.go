package web

import (
	"context"
	"net/http"

	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/daily"
)

// features says which of those that the config can switch off are on. Staff can open a tournament with any config.
type features struct{ songs, daily, duels, cups, seasons bool }

func (s *Site) features() features {
	snapshot := s.options.Content()
	config, songGame := snapshot.Config, snapshot.SongGame()
	return features{
		songs: config.Games.Enabled && songGame != nil && config.Games.ByID[songGame.ID].Enabled,
		daily: daily.IsOn(config), duels: config.Games.Enabled, cups: snapshot.HasCups(),
		seasons: config.Seasons.Enabled,
	}
}

// has reports whether a kind of [store.Source] has pages.
func (f features) has(kind string) bool {
	return (kind != string(store.Duel) || f.duels) && (kind != string(store.Cup) || f.cups)
}

// source is zero unless the run was part of something that has a page.
func (s *Site) source(ctx context.Context, run store.RunSummary) (store.Source, error) {
	source, err := s.options.Store.RunSource(ctx, run)
	if !s.features().has(source.Kind) {
		return store.Source{}, err
	}
	return source, err
}

// routeFeatures adds the pages that exist only while their feature is on.
func (s *Site) routeFeatures(both func(path, template string, load loader)) {
	while := func(on func(features) bool) func(path, template string, load loader) {
		return func(path, template string, load loader) {
			both(path, template, func(r *http.Request) (view, error) {
				if !on(s.features()) {
					return nil, notFound("web.switched-off")
				}
				return load(r)
			})
		}
	}
	songs, seasons := while(func(f features) bool { return f.songs }), while(func(f features) bool { return f.seasons })
	duels, cups := while(func(f features) bool { return f.duels }), while(func(f features) bool { return f.cups })
	while(func(f features) bool { return f.daily })("/daily", "daily", s.daily)
	songs("/songs", "songs", s.songs)
	songs("/songs/{song...}", "song", s.song)
	seasons("/seasons", "seasons", s.seasons)
	seasons("/seasons/{number}", "season", s.season)
	duels("/duels", "duels", s.duels)
	duels("/duels/{id}", "series", s.oneSeries(store.Duel))
	duels("/top/ratings", "top", s.top("ratings", s.options.Store.RatingsIn))
	cups("/cups", "cups", s.cups)
	cups("/cups/{id}", "series", s.oneSeries(store.Cup))
}
