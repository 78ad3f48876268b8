package web

import (
	"bytes"
	"context"
	"errors"
	"image/png"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/content/lru"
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
		drawn := s.pictures.Get(key)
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
			drawn, err = s.drawOnce(r.Context(), s.pictures, key, paint)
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
	if drawn = cache.Get(key); drawn != nil {
		return drawn, nil
	}
	err = s.drawings.do(ctx, func(ctx context.Context) error {
		if drawn = cache.Get(key); drawn != nil {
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
		cache.Put(key, drawn, len(drawn))
		return nil
	})
	return drawn, err
}

type pictureCache = lru.Cache[string, []byte]

func newPictureCache() *pictureCache {
	return lru.New[string, []byte](maxCachedPictures, maxCachedBytes)
}
