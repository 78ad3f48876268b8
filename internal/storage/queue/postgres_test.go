package queue

import (
	"testing"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func TestPostgresIsDownAcrossARestart(t *testing.T) {
	c := storetest.NewProxy(t, storetest.PostgresURL(t))
	dir, results := t.TempDir(), make(chan Result, 4)
	start := func() *Queue {
		q, err := Open(storetest.Open(t, store.Options{URL: c.URL, AllowAway: true}), Options{Dir: dir})
		check(t, err)
		return q
	}
	win := func(q *Queue, wantPending bool) {
		t.Helper()
		q.SaveRun(storetest.Win(ada()), func(r Result) { results <- r })
		if r := <-results; r.Pending != wantPending || r.Err != nil {
			t.Fatalf("got %+v", r)
		}
	}
	q := start()
	win(q, false)
	c.SetReachable(false)
	win(q, true)
	check(t, q.Close())

	q = start()
	defer q.Close()
	if !q.Login(t.Context(), ada()).Fallback {
		t.Error("the profile is not flagged as a fallback")
	}
	win(q, true)
	c.SetReachable(true)
	if credit := (<-results).For(ada().ID); credit.Balance != 60 {
		t.Errorf("got %+v, want a balance of 60", credit)
	}
}
