package web

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestALimiterKeepsManyRequestsToItsShare(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const span, job = 10 * time.Minute, 500 * time.Millisecond
		l := newLimiter(limits{atOnce: 1, waiting: 4, limit: time.Second, share: 0.1, burst: 3 * time.Second})
		var running, done atomic.Int64
		var crowd sync.WaitGroup
		for range 20 {
			crowd.Go(func() {
				for start := time.Now(); time.Since(start) < span; time.Sleep(job) {
					err := l.do(t.Context(), func(context.Context) error {
						if running.Add(1) > 1 {
							t.Error("two jobs at once")
						}
						time.Sleep(job)
						running.Add(-1)
						done.Add(1)
						return nil
					})
					if refused, _ := errors.AsType[refusal](err); err != nil && refused.retry <= 0 {
						t.Errorf("refused with no time to retry: %v", err)
					}
				}
			})
		}
		crowd.Wait()
		if worked := time.Duration(done.Load()) * job; worked < span/10 || worked > span/10+l.burst+job {
			t.Errorf("jobs took %v of %v", worked, span)
		}
	})
}

func TestALimiterEndsALongJobAndSaysWhenToRetry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimiter(limits{atOnce: 1, limit: 5 * time.Second, share: 0.1, burst: 3 * time.Second})
		endless := func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }
		if err := l.do(t.Context(), endless); !errors.Is(err, context.DeadlineExceeded) {
			t.Fatal(err)
		}
		// Five seconds cost fifty, of which five have passed and thirty are the burst.
		refused, _ := errors.AsType[refusal](l.do(t.Context(), endless))
		if refused.retry != 15*time.Second {
			t.Fatalf("retry after %v", refused.retry)
		}
		time.Sleep(refused.retry)
		if err := l.do(t.Context(), func(context.Context) error { return nil }); err != nil {
			t.Error(err)
		}
	})
}
