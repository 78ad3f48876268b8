package cli

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
)

type backupCommand struct {
	databaseFlags
	File   string `arg:"" optional:"" longhelp:"backupFile"`
	Output string `short:"o" hidden:""`
}

func (backupCommand) Help() string {
	return "The copy is one SQLite file, from either kind of database, and is checked before it appears. " +
		"No file is replaced." +
		examples("backup", "backup before-upgrade.db")
}

func (c backupCommand) Run(s *streams, games minigames.List) error {
	if c.File != "" && c.Output != "" {
		return usagef("name one file, not both %s and %s", c.File, c.Output)
	}
	path, dated := c.File+c.Output, time.Now().Format("contesthall-2006-01-02-150405.db")
	if path == "" {
		path = filepath.Join("backups", dated)
	} else if existing, err := os.Stat(path); err == nil && existing.IsDir() || os.IsPathSeparator(path[len(path)-1]) {
		path = filepath.Join(path, dated)
	}
	backup := func(ctx context.Context, db *store.Store) error { return db.Backup(ctx, path) }
	if err := c.read(games, backup); err != nil {
		return err
	}
	return s.wrote(path)
}
