package events

import (
	"bytes"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/contesthall/contesthall/internal/storage/store"
)

// fixture is a bus and its log. Its events are numbered by their run's points.
type fixture struct {
	*Bus
	t      *testing.T
	logged bytes.Buffer
}

// onFakeClock also fails the test if a subscriber's goroutine outlives it.
func onFakeClock(t *testing.T, test func(*testing.T, *fixture)) {
	synctest.Test(t, func(t *testing.T) {
		f := &fixture{t: t}
		f.Bus = NewBus(slog.New(slog.NewTextHandler(&f.logged, nil)))
		defer f.Close()
		test(t, f)
	})
}

func (f *fixture) publish(numbers ...int) {
	for _, n := range numbers {
		f.Publish(RunFinished{Run: store.Run{Points: n}})
	}
}

// record subscribes, notes each event's number, and then calls after, if it is set.
func (f *fixture) record(after func(n int)) (got *[]int, cancel func()) {
	got = new([]int)
	return got, f.Subscribe(func(e Event) {
		n := e.(RunFinished).Run.Points
		if *got = append(*got, n); after != nil {
			after(n)
		}
	})
}

func (f *fixture) expect(got *[]int, want ...int) {
	f.t.Helper()
	if synctest.Wait(); !slices.Equal(*got, want) {
		f.t.Errorf("got %d events, starting %v; want %d", len(*got), (*got)[:min(len(*got), 10)], len(want))
	}
}

func (f *fixture) expectLogged(text string, times int) {
	f.t.Helper()
	if synctest.Wait(); strings.Count(f.logged.String(), text) != times {
		f.t.Errorf("want %q %d times in the log:\n%s", text, times, &f.logged)
	}
}

func (f *fixture) expectCloseToTake(want time.Duration) {
	f.t.Helper()
	start := time.Now()
	if f.Close(); time.Since(start) != want {
		f.t.Errorf("Close took %v, want %v", time.Since(start), want)
	}
}

func upTo(count int) []int {
	numbers := make([]int, count)
	for i := range numbers {
		numbers[i] = i + 1
	}
	return numbers
}

func TestSubscribersGetLaterEventsInOrderUntilTheyCancel(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, f *fixture) {
		first, cancel := f.record(nil)
		f.publish(1)
		second, _ := f.record(nil)
		f.publish(2, 3)
		f.expect(first, 1, 2, 3)
		cancel()
		cancel()
		f.publish(4)
		f.expect(first, 1, 2, 3)
		f.expect(second, 2, 3, 4)
	})
}

func TestAPanicIsLoggedAndTheNextEventArrives(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, f *fixture) {
		got, _ := f.record(func(n int) {
			if n == 1 {
				panic("out of cheese")
			}
		})
		f.publish(1, 2)
		f.expect(got, 1, 2)
		f.expectLogged(`panic="out of cheese"`, 1)
	})
}

func TestASlowSubscriberLosesNewEventsAndDelaysNobody(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, f *fixture) {
		release := make(chan struct{})
		slow, _ := f.record(func(int) { <-release })
		quick, _ := f.record(nil)
		for batch := range slices.Chunk(upTo(maxBacklog+100), 1000) {
			f.publish(batch...)
			synctest.Wait()
		}
		f.expect(quick, upTo(maxBacklog+100)...)
		f.expectLogged("too slow", 1)
		close(release)
		synctest.Wait()
		f.publish(-1)
		f.expect(slow, append(upTo(1+maxBacklog), -1)...)
		for s := range f.subscribers {
			if s.backlog != nil || s.dropping {
				f.t.Errorf("a subscriber that has caught up keeps room for %d events", cap(s.backlog))
			}
		}
	})
}

func TestCloseDeliversWhatIsWaiting(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, f *fixture) {
		got, _ := f.record(func(int) { <-time.After(time.Second) })
		f.publish(1, 2, 3)
		f.expectCloseToTake(3 * time.Second)
		late, cancel := f.record(nil)
		f.publish(4)
		cancel()
		f.expect(got, 1, 2, 3)
		f.expect(late)
		f.expectCloseToTake(0)
		f.expectLogged("subscriber", 0)
	})
}

func TestCloseGivesUpOnStuckSubscribers(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, f *fixture) {
		release := make(chan struct{})
		first, _ := f.record(func(int) { <-release })
		second, _ := f.record(func(int) { <-release })
		quick, _ := f.record(nil)
		f.publish(1, 2, 3)
		f.expectCloseToTake(closeTimeout)
		close(release)
		f.expect(first, 1)
		f.expect(second, 1)
		f.expect(quick, 1, 2, 3)
		f.expectLogged("did not finish in time", 2)
		f.expectLogged("dropped=2", 2)
	})
}

func TestASubscriberMayCancelItself(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, f *fixture) {
		var got *[]int
		var cancel func()
		got, cancel = f.record(func(int) {
			<-time.After(time.Second)
			cancel()
		})
		f.publish(1, 2)
		f.expectCloseToTake(time.Second)
		f.expect(got, 1)
	})
}

func TestASubscriberMayCloseTheBus(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, f *fixture) {
		closed := make(chan struct{})
		got, _ := f.record(func(int) {
			f.expectCloseToTake(closeTimeout)
			close(closed)
		})
		f.publish(1, 2)
		<-closed
		f.expect(got, 1)
	})
}
