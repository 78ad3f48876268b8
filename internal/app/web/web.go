// Package web serves the read-only page, the same data as JSON, and /metrics and /healthz.
//
// Nothing is parsed or started before [New]. Every query and drawing goes through a limiter that bounds
// its share of the processor, so visitors cannot slow a contest.
package web

import (
	"context"
	"errors"
	"html/template"
	"log/slog"
	"net"
	"net/http"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/tick"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/medals"
)

const (
	maxConnections = 256
	maxHeaderBytes = 16 << 10
	readTimeout    = 5 * time.Second
	writeTimeout   = 30 * time.Second
	idleTimeout    = 15 * time.Second

	contentPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; font-src 'self'; " +
		"connect-src 'self'; form-action 'self'; base-uri 'self'; frame-ancestors 'none'"
)

// Options are what the page reads. The functions are called from many goroutines.
type Options struct {
	Store  *store.Store
	Writes func() queue.Status
	Live   func() directory.VenueStatus
	Meter  *tick.Meter
	// Content gives the games and the names now in force.
	Content func() *content.Snapshot
	Library *music.Library
	// DrawDaily stores today's challenge if there is none yet.
	DrawDaily func(context.Context, *store.Store) error
	Log       *slog.Logger
}

// Site is the page's handler.
type Site struct {
	options    Options
	names      names
	routes     *http.ServeMux
	templates  *template.Template
	assets     map[string]asset
	versions   versionRange
	medalTable *medals.Table

	queries, drawings, scrapes *limiter
	pictures, gamePictures     *pictureCache
	icons                      icons
	venue                      cached[directory.VenueStatus]
	records                    cached[records]
	sameLabelled               cached[[]store.Board]
	database                   cached[databaseState]
	shared                     cached[*sync.Map]
}

// New parses the templates, and starts nothing.
func New(options Options) (*Site, error) {
	s := &Site{
		options: options, names: names{options.Content}, routes: http.NewServeMux(),
		pictures: newPictureCache(), gamePictures: newPictureCache(),
		queries: newLimiter(limits{
			atOnce: 2, waiting: 64, limit: 3 * time.Second, share: 0.1, burst: 2 * time.Second,
		}),
		drawings: newLimiter(limits{
			atOnce: 1, waiting: 32, limit: 5 * time.Second, share: 0.1, burst: 3 * time.Second,
		}),
		scrapes: newLimiter(limits{
			atOnce: 1, waiting: 4, limit: 3 * time.Second, share: 0.02, burst: 3 * time.Second,
		}),
	}
	s.versions.Oldest, s.versions.Newest = protocol.NewVersions().Range()
	s.medalTable = medals.NewTable(options.Content().Games)
	var err error
	if s.assets, err = loadAssets(); err != nil {
		return nil, err
	}
	if s.templates, err = s.parseTemplates(); err != nil {
		return nil, err
	}
	s.route()
	return s, nil
}

// route lists every address. All but /assets are promised in docs/run/web.md.
func (s *Site) route() {
	both := func(path, template string, load loader) {
		s.routes.Handle("GET "+path, s.page(template, load))
		s.routes.Handle("GET /api"+path, s.data(load))
	}
	s.routes.Handle("GET /{$}", s.page("home", s.home))
	s.routes.Handle("GET /api/live", s.data(s.home))
	both("/guide", "guide", s.guide)
	both("/games", "games", s.games)
	both("/games/{game}", "board", s.board)
	both("/top/wins", "top", s.top("wins", s.options.Store.WinnersIn))
	both("/top/points", "top", s.top("points", s.options.Store.PointsIn))
	both("/tournaments", "tournaments", s.tournaments)
	s.routes.Handle("GET /tournaments/{id}", s.sharedPage("tournament", s.tournament))
	s.routes.Handle("GET /api/tournaments/{id}", s.data(s.tournament))
	s.routeFeatures(both)
	both("/contests", "contests", s.contests)
	both("/contests/{id}", "contest", s.contest)
	both("/players/{player}", "player", s.player)
	both("/players/{player}/contests", "contests", s.contests)
	both("/players/{player}/runs", "runs", s.runs)
	both("/runs/{id}", "run", s.run)
	s.routes.Handle("GET /players", s.page("search", s.searchOrShow))
	s.routes.Handle("GET /api/players", s.data(s.search))
	s.routes.HandleFunc("GET /games/{game}/picture.png", s.gamePicture)
	s.routes.Handle("GET /runs/{id}/still.png", s.picture("image/png", drawStill))
	s.routes.Handle("GET /runs/{id}/replay.gif", s.picture("image/gif", drawGIF))
	s.routes.Handle("GET /metrics", s.metrics())
	s.routes.HandleFunc("GET /api/lateness", s.lateness)
	s.routes.HandleFunc("GET /healthz", s.health)
	s.routes.HandleFunc("GET /robots.txt", s.asset)
	s.routes.HandleFunc("GET /assets/{name}", s.asset)
	s.routes.HandleFunc("GET /assets/icons/{item}", s.icon)
	s.routes.Handle("GET /top", redirect("top/wins"))
	s.routes.Handle("GET /api/top", redirect("top/wins"))
	s.routes.Handle("GET /api", redirect("api/live"))
	s.routes.Handle("GET /api/", s.data(noSuchPage))
	s.routes.Handle("GET /", s.page("", noSuchPage))
}

func noSuchPage(*http.Request) (view, error) { return nil, notFound("web.no-page") }

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", "no-cache")
	if asked := r.URL.EscapedPath(); strings.HasSuffix(asked, "/") && path.Clean(asked) != "/" {
		redirect("../"+path.Base(asked))(w, r)
		return
	}
	s.routes.ServeHTTP(w, r)
}

// Serve answers on the listener until stop is called. Stop returns once every connection has ended.
func (s *Site) Serve(listener net.Listener) (stop func()) {
	var open atomic.Int64
	ended := make(chan struct{}, 1)
	server := &http.Server{
		Handler: s, ErrorLog: slog.NewLogLogger(s.options.Log.Handler(), slog.LevelWarn),
		MaxHeaderBytes: maxHeaderBytes, ReadTimeout: readTimeout, WriteTimeout: writeTimeout, IdleTimeout: idleTimeout,
		ConnState: func(conn net.Conn, state http.ConnState) {
			if state == http.StateNew && open.Add(1) > maxConnections {
				conn.Close()
			} else if state == http.StateClosed && open.Add(-1) == 0 {
				select {
				case ended <- struct{}{}:
				default:
				}
			}
		},
	}
	served := make(chan struct{})
	go func() {
		defer close(served)
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			s.options.Log.Error("the web page has stopped", "error", err)
		}
	}()
	return func() {
		server.Close()
		<-served
		for open.Load() > 0 {
			<-ended
		}
	}
}
