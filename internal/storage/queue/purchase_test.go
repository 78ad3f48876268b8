package queue

import (
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func TestASpooledPurchaseMeetsTheBalanceThatAnotherServerLeft(t *testing.T) {
	url, dir, results := storetest.PostgresURL(t), t.TempDir(), make(chan Result, 4)
	proxy, other := storetest.NewProxy(t, url), storetest.Open(t, store.Options{URL: url})
	start := func() *Queue {
		q, err := Open(storetest.Open(t, store.Options{URL: proxy.URL, AllowAway: true}), Options{Dir: dir})
		check(t, err)
		return q
	}
	title := func(id string, price int64) store.Purchase {
		return store.Purchase{Player: ada(), Item: store.Item{Type: "title", ID: id}, Price: price, Number: 1, Limit: 1}
	}
	q := start()
	q.Login(t.Context(), ada())
	q.Give(store.Gift{To: ada(), Points: 100}, func(r Result) { results <- r })
	<-results
	proxy.SetReachable(false)
	for _, p := range []store.Purchase{title("dear", 80), title("cheap", 30), title("cheap", 30)} {
		if q.Buy(p, func(r Result) { results <- r }); !(<-results).Pending {
			t.Fatal("it was not spooled")
		}
	}
	check(t, q.Close())
	storetest.Apply(t, other, time.Now(), store.Change{Purchase: new(title("elsewhere", 40))})

	proxy.SetReachable(true)
	q = start()
	defer q.Close()
	if p := q.Login(t.Context(), ada()); p.Balance != 30 || len(p.Possessions) != 2 || p.Possessions[0].ID != "cheap" {
		t.Errorf("the balance is %d, with %+v", p.Balance, p.Possessions)
	}
}
