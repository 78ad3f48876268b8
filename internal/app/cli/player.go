package cli

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue"
	"github.com/contesthall/contesthall/minigames"
)

type playerCommand struct {
	Export playerExportCommand `cmd:"" help:"Print all that is stored about a player, as JSON."`
	Erase  playerEraseCommand  `cmd:"" help:"Remove a player from the database, for good."`
}

// findPlayer also finds someone of whom only a ban is left.
func findPlayer(ctx context.Context, db *store.Store, nameOrUUID string) (store.Player, error) {
	player, err := db.FindOrSanctioned(ctx, nameOrUUID)
	if errors.Is(err, store.ErrNotFound) {
		return player, fmt.Errorf("there is no player %q in %s; give their latest name, or their UUID", nameOrUUID, db)
	}
	return player, err
}

type playerExportCommand struct {
	databaseFlags
	Player string `arg:"" help:"A name or a UUID."`
}

func (playerExportCommand) Help() string {
	return "It works while the server runs." + examples("player export Steve > steve.json")
}

func (c playerExportCommand) Run(s *streams, games minigames.List) error {
	return c.read(games, func(ctx context.Context, db *store.Store) error {
		player, err := findPlayer(ctx, db, c.Player)
		if err != nil {
			return err
		}
		defer s.buffer()()
		fmt.Fprint(s, "{\n  \"player\": ")
		if err := s.printJSON(player, "  "); err != nil {
			return err
		}
		before := ",\n  \"tables\": {\n"
		if err := db.Export(ctx, player, func(table string, rows iter.Seq[store.Record]) {
			fmt.Fprint(s, before)
			printJSONList(s, "    ", table, rows)
			before = ",\n"
		}); err != nil {
			return err
		}
		fmt.Fprint(s, "\n  }\n}\n")
		return nil
	})
}

type playerEraseCommand struct {
	databaseFlags
	Player string `arg:"" help:"A name or a UUID."`
	Yes    bool   `help:"Do it. Without this, it only says who would be erased."`
}

func (playerEraseCommand) Help() string {
	return "It works while the server runs, but kick the player first. A ban in force is kept, and so are backups." +
		examples("player erase Steve --yes")
}

func (c playerEraseCommand) Run(s *streams, games minigames.List) error {
	var player store.Player
	if err := c.read(games, func(ctx context.Context, db *store.Store) (err error) {
		player, err = findPlayer(ctx, db, c.Player)
		return err
	}); err != nil {
		return err
	}
	if !c.Yes {
		return usagef("nothing was erased; add --yes to erase %s (%s), which cannot be undone", player.Name, player.ID)
	}
	options, err := c.database(games)
	if err != nil {
		return err
	}
	options.BesideServer = true
	db, err := store.Open(context.Background(), options)
	if err != nil {
		return err
	}
	defer db.Close()
	erased, err := db.Erase(context.Background(), player, venue.CommandSubject(), time.Now())
	if err != nil {
		return err
	}
	return s.answer(erased, func() { describeErased(s, erased) })
}

func describeErased(s *streams, erased store.Erased) {
	s.say("Erased %s (%s).", erased.Player.Name, erased.Player.ID)
	rows := [][]string{{"  TABLE", "ROWS"}}
	for _, table := range slices.Sorted(maps.Keys(erased.Rows)) {
		if n := erased.Rows[table]; n > 0 {
			rows = append(rows, []string{"  " + table, strconv.FormatInt(n, 10)})
		}
	}
	if len(rows) > 1 {
		s.table(rows)
	}
	if erased.Banned {
		s.say("Their ban is kept. To end it, use /pardon %s, and then erase them again.", erased.Player.ID)
	}
	s.say("Backups and log files still have their data.")
}
