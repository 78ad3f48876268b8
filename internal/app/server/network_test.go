package server_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/storage/store"
)

const hallWithoutAGame = quickHall + "    minigames: {selection-mode: disabled}\n    points: [7, 7, 7, 7]\n"

func TestAContestCarriesOnWithoutPostgresAndPaysOnce(t *testing.T) {
	for _, protocol := range servertest.SomeVersions(t) {
		proxy := storetest.NewProxy(t, storetest.PostgresURL(t))
		servertest.Run(t, protocol, "storage: {url: '"+proxy.URL+"'}"+hallWithoutAGame, func(r *servertest.Rig) {
			r.ExpectErrors = true
			r.Start()
			ada := r.Join("Ada")
			ada.Do("/contest join")
			proxy.SetReachable(false)
			servertest.PickMoves(ada)
			ada.Hears("Final standings")
			ada.Hears("Your result is pending")
			ada.Hears("Play again")
			if _, paid := ada.FindChat("You earned"); paid {
				r.T.Error("Ada was told of points that are not stored")
			}

			r.Stop()
			r.Start()
			ada = r.Join("Ada")
			contains(r.T, ada.Do("/points"), "cannot be read just now")
			ada.Do("/contest join")
			servertest.PickMoves(ada)
			ada.Hears("Your result is pending")
			proxy.SetReachable(true)
			ada.Hears("You earned 7 points! You now have 14.")
			contains(r.T, ada.Do("/stats"), "Contests: 2", "points: 14")
		})
	}
}

func TestTwoServersShareOnePostgres(t *testing.T) {
	url := storetest.PostgresURL(t)
	config := "storage: {url: '" + url + "'}" + hallWithoutAGame + "    contestants: {min: 1, max: 1}\n"
	servertest.Run(t, testclient.Protocols()[0], config, func(first *servertest.Rig) {
		second := &servertest.Rig{T: first.T, Protocol: first.Protocol, Options: first.Options}
		second.Options.Data += "-2"
		defer second.Stop()
		var starting sync.WaitGroup
		starting.Go(first.Start)
		starting.Go(second.Start)
		if starting.Wait(); first.T.Failed() {
			return
		}

		ada := first.Join("Ada")
		ada.Do("/contest join cool")
		ada.Opens("Round 1")
		ada.Do("/contest move 1")
		ada.Hears("You earned 7 points")
		ada.Hears("Play again")
		ada.Do("/leave")
		ada.Do("/calibrate")
		ada.Until("the calibration", func() bool {
			ada.LeftClick()
			first.Pass(700 * time.Millisecond)
			return strings.Contains(ada.Transcript(), "Your offset is")
		})
		ada.Quit()

		ada = second.Join("Ada")
		contains(first.T, ada.Do("/stats"), "points: 7", "Normal")
		contains(first.T, ada.Do("/top contests"), "1. Ada 1")
		contains(first.T, ada.Do("/contest join cool super"), "Super rank")

		records := storetest.Open(first.T, store.Options{URL: url, ReadOnly: true})
		player, err := records.Find(first.T.Context(), "Ada")
		first.Must(err)
		profile, err := records.Profile(first.T.Context(), player.ID, time.Now())
		if err != nil || profile.OffsetMS == nil {
			first.T.Errorf("the calibration did not outlast the second login: %v", err)
		}
	})
}

func TestLeavingSQLiteBehindIsPointedOut(t *testing.T) {
	url := storetest.PostgresURL(t)
	servertest.Run(t, testclient.Protocols()[0], "", func(r *servertest.Rig) {
		r.Start()
		r.Stop()
		r.Write("halls.yml", "storage: {url: '"+url+"'}")
		r.Start()
		r.Join("Ada")
		r.Stop()
		r.Start()
		if warnings := strings.Count(r.Log(), "contesthall migrate"); warnings != 1 {
			r.T.Errorf("got %d warnings, want one while PostgreSQL was empty", warnings)
		}
	})
}

func TestAFailedRewardIsShownToAdminsAndCanBeResent(t *testing.T) {
	var mu sync.Mutex
	var bodies []string
	status := http.StatusForbidden
	hook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		mu.Lock()
		defer mu.Unlock()
		bodies = append(bodies, string(body))
		w.Header().Set("Connection", "close")
		w.WriteHeader(status)
		status = http.StatusOK
	}))
	defer hook.Close()
	config := "server: {admins: Ada}\nrewards: {webhook: {url: '" + hook.URL + "', secret-file: hook.secret}}" +
		hallWithoutAGame + "    rewards: [{webhook: yes}]\n"
	for _, protocol := range servertest.SomeVersions(t) {
		mu.Lock()
		bodies, status = nil, http.StatusForbidden
		mu.Unlock()
		servertest.Run(t, protocol, config, func(r *servertest.Rig) {
			r.ExpectErrors = true
			r.Write("hook.secret", "a-long-enough-secret\n")
			r.Start()
			ada := r.Join("Ada")
			ada.Do("/contest join")
			servertest.PickMoves(ada)
			ada.Hears("Play again")
			contains(r.T, ada.Do("/rewards"), "failed", "403")
			r.Must(ada.ClickChat("Resend"))
			r.Pass(5 * time.Second)
			contains(r.T, ada.Do("/rewards"), "Every reward has been delivered")
			if strings.Contains(r.Log(), "a-long-enough-secret") {
				r.T.Error("the secret is in the log")
			}
		})
		mu.Lock()
		if len(bodies) != 2 || bodies[0] != bodies[1] || !strings.Contains(bodies[0], `"Ada"`) {
			t.Errorf("the webhook got %q, want the same result twice", bodies)
		}
		mu.Unlock()
	}
}
