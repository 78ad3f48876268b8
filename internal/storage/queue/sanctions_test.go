package queue

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func requireBanned(t *testing.T, q *Queue, when, want string) {
	t.Helper()
	var got string
	for _, name := range []string{"Ada", "Bo", "Cy"} {
		if q.Sanction(storetest.Player(name), store.Ban) != nil {
			got += name
		}
	}
	if got != want {
		t.Errorf("%s: %q are banned, want %q", when, got, want)
	}
}

func TestSanctionsHoldThroughAnOutageAndARestart(t *testing.T) {
	onFakeClock(t, func(t *testing.T, r *rig) {
		q := r.start()
		q.Impose(store.Sanction{Player: ada(), Kind: store.Ban, Until: time.Now().Add(time.Hour)}, nil)
		q.Impose(store.Sanction{Player: storetest.Player("Cy"), Kind: store.Ban}, nil)
		requireBanned(t, q, "at once", "AdaCy")
		synctest.Wait()
		r.fault.Store(refusing)
		q.Impose(store.Sanction{Player: store.Player{Name: "bo"}, Kind: store.Ban}, nil)
		q.Lift(store.Lift{Player: storetest.Player("Cy"), Kind: store.Ban}, nil)
		time.Sleep(2 * marksEvery)
		requireBanned(t, q, "readable but not writable", "AdaBo")
		check(t, q.Close())

		check(t, r.store.Close())
		q = r.start()
		requireBanned(t, q, "restarted with no database", "AdaBo")
		time.Sleep(time.Hour)
		requireBanned(t, q, "an hour later", "Bo")
	})
}

func TestBansInAReleasedSpoolBecomeSanctions(t *testing.T) {
	onFakeClock(t, func(t *testing.T, r *rig) {
		line := func(id, name, on string) string {
			return `{"version":1,"change":{"id":"` + id + `","at":"2000-01-01T00:00:00Z","mark":{"player":{"name":"` +
				name + `"},"flag":"ban","on":` + on + `,"by":"console"}}}` + "\n"
		}
		spool := line("a", "Ada", "true") + line("b", "Bo", "true") + line("c", "ada", "false")
		check(t, os.WriteFile(filepath.Join(r.dir, spoolName), []byte(spool), 0o600))
		q := r.start()
		requireBanned(t, q, "at once", "Bo")
		synctest.Wait()
		requireBanned(t, q, "once stored", "Bo")
		if stored, err := r.store.Sanctions(t.Context(), time.Now()); len(stored) != 1 {
			t.Errorf("stored %+v, %v", stored, err)
		}
	})
}

func TestAnEraseReachesTheCopiesOfARunningServer(t *testing.T) {
	onFakeClock(t, func(t *testing.T, r *rig) {
		q := r.start()
		q.Login(t.Context(), ada())
		q.Impose(store.Sanction{Player: ada(), Kind: store.Mute, Reason: "rude"}, nil)
		known := func() [2]bool {
			time.Sleep(sanctionsEvery)
			synctest.Wait()
			file, err := os.ReadFile(filepath.Join(r.dir, sanctionsName))
			check(t, err)
			return [2]bool{q.Sanction(ada(), store.Mute) != nil, strings.Contains(string(file), ada().ID.String())}
		}
		before := known()
		_, err := r.store.Erase(t.Context(), ada(), nil, time.Now())
		check(t, err)
		if after := known(); before != [2]bool{true, true} || after != [2]bool{} {
			t.Errorf("in memory and in the file: %v before and %v after", before, after)
		}
	})
}

func TestAStartRewritesTheCopyOnlyIfItIsWrong(t *testing.T) {
	const right = `{"version": 1, "sanctions": []}`
	for before, kept := range map[string]bool{right: true, "{broken": false, `{"version": 7}`: false} {
		onFakeClock(t, func(t *testing.T, r *rig) {
			path := filepath.Join(r.dir, sanctionsName)
			check(t, os.WriteFile(path, []byte(before), 0o600))
			r.start()
			after, err := os.ReadFile(path)
			check(t, err)
			if (string(after) == before) != kept || !kept && !strings.HasPrefix(string(after), `{"version":1,`) {
				t.Errorf("%s became %s", before, after)
			}
		})
	}
}
