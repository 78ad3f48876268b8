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
			paint := func(ctx context.Context, out io.Writer, painter *picture.Painter) error {
				replay, err := s.replayOf(run)
				if err != nil {
					return err
				}
				return draw(ctx, out, painter, replay, s.options.Content().Games)
			}
			drawn, err = s.drawOnce(r.Context(), &s.pictures, key, paint)
		}
		if err != nil {
			s.refusePlainly(w, r, err)
			return
		}
		w.Header().Set("Cache-Control", "public, max-age=300") // Briefly, since staff may void the run.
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
	if err != nil || state == ready {
		return run, err
	}
	refused := refusal{Status: http.StatusGone, Reason: state.why(run.Kind)}
	if state == withheld {
		refused.Status, refused.retry = http.StatusForbidden, defaultRetry
	}
	return run, refused
}

// drawOnce gives the picture that a cache has under a key, painting it first if need be.
func (s *Site) drawOnce(
	ctx context.Context, cache *pictureCache, key string,
	paint func(context.Context, io.Writer, *picture.Painter) error,
) (drawn []byte, err error) {
	if drawn = cache.find(key); drawn != nil {
		return drawn, nil
	}
	err = s.drawings.do(ctx, func(ctx context.Context) error {
		if drawn = cache.find(key); drawn != nil {
			return nil // The request ahead of this one drew it.
		} else if s.options.Meter.Strained() {
			return busy(defaultRetry)
		}
		painter, err := picture.NewPainter(s.names.language())
		if err != nil {
			return err
		}
		var out bytes.Buffer
		if err = paint(ctx, &out, painter); err != nil && ctx.Err() != nil {
			return busy(defaultRetry)
		} else if err != nil {
			s.options.Log.Warn("a picture cannot be drawn", "picture", key, "error", err)
			return refusal{Status: http.StatusInternalServerError, Reason: "web.cannot-draw"}
		}
		drawn = bytes.Clone(out.Bytes())
		cache.keep(key, drawn)
		return nil
	})
	return drawn, err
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
