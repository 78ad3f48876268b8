package rewards

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
)

// speaking is a server whose one hall has a coloured name and a category of its own.
func speaking(locale string) *content.Snapshot {
	shipped, err := content.Shipped(minigames.List{{ID: "merge", Name: "Merge"}})
	if err != nil {
		panic(err)
	}
	own := config.Category{Category: contest.Category{ID: "deep-sea", Name: "&bDeep Sea"}}
	hall := config.Hall{ID: "main", DisplayName: "&6Grand *Hall*", Categories: []config.Category{own}}
	return &content.Snapshot{
		Config: &config.Config{Halls: []config.Hall{hall}}, Messages: lang.NewCatalog(locale, shipped),
	}
}

func inEnglish(targets []Target) []Target {
	for i := range targets {
		if targets[i].Kind == Discord {
			targets[i].Content = speaking("en")
		}
	}
	return targets
}

func TestDiscordGetsDisplayNamesInTheFormThatItRequires(t *testing.T) {
	received := make(chan string, 1)
	agent := regexp.MustCompile(`^DiscordBot \(https://\S+, \S+\)$`)
	discord := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var message struct{ Content string }
		err := json.NewDecoder(r.Body).Decode(&message)
		if err != nil || r.URL.RawQuery != "thread_id=7&wait=true" || !agent.MatchString(r.UserAgent()) {
			t.Errorf("got %s from %q: %v", r.URL, r.UserAgent(), err)
		}
		received <- message.Content
	}))
	defer discord.Close()
	held := storetest.Contest(ada())
	held.Category, held.Rank, held.Standings[1].Name = "deep-sea", "master", "Bot_Pebble"
	held.Standings = append(held.Standings, store.Standing{Name: "Cy", Place: 3, Total: 200, Left: true})
	delivery := ForContest([]Rule{{Actions: []Action{{Kind: Discord}}}}, held)[0]
	target := Target{Kind: Discord, Address: discord.URL + "/api/webhooks/1/x?thread_id=7", Content: speaking("es")}
	if result := NewSender(nil, Options{}).send(target, store.Queued{Delivery: delivery}); result.state != store.Sent {
		t.Fatalf("got %+v", result)
	}
	want := "Resultados del concurso de **Deep Sea** (rango Maestro) en Grand \\*Hall\\*\n" +
		"1\\. **Ada**: 450\n2\\. Pebble (bot): 100\n3\\. **Cy** (se fue): 200"
	if got := <-received; got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if got := cut("a" + strings.Repeat("🏆", 1000)); got != "a"+strings.Repeat("🏆", 999) {
		t.Errorf("cut to %d bytes", len(got))
	}
}

func TestADeletedWebhookIsLeftAloneUntilAReload(t *testing.T) {
	withMock(t, func(t *testing.T, m *mock) {
		m.replies = []string{"404 Unknown Webhook\r\n\r\n"}
		for range 2 {
			m.finishContest([]Action{{Kind: Discord, Target: "news"}}, ada())
		}
		s := m.sender(targets()[2:])
		m.after(time.Minute, 1, store.Failed, store.Failed)
		s.SetTargets(inEnglish(targets()[2:]))
		if _, err := m.store.ResendFailed(t.Context()); err != nil {
			t.Fatal(err)
		}
		m.after(pollEvery, 2)
	})
}
