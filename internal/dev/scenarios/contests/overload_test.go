package contests_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/engine/tick"
)

func TestAnOverloadedServerRefusesNewcomersUntilItRecovers(t *testing.T) {
	t.Parallel()
	config := "server: {admins: [Owner]}\nlobby: {music: none}"
	servertest.Run(t, testclient.Protocols()[0], config, func(r *servertest.Rig) {
		r.Options.Meter = new(tick.Meter)
		r.Start()
		// The meter's seconds do not begin with these, so it may count one more.
		runLate := func(seconds int) {
			for range seconds * 10 {
				for range 10 {
					r.Options.Meter.Record(tick.Interval)
				}
				r.Pass(time.Second / 10)
			}
		}
		runLate(8)
		first := r.Join("Early") // With few players, the machine is busy with something else.
		r.Pass(10 * time.Second)

		crowd := make(chan *testclient.Client)
		for i := range 99 {
			conn := r.Dial(testclient.Link{})
			go func() {
				options := testclient.Options{Protocol: r.Protocol, Name: fmt.Sprint("Crowd", i), Quiet: true}
				client, err := testclient.Join(conn, options)
				if err != nil {
					t.Errorf("a burst of joins was refused: %v", err)
				}
				crowd <- client
			}()
		}
		for range 99 {
			if client := <-crowd; client != nil {
				defer client.Close()
			}
		}
		runLate(3)
		r.Join("Hundred1")

		runLate(6)
		_, err := r.TryJoin(testclient.Options{Name: "Late", Quiet: true}, testclient.Link{})
		refusal, ok := errors.AsType[*testclient.Refusal](err)
		if !ok || !strings.Contains(fmt.Sprint(refusal.Reason), "as busy as it can be") {
			t.Errorf("a newcomer got %v", err)
		}
		r.Join("Owner")
		if reason, gone := first.Disconnected(); gone {
			t.Errorf("a player who was in was disconnected: %v", reason)
		}
		r.Pass(5 * time.Second)
		r.Join("Late")
	})
}
