package queue

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/events"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func ada() store.Player { return storetest.Player("Ada") }

// The ways that a database can misbehave.
const (
	healthy = iota
	refusing
	hanging
	losingAnswers
	slow
)

// rig is an in-memory database that misbehaves on request, and a log of the results given.
type rig struct {
	t       *testing.T
	store   *store.Store
	dir     string
	fault   atomic.Int32
	commits atomic.Int32
	mu      sync.Mutex
	results []Result
	events  []events.Event
}

func onFakeClock(t *testing.T, test func(*testing.T, *rig)) {
	synctest.Test(t, func(t *testing.T) {
		test(t, &rig{t: t, store: storetest.Open(t, store.Options{Memory: true}), dir: t.TempDir()})
	})
}

func (r *rig) apply(ctx context.Context, changes ...store.Change) ([]store.Outcome, error) {
	switch r.fault.Load() {
	case refusing:
		return nil, errors.New("connection refused")
	case hanging:
		<-ctx.Done()
		return nil, ctx.Err()
	case slow:
		time.Sleep(time.Second)
	case losingAnswers:
		_, err := r.store.Apply(ctx, changes...)
		return nil, errors.Join(err, errors.New("connection reset"))
	}
	r.commits.Add(1)
	return r.store.Apply(ctx, changes...)
}

func (r *rig) start() *Queue {
	r.t.Helper()
	q, err := open(r.store, r.apply, Options{Dir: r.dir, Publish: r.publish})
	check(r.t, err)
	r.t.Cleanup(func() { q.Close() })
	return q
}

func (r *rig) done(result Result) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.results = append(r.results, result)
}

const pending, failed = -1, -2

// expect lets time pass, and compares the results given meanwhile with Ada's balance in each, pending or failed.
func (r *rig) expect(after time.Duration, want ...int64) {
	r.t.Helper()
	time.Sleep(after)
	synctest.Wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	var got []int64
	for _, result := range r.results {
		switch {
		case result.Pending:
			got = append(got, pending)
		case result.Err != nil || result.Repeat:
			got = append(got, failed)
		default:
			got = append(got, result.For(ada().ID).Balance)
		}
	}
	if r.results = nil; !slices.Equal(got, want) {
		r.t.Errorf("got results %v, want %v", got, want)
	}
}

func (r *rig) file(name string) string {
	data, _ := os.ReadFile(filepath.Join(r.dir, name))
	return string(data)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestPendingWritesArePaidOnceAndInOrder(t *testing.T) {
	faults := map[string]int32{"refusing": refusing, "hanging": hanging, "losing answers": losingAnswers}
	for name, fault := range faults {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, func(t *testing.T, r *rig) {
				q := r.start()
				q.SaveRun(storetest.Win(ada()), r.done)
				r.expect(0, 20)
				r.fault.Store(fault)
				q.SaveRun(storetest.Win(ada()), r.done)
				r.expect(slowCommit, pending)
				q.SaveContest(storetest.Contest(ada()), r.done)
				r.expect(0, pending)
				lines := strings.Count(r.file(spoolName), "\n")
				if lines != 2 || q.Status() != (Status{Away: true, Pending: 2}) {
					t.Errorf("%d lines spooled, status %+v", lines, q.Status())
				}
				r.expect(10 * time.Minute)
				r.fault.Store(healthy)
				r.expect(attemptTimeout+slowestRetry, 40, 90)
				if r.file(spoolName) != "" || q.Status() != (Status{}) {
					t.Errorf("spool %q, status %+v", r.file(spoolName), q.Status())
				}
			})
		})
	}
}

func TestPendingTournamentsAreCountedApartThroughARestart(t *testing.T) {
	onFakeClock(t, func(t *testing.T, r *rig) {
		r.fault.Store(refusing)
		q := r.start()
		want := func(pending, tournaments int) {
			t.Helper()
			synctest.Wait()
			if got := q.Status(); got.Pending != pending || got.PendingTournaments != tournaments {
				t.Errorf("status %+v, want %d pending and %d for tournaments", got, pending, tournaments)
			}
		}
		q.SaveRun(storetest.Win(ada()), nil)
		want(1, 0)
		q.SaveTournament(store.Tournament{
			ID: store.NewID(), Name: "weekly", Rules: []byte("{}"), State: store.Registering, Starts: time.Now(),
		}, nil)
		want(2, 1)
		check(t, q.Close())
		q = r.start()
		want(2, 1)
		r.fault.Store(healthy)
		r.expect(slowestRetry)
		want(0, 0)
	})
}

func TestOpenWaitsForTheSpoolUnlessTheDatabaseIsAway(t *testing.T) {
	onFakeClock(t, func(t *testing.T, r *rig) {
		r.fault.Store(refusing)
		q := r.start()
		q.SavePosition("main", 7)
		for _, step := range []struct {
			fault    int32
			wait     time.Duration
			position int
		}{{refusing, 0, 0}, {hanging, slowCommit, 0}, {slow, time.Second, 7}} {
			check(t, q.Close())
			r.fault.Store(step.fault)
			began := time.Now()
			q = r.start()
			positions, err := r.store.Positions(t.Context())
			if check(t, err); time.Since(began) != step.wait || positions["main"] != step.position {
				t.Errorf("%+v: after %v, the positions are %v", step, time.Since(began), positions)
			}
		}
	})
}

func TestSpoolSurvivesRestartsAndATornLine(t *testing.T) {
	onFakeClock(t, func(t *testing.T, r *rig) {
		for _, fault := range []int32{losingAnswers, hanging, refusing} {
			r.fault.Store(fault)
			q := r.start()
			q.SaveRun(storetest.Win(ada()), r.done)
			q.Give(store.Gift{To: ada(), Points: 1}, nil)
			check(t, q.Close())
			r.expect(0, pending)
			torn := r.file(spoolName) + "\n" + `{"version":1,"cha`
			check(t, os.WriteFile(filepath.Join(r.dir, spoolName), []byte(torn), 0o600))
		}
		r.fault.Store(healthy)
		if balance := r.start().Login(t.Context(), ada()).Balance; balance != 63 {
			t.Errorf("balance %d, want 63", balance)
		}
		if !strings.Contains(r.file(rejectedName), "damaged") {
			t.Error("the torn line was not kept")
		}
	})
}

func TestVersion1FilesAreRead(t *testing.T) {
	onFakeClock(t, func(t *testing.T, r *rig) {
		check(t, os.CopyFS(r.dir, os.DirFS("testdata/v1")))
		p := r.start().Login(t.Context(), ada())
		if p.Balance != 115 || p.Partner != "fox" || *p.OffsetMS != -20 || !p.Op || len(p.Ribbons) != 1 ||
			r.file(rejectedName) != "" {
			t.Errorf("got %+v, rejected %s", p, r.file(rejectedName))
		}
		earned := []store.Achievement{store.FirstContest, store.FirstRibbon, store.FirstWin}
		if !slices.Equal(p.Achievements, earned) {
			t.Errorf("got achievements %v, want %v", p.Achievements, earned)
		}
		run, err := r.store.Run(t.Context(), "run1")
		if err != nil || string(run.Material) != "words" || run.DurationMS != 60000 ||
			!slices.Equal(run.Replay, []byte{1, 0, 255}) {
			t.Errorf("got %+v, %v", run, err)
		}
	})
	onFakeClock(t, func(t *testing.T, r *rig) {
		check(t, os.CopyFS(r.dir, os.DirFS("testdata/v1")))
		check(t, r.store.Close())
		q := r.start()
		p := q.Login(t.Context(), storetest.Player("Bo"))
		if ban := q.Sanction(p.Player, store.Ban); ban == nil || ban.Reason != "spam" {
			t.Errorf("got %+v", p)
		}
	})
}

func TestNewerSpoolAndSharedFolderAreRefused(t *testing.T) {
	onFakeClock(t, func(t *testing.T, r *rig) {
		q := r.start()
		if _, err := Open(r.store, Options{Dir: r.dir}); !errors.Is(err, store.ErrInUse) {
			t.Errorf("shared folder: got %v", err)
		}
		check(t, q.Close())
		const newer = `{"version":2,"change":[]}`
		check(t, os.WriteFile(filepath.Join(r.dir, spoolName), []byte(newer), 0o600))
		if _, err := Open(r.store, Options{Dir: r.dir}); !errors.Is(err, store.ErrNewer) || r.file(spoolName) != newer {
			t.Errorf("newer spool: got %v", err)
		}
	})
}

func TestInvalidWritesAndPanicsBlockNothing(t *testing.T) {
	onFakeClock(t, func(t *testing.T, r *rig) {
		q := r.start()
		bad := storetest.Win(ada())
		bad.Score = 7
		q.SaveRun(bad, r.done)
		q.Give(store.Gift{To: store.Player{Name: "Nobody"}, Points: 1}, r.done)
		q.SaveRun(storetest.Win(ada()), func(Result) { panic("a fault in a room") })
		q.SaveRun(storetest.Win(ada()), r.done)
		r.expect(0, failed, failed, 40)
		rejected := r.file(rejectedName)
		if !strings.Contains(rejected, bad.ID) || strings.Contains(rejected, "Nobody") {
			t.Errorf("rejected: %s", rejected)
		}
	})
}

func TestBurstsAreBatchedAndCloseDrains(t *testing.T) {
	onFakeClock(t, func(t *testing.T, r *rig) {
		r.fault.Store(refusing)
		q := r.start()
		var stored atomic.Int32
		for i := range 2 * maxBatch {
			q.submit(store.Change{Position: &store.Position{Hall: "main", Next: i}}, func(r Result) {
				if !r.Pending && r.Err == nil {
					stored.Add(1)
				}
			})
		}
		synctest.Wait()
		r.fault.Store(healthy)
		check(t, q.Close())
		positions, err := r.store.Positions(t.Context())
		if stored.Load() != 2*maxBatch || r.commits.Load() != 2 || positions["main"] != 2*maxBatch-1 {
			t.Errorf("%d stored in %d commits; %v, %v", stored.Load(), r.commits.Load(), positions, err)
		}
		q.SaveRun(storetest.Win(ada()), r.done)
		r.expect(0, failed)
	})
}

func TestCloseReportsWhatCouldNotBeKept(t *testing.T) {
	onFakeClock(t, func(t *testing.T, r *rig) {
		r.dir = ""
		r.fault.Store(refusing)
		q := r.start()
		q.SavePosition("main", 1)
		if err := q.Close(); err == nil || !strings.Contains(err.Error(), "1 pending") {
			t.Errorf("got %v", err)
		}
	})
}

func TestFlagsHoldWhileTheDatabaseIsDown(t *testing.T) {
	onFakeClock(t, func(t *testing.T, r *rig) {
		q := r.start()
		q.SaveRun(storetest.Win(ada()), nil)
		q.Mark(store.Mark{Player: ada(), Flag: store.Op, On: true}, nil)
		q.Mark(store.Mark{Player: store.Player{Name: "bo"}, Flag: store.Allowed, On: true}, nil)
		synctest.Wait()
		r.fault.Store(hanging)
		start := time.Now()
		if p := q.Login(t.Context(), ada()); p.Fallback || p.Balance != 20 || time.Since(start) != slowCommit {
			t.Errorf("readable but not writable: got %+v after %v", p, time.Since(start))
		}
		check(t, q.Close())

		check(t, r.store.Close())
		r.fault.Store(refusing)
		q = r.start()
		q.Mark(store.Mark{Player: store.Player{Name: "ada"}, Flag: store.VIP, On: true}, nil)
		start = time.Now()
		if p := q.Login(t.Context(), ada()); !p.Fallback || !p.Op || !p.VIP || p.Allowed || p.Boards == nil {
			t.Errorf("Ada: got %+v", p)
		}
		if p := q.Login(t.Context(), storetest.Player("Bo")); !p.Allowed || p.Op || time.Since(start) != 0 {
			t.Errorf("Bo: got %+v after %v", p, time.Since(start))
		}
	})
}

func TestReadsAreBoundedAndTimeOut(t *testing.T) {
	onFakeClock(t, func(t *testing.T, r *rig) {
		q := r.start()
		var timedOut atomic.Int32
		read := func() error {
			return Read(q, func(ctx context.Context, _ *store.Store) (int, error) {
				<-ctx.Done()
				return 0, ctx.Err()
			}, func(int, error) { timedOut.Add(1) })
		}
		for range readWorkers + readQueue {
			check(t, read())
			synctest.Wait()
		}
		if err := read(); !errors.Is(err, ErrBusy) {
			t.Errorf("got %v, want ErrBusy", err)
		}
		r.expect(readTimeout)
		q.Login(t.Context(), ada())
		var name string
		check(t, q.Profile(ada().ID, func(p store.Profile, _ error) { name = p.Name }))
		check(t, q.Close())
		if err := read(); !errors.Is(err, ErrClosed) || name != "Ada" || timedOut.Load() != readWorkers+readQueue {
			t.Errorf("got %v, name %q, %d timed out", err, name, timedOut.Load())
		}
	})
}

func TestSlowReadsHoldUpOnlyEachOther(t *testing.T) {
	onFakeClock(t, func(t *testing.T, r *rig) {
		q := r.start()
		q.Login(t.Context(), ada())
		var started, answered atomic.Int32
		for range readWorkers + 1 {
			check(t, ReadSlowly(q, func(context.Context, *store.Store) (int, error) {
				started.Add(1)
				<-time.After(time.Second)
				return 0, nil
			}, func(int, error) { answered.Add(1) }))
		}
		name := make(chan string, 1)
		start := time.Now()
		check(t, q.Profile(ada().ID, func(p store.Profile, _ error) { name <- p.Name }))
		if got := <-name; got != "Ada" || time.Since(start) != 0 {
			t.Errorf("got the profile of %q after %v", got, time.Since(start))
		}
		if synctest.Wait(); started.Load() != 1 {
			t.Errorf("%d slow reads run at once", started.Load())
		}
		if check(t, q.Close()); answered.Load() != readWorkers+1 {
			t.Errorf("%d slow reads were answered", answered.Load())
		}
	})
}

func TestRetentionRunsByItself(t *testing.T) {
	onFakeClock(t, func(t *testing.T, r *rig) {
		q := r.start()
		q.SetRetention(time.Hour)
		old := storetest.Win(ada())
		old.Kind, old.Finished = store.TestRun, time.Now().Add(-2*time.Hour)
		q.SaveRun(old, nil)
		q.SaveRun(storetest.Win(ada()), nil)
		r.expect(time.Minute)
		if run, err := r.store.Run(t.Context(), old.ID); err != nil || run.Replayable {
			t.Errorf("got %+v, %v", run, err)
		}
	})
}
