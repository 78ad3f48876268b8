package cli

import (
	"context"

	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
)

type migrateCommand struct {
	databaseFlags
	To string `placeholder:"URL" longhelp:"migrateTo"`
}

func (migrateCommand) Help() string {
	return "Stop the server first. The PostgreSQL database must be empty, and the data folder keeps its copy." +
		examples("migrate", "migrate --to postgres://contesthall@localhost/contesthall")
}

func (c migrateCommand) Run(s *streams, games minigames.List) error {
	url := c.To
	if url == "" {
		configured, err := c.database(games)
		if err != nil {
			return err
		}
		url = configured.URL
	}
	if url == "" {
		return usagef("there is no PostgreSQL database to copy into; set storage.url in the config, or give --to")
	}
	if err := store.Move(context.Background(), c.Data, store.Options{URL: url}); err != nil {
		return err
	}
	return s.answer(map[string]string{"from": c.Data, "into": "PostgreSQL"}, func() {
		s.say("Copied the database in %s into PostgreSQL. The server uses it while storage.url names it.", c.Data)
	})
}
