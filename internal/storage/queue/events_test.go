package queue

import (
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/events"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func (r *rig) publish(e events.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.events = append(r.events, e)
}

// expectEvents compares the ids of the runs and contests published since the last call, and returns their events.
func (r *rig) expectEvents(want ...string) []events.Event {
	r.t.Helper()
	synctest.Wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	published := r.events
	r.events = nil
	var got []string
	for _, e := range published {
		switch e := e.(type) {
		case events.RunFinished:
			got = append(got, e.Run.ID)
		case events.ContestDecided:
			got = append(got, e.Contest.ID)
		}
	}
	if !reflect.DeepEqual(got, want) {
		r.t.Fatalf("published %v, want %v", got, want)
	}
	return published
}

func TestStoredRunsAndContestsArePublishedWithWhatTheyEarned(t *testing.T) {
	onFakeClock(t, func(t *testing.T, r *rig) {
		q := r.start()
		run, contest := storetest.Win(ada()), storetest.Contest(ada())
		run.Material = []byte("words")
		q.SaveRun(run, r.done)
		q.SaveContest(contest, r.done)
		got := r.expectEvents(run.ID, contest.ID)

		run.Replay, run.Material = nil, nil
		run.Finished, contest.Finished = time.Now().UTC(), time.Now().UTC()
		want := []events.Event{
			events.RunFinished{Run: run, Credit: r.results[0].Credits[0]},
			events.ContestDecided{Contest: contest, Credits: r.results[1].Credits},
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v\nwant %+v", got, want)
		}
		r.expect(0, 20, 70)
	})
}

func TestFailedRepeatedAndOtherWritesAreNotPublished(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, r *rig) {
		q := r.start()
		run, contest, invalid := storetest.Win(ada()), storetest.Contest(ada()), storetest.Win(ada())
		invalid.Score = 7
		clash := storetest.Win(storetest.Player("Bo"))
		clash.ID = run.ID
		for range 2 {
			q.SaveRun(run, nil)
			q.SaveContest(contest, nil)
			q.SaveRun(invalid, nil)
			q.SaveRun(clash, nil)
			q.Give(store.Gift{To: ada(), Points: 1}, nil)
		}
		r.expectEvents(run.ID, contest.ID)
	})
}

func TestPendingWritesArePublishedOnceStored(t *testing.T) {
	onFakeClock(t, func(t *testing.T, r *rig) {
		for _, fault := range []int32{refusing, losingAnswers} {
			r.fault.Store(fault)
			q := r.start()
			spooled, later := storetest.Contest(ada()), storetest.Win(ada())
			q.SaveContest(spooled, nil)
			check(t, q.Close())
			q = r.start()
			q.SaveRun(later, nil)
			r.expect(time.Minute)
			r.expectEvents()
			r.fault.Store(healthy)
			r.expect(slowestRetry)
			r.expectEvents(spooled.ID, later.ID)
			check(t, q.Close())
		}
	})
}
