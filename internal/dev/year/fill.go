// Package year makes a database that holds a year's results, and measures every question asked of it.
package year

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"time"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

//go:embed fill.sql
var fillSQL string

// fill makes a SQLite database in a new folder, with this many runs in the year up to now.
func fill(ctx context.Context, folder store.Options, runs int, now time.Time) error {
	s, err := store.Open(ctx, folder)
	if err != nil {
		return err
	}
	script := fmt.Sprintf("CREATE TABLE size AS SELECT %d AS runs, %d AS now;", runs, now.UnixMilli())
	for _, game := range all.Games() {
		setup, _, unprepared := music.NewLibrary("").Prepare(game, minigames.Setup{Band: minigames.DefaultBand})
		key, unknown := game.Board(setup)
		err = errors.Join(err, unprepared, unknown)
		script += fmt.Sprintf("INSERT INTO boards VALUES ('%s', '%s', '', 0);", key, game.ID)
	}
	return errors.Join(err, s.Close(), storetest.Exec(folder, script+fillSQL))
}
