package queue

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gofrs/flock"

	"github.com/contesthall/contesthall/internal/input/wholefile"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// withFailedCopies gives a queue that could write neither of its copies, though nothing is in their way any more.
func withFailedCopies(t *testing.T, test func(*testing.T, *rig, *Queue)) {
	onFakeClock(t, func(t *testing.T, r *rig) {
		names := []string{marksName, sanctionsName}
		for _, name := range names { // A folder with something in it cannot be replaced by a file.
			check(t, os.MkdirAll(filepath.Join(r.dir, name, "in the way"), 0o700))
		}
		var log strings.Builder
		q, err := open(r.store, r.apply, Options{Dir: r.dir, Log: slog.New(slog.NewTextHandler(&log, nil))})
		check(t, err)
		q.Impose(store.Sanction{Player: ada(), Kind: store.Ban}, nil)
		q.Mark(store.Mark{Player: ada(), Flag: store.Op, On: true}, nil)
		time.Sleep(marksEvery)
		synctest.Wait()
		for _, name := range names {
			check(t, os.RemoveAll(filepath.Join(r.dir, name)))
		}
		test(t, r, q)
		check(t, q.Close())
		for _, name := range names {
			if warnings := strings.Count(log.String(), "cannot write "+filepath.Join(r.dir, name)); warnings != 1 {
				t.Errorf("warned %d times of %s, want once:\n%s", warnings, name, &log)
			}
		}
	})
}

func requireCopies(t *testing.T, r *rig, want bool) {
	t.Helper()
	for _, name := range []string{marksName, sanctionsName} {
		if strings.Contains(r.file(name), ada().ID.String()) != want {
			t.Errorf("%s has %q", name, r.file(name))
		}
	}
}

func TestFailedCopiesAreTriedAgainEvenWithNoDatabase(t *testing.T) {
	withFailedCopies(t, func(t *testing.T, r *rig, _ *Queue) {
		check(t, r.store.Close())
		time.Sleep(sanctionsEvery)
		synctest.Wait()
		requireCopies(t, r, true)
	})
}

func TestFailedCopiesAreTriedAgainAtClose(t *testing.T) {
	withFailedCopies(t, func(t *testing.T, r *rig, q *Queue) {
		requireCopies(t, r, false)
		check(t, q.Close())
		requireCopies(t, r, true)
	})
}

func TestNoCopyIsWrittenInAFolderThatAnotherServerHasTaken(t *testing.T) {
	withFailedCopies(t, func(t *testing.T, r *rig, q *Queue) {
		other := flock.New(filepath.Join(r.dir, "pending.lock"))
		check(t, os.Remove(other.Path()))
		check(t, other.Lock())
		defer other.Close()
		q.CheckFolder(0)
		synctest.Wait()
		time.Sleep(marksEvery)
		check(t, q.Close())
		requireCopies(t, r, false)
	})
}

func TestAStartRemovesWhatAKillLeftHalfWritten(t *testing.T) {
	onFakeClock(t, func(t *testing.T, r *rig) {
		const backup = "evening.db.12345678.partial" // Another process may be writing it.
		check(t, os.WriteFile(filepath.Join(r.dir, backup), []byte("kept"), 0o600))
		var leftover string
		check(t, wholefile.Stream(filepath.Join(r.dir, "any.json"), 0o600, func(file *os.File) error {
			leftover = file.Name()
			return nil
		}))
		check(t, os.WriteFile(leftover, nil, 0o600))
		q, err := open(r.store, r.apply, Options{Dir: r.dir})
		check(t, err)
		check(t, q.Close())
		if _, err := os.Stat(leftover); !os.IsNotExist(err) || r.file(backup) != "kept" {
			t.Errorf("the leftover gives %v, and the backup has %q", err, r.file(backup))
		}
	})
}
