package web

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/play/series"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/directory"
)

// onFakeClock gives a scenario an empty site. Its clock starts on a Saturday at midnight UTC.
func onFakeClock(t *testing.T, config string, scenario func(*testing.T, *fixture)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) { scenario(t, newFixture(t, config)) })
}

func dataPath(page string) string {
	if page == "/" {
		return "/api/live"
	}
	return "/api" + page
}

// addFields notes the path and type of every value.
func addFields(fields map[string]bool, path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			addFields(fields, path+"."+key, inner)
		}
	case []any:
		for _, inner := range value {
			addFields(fields, path+"[]", inner)
		}
	default:
		fields[fmt.Sprintf("%s %T", path, value)] = true
	}
}

// Removing a field breaks clients, and a new one must be safe to show to the public.
func TestJSONHasExactlyTheListedFields(t *testing.T) {
	onFakeClock(t, "daily.pool: [timing]", func(t *testing.T, f *fixture) {
		fields, pages := map[string]bool{}, f.fillAsBusy()
		delete(pages, "long-name")
		for name, page := range pages {
			kind, _, _ := strings.Cut(name, ".")
			addFields(fields, kind, decode[any](f, dataPath(page)))
		}
		listed := strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/fields.txt")))), "\n")
		for _, field := range listed {
			if field = strings.TrimSpace(field); !fields[field] {
				t.Errorf("gone: %s", field)
			}
			delete(fields, field)
		}
		for _, field := range slices.Sorted(maps.Keys(fields)) {
			t.Errorf("not in testdata/fields.txt: %s", field)
		}
	})
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		links, seen := regexp.MustCompile(`<(?:a|link|img|script)\b[^>]* (?:href|src)="([^"#]*)`), map[string]bool{}
		for _, page := range f.fillAsBusy() {
			for _, link := range links.FindAllStringSubmatch(f.expect(http.StatusOK, page), -1) {
				if path := "/" + strings.TrimPrefix(strings.ReplaceAll(link[1], "&amp;", "&"), "./"); !seen[path] {
					seen[path] = true
					if !strings.Contains(path, "/picture.png") { // They are slow to draw, and the browser loads each.
						f.expect(http.StatusOK, path)
					}
				}
			}
		}
		if len(seen) < 100 {
			t.Errorf("only %d links were found", len(seen))
		}
	})
}

func TestANewServerHasEmptyListsAndSaysWhatToDo(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		f.save(0, store.Change{Visit: new(storetest.Player("Ann"))})
		for _, page := range []string{
			"/", "/games/merge", "/top/wins", "/top/points", "/contests",
			"/players/Ann", "/players/Ann/runs", "/players/Ann/contests",
			"/tournaments", "/cups", "/duels", "/top/ratings", "/daily", "/seasons", "/songs/contest_rhythm.nbs",
		} {
			if !strings.Contains(f.expect(http.StatusOK, page), `class="empty"`) {
				t.Errorf("%s has no hint", page)
			}
			if body := f.expect(http.StatusOK, dataPath(page)); strings.Contains(body, "null") {
				t.Errorf("%s: %s", page, body)
			}
		}
	})
}

func TestBoardsGoByPeriodAndPage(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		const day = 24 * time.Hour
		for i, age := range slices.Concat([]time.Duration{10 * day, 2 * day}, make([]time.Duration, 26)) {
			run := f.win(fmt.Sprint("P", i), "merge")
			run.Points -= i
			f.save(age, store.Change{Run: &run})
		}
		other := storetest.Win(storetest.Player("Other"))
		other.Board = "merge/512"
		f.save(0, store.Change{Run: &other})
		for query, want := range map[string]string{
			"": "25 rows from #1 P0, more true", "period=week": "25 rows from #1 P1, more true",
			"period=day": "25 rows from #1 P2, more true",
			"page=2":     "3 rows from #26 P25, more false", "period=day&page=2": "1 rows from #26 P27, more false",
			"board=merge/512": "1 rows from #1 Other, more false",
		} {
			v := decode[boardView](f, "/api/games/merge?"+query)
			got := fmt.Sprintf("%d rows from #%d %s, more %t",
				len(v.Leaders), v.Leaders[0].Place, v.Leaders[0].Name, v.More)
			if got != want {
				t.Errorf("%s: %s, want %s", query, got, want)
			}
		}
		page := f.expect(http.StatusOK, "/games/merge?period=day")
		if !strings.Contains(page, `href="./games/merge?page=2&amp;period=day"`) {
			t.Error("the next page loses the period")
		}
	})
}

func TestBadRequestsSayWhatIsWrong(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		for path, want := range map[string]refusal{
			"/nothing":                 notFound("no such page"),
			"/games/chess":             notFound("no such game"),
			"/games/merge?board=x":     notFound("no such board"),
			"/games/merge?period=year": badRequest("day, week, month, season or all"),
			"/top/wins?period=year":    badRequest("day, week, month, season or all"),
			"/contests?page=0":         badRequest("from 1 to 400"),
			"/top/wins?page=401":       badRequest("from 1 to 400"),
			"/top/points?page=two":     badRequest("from 1 to 400"),
			"/contests/x":              notFound("no such contest"),
			"/runs/x":                  notFound("no such run"),
			"/players/Nobody/runs":     notFound("Nobody of that name"),
			"/players/%00%ff":          notFound("no such page"),
		} {
			var got refusal
			err := json.Unmarshal([]byte(f.expect(want.Status, "/api"+path)), &got)
			if err != nil || !strings.Contains(got.Reason, want.Reason) {
				t.Errorf("/api%s: %q %v, want %q", path, got.Reason, err, want.Reason)
			}
			page := f.expect(want.Status, path)
			if !strings.Contains(page, want.Reason) || !strings.Contains(page, "<nav") {
				t.Errorf("%s does not say %q on a whole page", path, want.Reason)
			}
		}
		response := httptest.NewRecorder()
		f.ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/api/live", nil))
		if response.Code != http.StatusMethodNotAllowed {
			t.Errorf("POST: %d", response.Code)
		}
	})
}

func TestTextStaysText(t *testing.T) {
	const markup = `"><x-y>`
	config := "server: {motd: '" + markup + "'}\nhalls: {main: {display-name: '" + markup + "'}}"
	onFakeClock(t, config, func(t *testing.T, f *fixture) {
		player := storetest.Player(markup)
		run, contest := f.win(markup, "merge"), storetest.Contest(player)
		run.BoardLabel, contest.Standings[0].Partner = markup, markup
		f.save(0, store.Change{Run: &run})
		f.save(0, store.Change{Contest: &contest})
		f.now.Load().Halls[0].Contests = []directory.ContestStatus{
			{Category: markup, Standings: []directory.Standing{{Name: markup}}},
		}
		own := "/players/" + player.ID.String()
		for _, path := range []string{
			"/", "/games/merge", "/top/wins", "/contests", "/contests/" + contest.ID, "/runs/" + run.ID,
			own, own + "/runs", own + "/contests",
		} {
			page := f.expect(http.StatusOK, path+"?a="+markup)
			if strings.Contains(page, "<x-y") || !strings.Contains(page, "&lt;x-y&gt;") {
				t.Errorf("%s does not show the name as text", path)
			}
		}
		if page := f.expect(http.StatusOK, "/players?search=a"+markup); strings.Contains(page, "<x-y") {
			t.Error("a search is not shown as text")
		}
		policy := f.get("/").Header().Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("the policy is %q", policy)
		}
	})
}

func TestTextStaysTextInPartnersCupsTournamentsAndPreviews(t *testing.T) {
	const markup = `"><x-y>`
	onFakeClock(t, "cups.quick.display-name: '"+markup+"'", func(t *testing.T, f *fixture) {
		ann := storetest.Player("Ann")
		f.save(0, store.Change{Preferences: &store.Preferences{
			Player: ann, Partner: new("fox"), PartnerEdit: &store.PartnerEdit{Species: "fox", Name: new(markup)},
		}})
		rules := f.snapshot.Config.DefaultTournament("open")
		rules.DisplayName = markup
		open := store.Tournament{
			ID: store.NewID(), Name: markup, Rules: must(json.Marshal(rules)), State: store.Registering,
			Starts: time.Now(),
		}
		f.save(0, store.Change{Tournament: &open})
		for _, path := range []string{
			"/players/Ann", "/tournaments", "/tournaments/" + open.ID, "/cups", "/duels", "/songs?search=" + markup,
			"/tournaments/" + f.playTournament(series.Single, 1, markup, "Bobby").ID,
			"/duels/" + f.playSeries(store.Duel, "timing", []string{"timing"}, markup, "Bobby").ID,
			"/cups/" + f.playSeries(store.Cup, "quick", []string{"timing"}, "Cy", "Bobby").ID,
		} {
			request, response := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
			request.Host = `"><x-host>`
			f.ServeHTTP(response, request)
			if page := response.Body.String(); strings.Contains(page, "<x-") || !strings.Contains(page, "&lt;x-y&gt;") {
				t.Errorf("%s does not show the name as text", path)
			}
		}
	})
}

func TestHallsAreShownWhileTheDatabaseIsDown(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		f.store.Close()
		f.writes.Pending = 3
		if page := f.expect(http.StatusOK, "/"); !strings.Contains(page, "The stage is free") {
			t.Error("the front page has no hall")
		}
		response := f.get("/api/contests")
		if response.Code != http.StatusServiceUnavailable || response.Header().Get("Retry-After") != "5" ||
			strings.Contains(response.Body.String(), "sql") {
			t.Errorf("%d %v %s", response.Code, response.Header(), response.Body)
		}
		if health := f.expect(http.StatusOK, "/healthz"); health != `{"status":"degraded","pending_writes":3}`+"\n" {
			t.Error(health)
		}
		metrics := f.expect(http.StatusOK, "/metrics")
		if !strings.Contains(metrics, "contesthall_database_up 0\n") || strings.Contains(metrics, "undelivered") {
			t.Error(metrics)
		}
	})
}

func TestMetricsHoldTheServersFigures(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		halls := []directory.HallStatus{{ID: "main", Queue: 1, Contests: make([]directory.ContestStatus, 2)}}
		f.now.Store(&directory.VenueStatus{Players: 7, Halls: halls})
		f.writes.Pending = 4
		contest := storetest.Contest(storetest.Player("Ann"))
		contest.Deliveries = []store.Delivery{
			{ID: "a", Kind: "rcon", Target: "main", Body: "x"}, {ID: "b", Kind: "rcon", Target: "main", Body: "y"},
		}
		f.save(0, store.Change{Contest: &contest})
		for _, late := range []time.Duration{0, 900 * time.Microsecond, 1100 * time.Microsecond, time.Second} {
			f.meter.Record(late)
		}
		metrics := f.expect(http.StatusOK, "/metrics")
		for _, line := range []string{
			"players 7", `contests{hall="main"} 2`, `queued_players{hall="main"} 1`,
			"pending_writes 4", "database_up 1",
			`undelivered_rewards{state="waiting"} 2`, `undelivered_rewards{state="failed"} 0`,
			"tick_lateness_seconds_count 4",
			`tick_lateness_seconds_bucket{le="0.00025"} 1`, `tick_lateness_seconds_bucket{le="0.001"} 2`,
			`tick_lateness_seconds_bucket{le="0.1"} 3`,
		} {
			if !strings.Contains(metrics, "\ncontesthall_"+line+"\n") {
				t.Errorf("no line %s", line)
			}
		}
		if !strings.Contains(metrics, "\ngo_goroutines ") {
			t.Error("no figures of the Go runtime")
		}
		body := f.expect(http.StatusOK, "/api/lateness")
		if !strings.HasPrefix(body, `{"step_us":250,"counts":[1,0,0,1,1,0,`) || !strings.HasSuffix(body, ",0,1]}\n") {
			t.Error(body)
		}
		if health := f.expect(http.StatusOK, "/healthz"); health != `{"status":"ok","pending_writes":4}`+"\n" {
			t.Error(health)
		}
	})
}

func TestNumbersAreFormatted(t *testing.T) {
	n := newFixture(t, "").names
	got := []string{
		n.grouped(999), n.grouped(1234567), n.grouped(-123456), clock(61_250),
		n.count(1, "web.plays"), n.count(2000, "web.plays"), share(1, 8), share(5, 0), share(-1, 4),
	}
	want := []string{"999", "1,234,567", "-123,456", "1:01.2", "1 play", "2,000 plays", "12.5%", "0%", "0%"}
	if !slices.Equal(got, want) {
		t.Errorf("%q, want %q", got, want)
	}
}

func TestAClosedHallIsShownOnlyWhileAContestIsOn(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		on := []directory.ContestStatus{{Category: "cool", Rank: "normal", Phase: "judging"}}
		f.now.Store(&directory.VenueStatus{Halls: []directory.HallStatus{
			{ID: "a", Name: "Busy Hall", Closed: true, Contests: on}, {ID: "b", Name: "Idle Hall", Closed: true},
		}})
		page := f.expect(http.StatusOK, "/")
		for words, want := range map[string]bool{
			"Busy Hall <small>closed": true, "Every hall is closed": true, "Idle Hall": false, "/contest join": false,
		} {
			if strings.Contains(page, words) != want {
				t.Errorf("showing %q is %v", words, !want)
			}
		}
	})
}
