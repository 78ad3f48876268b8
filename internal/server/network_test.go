package server_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/server/servertest"
	"github.com/contesthall/contesthall/internal/store/storetest"
	"github.com/contesthall/contesthall/internal/strict"
)

const hallWithoutAGame = quickHall + "    minigames: {selection-mode: disabled}\n    points: [7, 7, 7, 7]\n"

func TestAContestCarriesOnWithoutPostgresAndPaysOnce(t *testing.T) {
	for _, protocol := range strict.Protocols() {
		cable := storetest.NewCable(t, storetest.PostgresURL(t))
		servertest.Run(t, protocol, "storage: {url: '"+cable.URL+"'}"+hallWithoutAGame, func(r *servertest.Rig) {
			r.ExpectErrors = true
			r.Start()
			ada := r.Join("Ada")
			ada.Do("/contest join")
			cable.Plug(false)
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
			ada.Hears("Your result is pending")
			cable.Plug(true)
			ada.Hears("You earned 7 points! You now have 14.")
			contains(r.T, ada.Do("/stats"), "Contests: 2", "points: 14")
		})
	}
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
	config := "server: {admins: Ada}\nrewards: {webhook: {url: '" + hook.URL + "', secret-file: hook.secret}}" + hallWithoutAGame + "    rewards: [{webhook: yes}]\n"
	for _, protocol := range strict.Protocols() {
		mu.Lock()
		bodies, status = nil, http.StatusForbidden
		mu.Unlock()
		servertest.Run(t, protocol, config, func(r *servertest.Rig) {
			r.ExpectErrors = true
			r.Write("hook.secret", "a-long-enough-secret\n")
			r.Start()
			ada := r.Join("Ada")
			ada.Do("/contest join")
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
