package web

import (
	"bytes"
	"context"
	"errors"
	"image/png"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/contesthall/contesthall/internal/play/picture"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
)

const (
	stillWidth = 800
	gifWidth   = 480
	gifFrames  = 200

	maxCachedBytes    = 8 << 20
	maxCachedPictures = 128
	// defaultRetry is what a client is told to wait when nobody knows how long.
	defaultRetry = 30 * time.Second
)

type drawing func(context.Context, io.Writer, *picture.Painter, minigames.Replay, minigames.List) error

// drawStill shows the run just after the input three quarters of the way through, or else at GO.
func drawStill(
	_ context.Context, out io.Writer, painter *picture.Painter, replay minigames.Replay, games minigames.List,
) error {
	playback, err := replay.Play(games)
	if err != nil {
		return err
	}
	var moment minigames.Millis
	if len(replay.Inputs) > 0 {
		moment = replay.Inputs[len(replay.Inputs)*3/4].At + 100
	}
	var scene minigames.Scene
	playback.Advance(moment)
	playback.Run().Draw(moment, &scene)
	if err := playback.Run().Err(); err != nil {
		return err
	}
	return png.Encode(out, painter.Paint(&scene, stillWidth))
}

func drawGIF(
	ctx context.Context, out io.Writer, painter *picture.Painter, replay minigames.Replay, games minigames.List,
) error {
	return painter.Animate(ctx, out, replay, games, picture.Film{Width: gifWidth, MaxFrames: gifFrames})
}

func (s *Site) picture(contentType string, draw drawing) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		key := strings.ToLower(r.URL.Path)
		run, err := s.drawableRun(r.Context(), r.PathValue("id")) // It may have been voided since it was drawn.
		drawn := s.pictures.find(key)
		if _, refused := errors.AsType[refusal](err); drawn != nil && !refused {
			err = nil // It is shown even while the database is away.
		} else if err == nil {
			err = s.drawings.do(r.Context(), func(ctx context.Context) (err error) {
				drawn, err = s.drawOnce(ctx, key, run, draw)
				return err
			})
		}
		if err != nil {
			s.refusePlainly(w, r, err)
			return
		}
		w.Header().Set("Cache-Control", "public, max-age=86400")
		send(w, http.StatusOK, contentType, drawn)
	}
}

func (s *Site) drawableRun(ctx context.Context, id string) (run store.StoredRun, err error) {
	if !printable(id) {
		return run, notFound("web.no-run")
	}
	var state replayState
	err = s.queries.do(ctx, func(ctx context.Context) (err error) {
		run, state, err = s.findRun(ctx, id)
		return err
	})
	switch {
	case err != nil:
		return run, err
	case state == withheld && run.Kind == store.DailyRun:
		return run, refusal{Status: http.StatusForbidden, Reason: "web.replay-withheld-daily", retry: time.Hour}
	case state == withheld:
		return run, refusal{Status: http.StatusForbidden, Reason: "web.replay-withheld", retry: defaultRetry}
	case state == expired:
		return run, refusal{Status: http.StatusGone, Reason: "web.replay-expired"}
	case state == unavailable:
		return run, refusal{Status: http.StatusGone, Reason: "web.replay-unavailable"}
	}
	return run, nil
}

func (s *Site) drawOnce(ctx context.Context, key string, run store.StoredRun, draw drawing) ([]byte, error) {
	if drawn := s.pictures.find(key); drawn != nil {
		return drawn, nil // The request ahead of this one drew it.
	}
	if s.options.Meter.Strained() {
		return nil, busy(defaultRetry)
	}
	painter, err := picture.NewPainter(s.names.language())
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	replay, err := minigames.DecodeReplay(run.Replay, run.Material)
	if err == nil {
		err = draw(ctx, &out, painter, replay, s.options.Content().Games)
	}
	if err != nil && ctx.Err() != nil {
		return nil, busy(defaultRetry)
	} else if err != nil {
		s.options.Log.Warn("a replay cannot be drawn", "run", run.ID, "error", err)
		return nil, refusal{Status: http.StatusInternalServerError, Reason: "web.cannot-draw"}
	}
	drawn := bytes.Clone(out.Bytes())
	s.pictures.keep(key, drawn)
	return drawn, nil
}

// pictureCache keeps the pictures that were asked for most recently.
type pictureCache struct {
	mu sync.Mutex
	// kept has the latest last.
	kept []keptPicture
	size int
}

type keptPicture struct {
	key     string
	content []byte
}

func (c *pictureCache) find(key string) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	at := slices.IndexFunc(c.kept, func(p keptPicture) bool { return p.key == key })
	if at < 0 {
		return nil
	}
	found := c.kept[at]
	c.kept = append(slices.Delete(c.kept, at, at+1), found)
	return found.content
}

func (c *pictureCache) keep(key string, content []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.kept, c.size = append(c.kept, keptPicture{key, content}), c.size+len(content)
	for c.size > maxCachedBytes || len(c.kept) > maxCachedPictures {
		c.size -= len(c.kept[0].content)
		c.kept = slices.Delete(c.kept, 0, 1)
	}
}
