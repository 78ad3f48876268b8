//go:build unix

package server_test

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/app/server"
	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames/all"
)

const rootIsAdmin = "server.admins: [Root]\n"

func TestADataFolderDeletedInPlayLosesNothing(t *testing.T) {
	servertest.Run(t, 767, rootIsAdmin, func(r *servertest.Rig) {
		r.ExpectErrors = true
		r.Start()
		root := r.Join("Root")
		r.Console("hall close main")
		r.Console("points give Root 5")
		r.Must(os.RemoveAll(r.Options.Data))
		contains(r.T, r.Console("points give Root 20"), "will be stored when it is back")
		root.Hears("The database has been deleted or replaced")
		r.Must(os.RemoveAll(r.Options.Data)) // Now with the spool in it.
		r.Pass(6 * time.Second)
		killed := filepath.Join(filepath.Dir(r.Options.Data), "killed")
		r.Must(os.CopyFS(killed, os.DirFS(r.Options.Data)))
		r.Stop()

		r.Options.Data = killed
		_, err := server.Start(r.Options)
		advice := regexp.MustCompile(`(?s)contesthall.db: it is missing.*contesthall restore (\S+)`)
		backup := advice.FindStringSubmatch(err.Error())
		if backup == nil {
			r.T.Fatal(err)
		}
		r.Must(store.Restore(r.T.Context(), backup[1], store.Options{Dir: killed}))
		r.Start()
		root = r.Join("Root")
		contains(r.T, root.Do("/points")+root.Do("/contest join main"), "You have 25 ", "closed")
		r.Stop()

		r.Must(os.RemoveAll(killed))
		r.Start()
		contains(r.T, r.Log(), "this is a new, empty database", backup[1])
	})
}

func TestNothingBeginsThatAFullDiskCouldNotKeep(t *testing.T) {
	const tournament = "tournaments.weekly: {game: timing, registration: 1s}"
	servertest.Run(t, 767, rootIsAdmin+tournament, func(r *servertest.Rig) {
		var free atomic.Int64
		free.Store(1 << 30)
		r.ExpectErrors, r.Options.FreeSpace = true, func(string) int64 { return free.Load() }
		r.Start()
		root, ada := r.Join("Root"), r.Join("Ada")
		r.Console("points give Ada 10000")
		free.Store(100 << 20)
		root.Hears("has 100 MiB left")
		free.Store(1 << 20)
		root.Hears("no room for results")
		const paused = "games and the shop are paused"
		commands := []string{"/play merge", "/daily play", "/contest join main", "/cup", "/duel bot timing"}
		for _, command := range commands {
			r.Pass(time.Second)
			contains(r.T, command+ada.Do(command), paused)
		}
		ada.Command("shop")
		r.Pass(time.Second)
		ada.Choose("Shop:", "Party Cake")
		r.Pass(time.Second)
		ada.Choose("Buy Party Cake?", "Yes, buy it")
		contains(r.T, ada.Do("/points"), "You have 10000 ")

		r.Console("tournament create weekly")
		root.Command("tournament join")
		ada.Command("tournament join")
		r.Pass(15 * time.Second)
		if told := strings.Count(ada.Transcript(), paused); told != 7 || strings.Contains(ada.Transcript(), "disk") {
			r.T.Errorf("Ada was refused %d times, not 7:\n%s", told, ada.Transcript())
		}
		free.Store(1 << 30)
		ada.Hears("against Root")
	})
}

func TestBackupsAreMadeUnaskedAndAFailureReachesAdmins(t *testing.T) {
	servertest.Run(t, 767, rootIsAdmin+"storage.backups: {every: 1h, keep: 1}", func(r *servertest.Rig) {
		r.ExpectErrors = true
		r.Start()
		r.Join("Root").Quit()
		r.Pass(71 * time.Minute)
		made, _ := filepath.Glob(filepath.Join(r.Options.Data, "../backups/*"))
		if len(made) != 1 || !strings.HasSuffix(made[0], "-2000-01-01-011000.db") {
			r.T.Errorf("got %v", made)
		}
		r.Write("halls.yml", rootIsAdmin+"storage.backups.folder: halls.yml/backups")
		r.Console("hall reload")
		r.Pass(time.Hour)
		contains(r.T, r.Join("Root").Hears("The automatic backup failed"), "storage.backups.folder")
	})
}

func TestStoppingDoesNotWaitForASlowReload(t *testing.T) {
	dir := t.TempDir()
	config, build := filepath.Join(dir, "halls.yml"), filepath.Join(dir, "slow.schem")
	s, err := server.Start(server.Options{
		Games: all.Games(), Config: config, ConfigOptional: true, Demo: true, Listener: testclient.NewListener(),
	})
	err = errors.Join(err, syscall.Mkfifo(build, 0o600),
		os.WriteFile(config, []byte("lobby.schematic: slow.schem"), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	s.ReloadSoon()
	pipe, err := os.OpenFile(build, os.O_WRONLY, 0) // This returns once the reload is reading it.
	if err = errors.Join(err, s.Close(), pipe.Close()); err != nil {
		t.Error(err)
	}
}
