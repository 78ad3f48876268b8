package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
)

const defaultData = "data"

var errNoDatabase = errors.New("there is no database")

type databaseFlags struct {
	configFlag
	Data string `default:"data" placeholder:"DIR" help:"The data folder. By default ./data."`
}

// database says which one the server would use. It reads no songs or builds, so a fault in those cannot stop a backup.
func (f databaseFlags) database(games minigames.List) (store.Options, error) {
	path, optional := content.Locate(f.Config)
	read := config.Load
	if optional && missing(path) {
		read = func(path string, options config.Options) (*config.Config, config.Faults, error) {
			return config.Parse(path, nil, options)
		}
	}
	loaded, _, err := read(path, config.Options{Games: games, Getenv: os.Getenv})
	if err != nil {
		return store.Options{}, listFaults(err)
	}
	calendar := store.Calendar{Zone: loaded.Server.TimeZone}
	return store.Options{URL: string(loaded.Storage.URL), Dir: f.Data, Calendar: calendar}, nil
}

// read opens the database for reading only, which works beside a running server, and closes it after use.
func (f databaseFlags) read(games minigames.List, use func(context.Context, *store.Store) error) error {
	options, err := f.database(games)
	if err != nil {
		return err
	}
	options.ReadOnly = true
	ctx := context.Background()
	db, err := store.Open(ctx, options)
	if errors.Is(err, store.ErrNotFound) && options.URL == "" {
		return fmt.Errorf("%w in %s; run this in the server's folder, or name its data folder with --data",
			errNoDatabase, f.Data)
	} else if err != nil {
		return err
	}
	defer db.Close()
	return use(ctx, db)
}
