package cli

import (
	"context"

	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
)

type restoreCommand struct {
	databaseFlags
	File string `arg:"" help:"An automatic backup, or a file from the backup command."`
}

func (restoreCommand) Help() string {
	return "Nothing is ever overwritten: stop the server and move its database aside first, " +
		"or point storage.url at an empty database." +
		examples("restore backups/contesthall-2026-03-04-120000.db")
}

func (c restoreCommand) Run(s *streams, games minigames.List) error {
	into, err := c.database(games)
	if err != nil {
		return err
	}
	if err := store.Restore(context.Background(), c.File, into); err != nil {
		return err
	}
	where := c.Data
	if into.URL != "" {
		where = "PostgreSQL"
	}
	return s.answer(map[string]string{"from": c.File, "into": where}, func() {
		s.say("Restored %s into %s.", c.File, where)
	})
}
