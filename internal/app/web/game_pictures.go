package web

import (
	"context"
	"fmt"
	"hash/crc32"
	"image/png"
	"io"
	"net/http"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/play/picture"
	"github.com/contesthall/contesthall/minigames"
)

const gamePictureWidth = 640

// pictureVersion differs whenever a game's picture would.
func pictureVersion(snapshot *content.Snapshot, game *minigames.Definition) string {
	setup, view := playedAs(snapshot, game)
	shown := fmt.Append(nil, game.Rules, setup.Band, setup.Settings, view, snapshot.Config.Server.Language)
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(shown))
}

// gamePicture shows how a game is played now. It needs no database.
func (s *Site) gamePicture(w http.ResponseWriter, r *http.Request) {
	snapshot := s.options.Content()
	game := snapshot.Games.Find(r.PathValue("game"))
	if game == nil {
		s.refusePlainly(w, r, notFound("web.no-game"))
		return
	}
	drawn, err := s.drawOnce(r.Context(), s.gamePictures, game.ID+" "+pictureVersion(snapshot, game),
		func(_ context.Context, out io.Writer, painter *picture.Painter) error {
			setup, view := playedAs(snapshot, game)
			setup.Seed = 1
			prepared, err := content.Prepare(s.options.Library, game, setup)
			if err != nil {
				return err
			}
			painted, err := painter.PaintGame(game, prepared.Setup, view == config.ArenaView, gamePictureWidth)
			if err != nil {
				return err
			}
			return png.Encode(out, painted)
		})
	if err != nil {
		s.refusePlainly(w, r, err)
		return
	}
	w.Header().Set("Cache-Control", "public, max-age=86400")
	send(w, http.StatusOK, "image/png", drawn)
}
