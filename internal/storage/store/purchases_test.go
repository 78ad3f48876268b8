package store_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func hat(id string, price int64) store.Purchase {
	item := store.Item{Type: "costume", ID: id, Icon: "cake"}
	return store.Purchase{Player: ada(), Item: item, Price: price, Number: 1, Limit: 1}
}

// gems is a reward with a delivery of each kind given.
func gems(number int, price int64, kinds ...string) store.Purchase {
	item := store.Item{Type: store.RewardItem, ID: "gems"}
	p := store.Purchase{Player: ada(), Item: item, Price: price, Number: number}
	for _, kind := range kinds {
		delivery := store.Delivery{ID: store.NewID(), Kind: kind, Target: kind, Player: ada().ID}
		p.Deliveries = append(p.Deliveries, delivery)
	}
	return p
}

func (f *fixture) fund(points int64) {
	f.visit(ada())
	f.apply(store.Change{Gift: &store.Gift{To: ada(), Points: points, By: "test"}})
}

func (f *fixture) buy(p store.Purchase) store.Declined {
	f.t.Helper()
	f.now = f.now.Add(1e9)
	return f.apply(store.Change{Purchase: &p}).Declined
}

// wantAccount also checks that the ledger adds up to the balance.
func (f *fixture) wantAccount(balance, earned int64, held string) {
	f.t.Helper()
	profile, sum, ranked, items := f.profile(ada()), int64(0), int64(0), ""
	for _, entry := range must(f.Ledger(f.ctx, ada().ID, store.Page{Limit: 100})) {
		sum += entry.Points
	}
	for _, total := range must(f.TopBalances(f.ctx, store.Page{})) {
		ranked += total.Value
	}
	for _, own := range profile.Possessions {
		items += fmt.Sprintf("%s:%d%s ", own.ID, own.Held, map[bool]string{true: "*"}[own.Worn])
	}
	equal(f.t, "balance, ledger, leaderboard", []int64{profile.Balance, sum, ranked}, []int64{balance, balance, earned})
	equal(f.t, "possessions", items, held)
}

func (f *fixture) settle(kind string, state store.DeliveryState) store.Queued {
	f.t.Helper()
	q, ok, err := f.ClaimDelivery(f.ctx, kind, kind, f.now)
	if !ok {
		f.t.Fatalf("no %s delivery is due: %v", kind, err)
	}
	q.State = state
	is(f.t, f.SettleDelivery(f.ctx, q), nil)
	return q
}

func TestAPurchaseIsWholeOrNothing(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f := open(t, o)
		f.fund(100)
		equal(t, "too dear", f.buy(hat("crown", 101)), store.TooFewPoints)
		first := store.Change{ID: "spooled", At: f.now, Purchase: new(hat("cap", 30))}
		for range 2 { // The second is a spool that is replayed after a crash.
			equal(t, "balance", must(f.Apply(f.ctx, first))[0].For(ada().ID).Balance, 70)
		}
		again := hat("cap", 30)
		equal(t, "a double click", f.buy(again), store.OfferStale)
		again.Number++
		equal(t, "a second one", f.buy(again), store.LimitReached)
		f.buy(hat("cake", 20))
		f.wantAccount(50, 100, "cap:1 cake:1* ")
		f.apply(store.Change{Wear: &store.Wear{Player: ada(), Type: "costume", ID: "cap"}})

		broken := gems(1, 10, "rcon", "rcon")
		broken.Deliveries[1].ID = broken.Deliveries[0].ID
		is(t, must(f.Apply(f.ctx, store.Change{ID: "broken", At: f.now, Purchase: &broken}))[0].Err, store.ErrInvalid)
		f.wantAccount(50, 100, "cap:1* cake:1 ")
		equal(t, "exported", len(f.export(ada())["purchases"]), 2)
		equal(t, "erased", must(f.Erase(f.ctx, ada(), nil, f.now)).Rows["purchases"], 2)
	})
}

func TestPurchasesAtOnceNeverOverdraw(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f := open(t, o)
		f.fund(100)
		servers := []*store.Store{f.Store, f.Store}
		if o.URL != "" {
			servers[1] = storetest.Open(t, o)
		}
		race := func(purchase func(i int) store.Purchase) (made int) {
			var all sync.WaitGroup
			outcomes := make([]store.Outcome, 12)
			for i := range outcomes {
				all.Go(func() {
					change := store.Change{ID: store.NewID(), At: f.now, Purchase: new(purchase(i))}
					outcomes[i] = must(servers[i%2].Apply(f.ctx, change))[0]
				})
			}
			all.Wait()
			for _, outcome := range outcomes {
				is(t, outcome.Err, nil)
				made += len(outcome.Credits)
			}
			return made
		}
		equal(t, "of one offer", race(func(int) store.Purchase { return gems(1, 5, "rcon") }), 1)
		equal(t, "of many items", race(func(i int) store.Purchase { return hat(fmt.Sprint(i), 30) }), 3)
		profile := f.profile(ada())
		equal(t, "balance", profile.Balance, 5)
		equal(t, "possessions", len(profile.Possessions), 4)
		equal(t, "deliveries", len(must(f.Undelivered(f.ctx, store.Page{}))), 1)
	})
}

func TestARewardThatFailsIsRefundedOnce(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f := open(t, o)
		f.fund(100)
		f.buy(gems(1, 40, "rcon", "rcon", "discord"))
		f.settle("discord", store.Sent)
		failed := f.settle("rcon", store.Failed)
		f.wantAccount(100, 100, "gems:0 ")
		equal(t, "left to send", len(must(f.Undelivered(f.ctx, store.Page{}))), 0)
		is(t, f.Resend(f.ctx, failed.ID), store.ErrNotFound)
		is(t, f.Refund(f.ctx, failed.ID, f.now), store.ErrNotFound)

		// Once a part may have arrived, it is for an admin.
		f.buy(gems(2, 40, "rcon", "rcon", "discord"))
		announcement := f.settle("discord", store.Failed)
		f.settle("rcon", store.Held)
		failed = f.settle("rcon", store.Failed)
		f.wantAccount(60, 100, "gems:1 ")
		is(t, f.Refund(f.ctx, announcement.ID, f.now), store.ErrNotFound)
		is(t, f.Refund(f.ctx, failed.ID, f.now), nil)
		f.wantAccount(100, 100, "gems:0 ")
	})
}

func TestAVoidTakesBackPointsThatWereSpent(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f := open(t, o)
		f.fund(20)
		run := storetest.Win(ada())
		run.Claim = &store.Claim{Points: 100, DailyLimit: 5}
		f.save(run)
		review := func(v store.Verdict) {
			f.apply(store.Change{Review: &store.Review{Verdict: v, RunID: run.ID, By: "test"}})
		}
		f.buy(hat("cap", 20))
		f.buy(hat("cake", 70))
		review(store.Void)
		f.wantAccount(0, 20, "cap:1 cake:0 ")
		review(store.Reinstate)
		f.wantAccount(100, 120, "cap:1 cake:0 ")

		// A reward cannot be taken back, so it leaves a debt, which the next purchase pays.
		f.buy(gems(1, 90, "rcon"))
		review(store.Void)
		f.fund(80)
		f.wantAccount(80, 100, "cap:0 cake:0 gems:1 ")
		next := hat("star", 11)
		equal(t, "unaware of the debt", f.buy(next), store.OfferStale)
		next.Owed = f.profile(ada()).Owed
		equal(t, "one short", f.buy(next), store.TooFewPoints)
		next.Price--
		f.buy(next)
		f.wantAccount(0, 100, "cap:0 cake:0 gems:1 star:1* ")
		review(store.Reinstate)
		f.wantAccount(100, 200, "cap:0 cake:0 gems:1 star:1* ")
	})
}
