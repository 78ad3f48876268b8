package queue

import (
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/storetest"
)

func TestSpooledContestsKeepTheirDayAndItsLimit(t *testing.T) {
	onFakeClock(t, func(t *testing.T, r *rig) {
		const day = 24 * time.Hour
		save := func(q *Queue) {
			c := storetest.Contest(ada())
			c.Finished, c.DailyLimit = time.Now(), new(2)
			q.SaveContest(c, r.done)
		}
		r.fault.Store(refusing)
		q := r.start()
		for range 3 {
			save(q)
		}
		check(t, q.Close())
		r.expect(day, pending, pending, pending)

		r.fault.Store(healthy)
		q = r.start()
		if balance := q.Login(t.Context(), ada()).Balance; balance != 100 {
			t.Errorf("yesterday's three contests paid %d, want 100", balance)
		}
		for range 3 {
			save(q)
		}
		r.expect(0, 150, 200, 200)
	})
}
