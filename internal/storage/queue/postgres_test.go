package queue

import (
	"testing"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func TestPostgresGoesAwayAcrossARestart(t *testing.T) {
	c := storetest.NewCable(t, storetest.PostgresURL(t))
	dir, results := t.TempDir(), make(chan Result, 4)
	start := func() *Queue {
		k, err := Open(storetest.Open(t, store.Options{URL: c.URL, AllowAway: true}), Options{Dir: dir})
		check(t, err)
		return k
	}
	win := func(k *Queue, wantPending bool) {
		t.Helper()
		k.SaveRun(storetest.Win(ada()), func(r Result) { results <- r })
		if r := <-results; r.Pending != wantPending || r.Err != nil {
			t.Fatalf("got %+v", r)
		}
	}
	k := start()
	win(k, false)
	c.Plug(false)
	win(k, true)
	check(t, k.Close())

	k = start()
	defer k.Close()
	if !k.Login(t.Context(), ada()).Fallback {
		t.Error("the profile is not flagged as a fallback")
	}
	win(k, true)
	c.Plug(true)
	if credit := (<-results).For(ada().ID); credit.Balance != 60 {
		t.Errorf("got %+v, want a balance of 60", credit)
	}
}
