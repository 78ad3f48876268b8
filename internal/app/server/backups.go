package server

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/backups"
	"github.com/contesthall/contesthall/internal/storage/store"
)

const (
	// firstBackupAfter lets those who were waiting for the server join first.
	firstBackupAfter = 10 * time.Minute
	// backupCheckEvery is the longest wait, so that a failure, a reload or a change of clock is soon followed.
	backupCheckEvery = time.Hour
)

func (s *Server) backupFolder(c *config.Config, create bool) backups.Folder {
	path := c.Storage.Backups.Folder
	if path == "" {
		path = backups.DefaultPath(s.options.Data, create)
	}
	return backups.Folder{Path: path, Data: s.options.Data, FreeSpace: s.options.FreeSpace, Log: s.log}
}

func (s *Server) backUpWhenDue(ctx context.Context) {
	for wait := firstBackupAfter; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		c, now := s.venue.Content().Config, time.Now()
		rules := c.Storage.Backups
		var err error
		if wait = backupCheckEvery; rules.Enabled {
			folder := s.backupFolder(c, true)
			if due := folder.Last(s.store, now).Add(rules.Every); due.After(now) {
				wait = min(wait, due.Sub(now))
			} else {
				err = folder.Add(ctx, s.store, rules.Keep, now)
			}
		}
		failed := err != nil && ctx.Err() == nil && !errors.Is(err, store.ErrLost)
		if failed {
			s.log.Error("the automatic backup failed, and will be tried again in an hour", "error", err)
		}
		s.venue.SetAlert("alert.backup", failed, lang.String("problem", fmt.Sprint(err)))
	}
}

// explainRefusal adds the ways on to the error for a database that is lost or damaged.
func (s *Server) explainRefusal(err error) error {
	lost := errors.Is(err, store.ErrLost)
	if !lost && !errors.Is(err, store.ErrCorrupt) {
		return err
	}
	first := "move " + filepath.Join(s.options.Data, store.FileName) + "* away if it is there"
	folder := s.backupFolder(s.started.Config, false)
	backup, where := "BACKUP", "There is no automatic backup in "+folder.Path
	if s.started.Config.Storage.URL != "" {
		first, where = "point storage.url at an empty database", "Check storage.url first"
	} else if all := folder.List(); len(all) > 0 {
		backup, where = folder.Newest(), fmt.Sprintf("Automatic backups in %s: %d", folder.Path, len(all))
	}
	err = fmt.Errorf("%w.\n%s.\nTo restore one, %s, and run: contesthall restore %s --data %s\n"+
		"To start with nothing, move the folder %s aside", err, where, first, backup, s.options.Data, s.options.Data)
	if stamp := filepath.Join(s.options.Data, store.StampName); lost && exists(stamp) {
		err = fmt.Errorf("%w.\nTo go on with an older or another database, delete %s", err, stamp)
	}
	return err
}

// warnOfOtherBackups is for a new database, which may be a mistake such as a disk that was not mounted.
func (s *Server) warnOfOtherBackups() {
	if newest := s.backupFolder(s.started.Config, false).Newest(); newest != "" {
		s.log.Warn("this is a new, empty database; if that is a mistake, stop before anyone joins and run "+
			"`contesthall restore`", "database", s.store.String(), "newest_backup", newest)
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
