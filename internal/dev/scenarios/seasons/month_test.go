package seasons_test

import (
	"cmp"
	"flag"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/dev/people"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/medals"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/internal/venue/season"
	"github.com/contesthall/contesthall/minigames/all"
)

//nolint:gochecknoglobals // A test's flag must be declared before the tests run.
var month = flag.Bool("month", false, "simulate 50 players for 31 days, and log the figures of docs/dev/simulations.md")

// group is some players with one habit.
type group struct {
	kind  string
	count int
	habit people.Habit
}

func TestASimulatedMonthCrossesASeasonsEndWithTheLedgerBalanced(t *testing.T) {
	config, days, groups := "seasons.length: 2d", 3, []group{
		{"brief", 3, people.Habit{DaysAWeek: 7, Games: 4, Contests: 1, First: 0.3, Peak: 0.8}},
		{"absent", 1, people.Habit{DaysAWeek: 1, Games: 4, Contests: 1, Peak: 0.5}},
	}
	if *month {
		config, days, groups = "", 31, []group{
			{"casual", 25, people.Casual()}, {"keen", 10, people.Keen()},
			{"regular", 15, people.Habit{DaysAWeek: 4, Games: 16, Contests: 3, First: 0.1, Peak: 0.8}},
		}
	}
	synctest.Test(t, func(t *testing.T) {
		s, started := newSimulation(t, config, days, groups), time.Now()
		servers := []season.Rollover{{Store: s.store, Log: slog.New(slog.DiscardHandler)}}
		servers = append(servers, servers[0])
		for s.day = 1; s.day <= days; s.day++ {
			for hour := range 24 {
				for i := range servers {
					must(servers[i].Advance(t.Context(), s.content.Config, time.Now(), time.Since(started)))
				}
				if hour == 18 {
					s.playEvening()
				}
				time.Sleep(time.Hour)
			}
		}
		s.requireBalanced()
		if *month {
			s.report("casual", days)
			s.report("keen", days)
		}
	})
}

func newSimulation(t *testing.T, config string, days int, groups []group) *simulation {
	path := filepath.Join(t.TempDir(), "halls.yml")
	must(0, os.WriteFile(path, []byte(config), 0o600))
	loader := must(content.NewLoader(path, false, all.Games(), protocol.NewVersions()))
	snapshot, _, err := loader.Load()
	s := &simulation{
		t: t, content: must(snapshot, err), library: loader.Library(), random: rand.New(rand.NewPCG(1, 2)),
		store: storetest.Open(t, store.Options{Memory: true}),
	}
	s.store.SetMedalRules(medals.NewTable(snapshot.Games).Grade)
	env := room.NewEnv(snapshot, s.library, nil)
	t.Cleanup(env.Close)
	for _, g := range groups {
		for i := range g.count {
			who := storetest.Player(fmt.Sprint(g.kind, i))
			storetest.Apply(t, s.store, time.Now(), store.Change{Visit: &who})
			s.people = append(s.people, &person{
				Player: &room.Player{Env: env, Profile: store.NewProfile(who)}, kind: g.kind, habit: g.habit,
				practice: map[string]int{}, owned: map[string]bool{}, earned: make([]int64, days),
			})
		}
	}
	return s
}

// playEvening has everyone come on the first day, and then on days spread evenly over the week. Contests have two
// players each, while there are two left.
func (s *simulation) playEvening() {
	var here []*person
	for _, p := range s.people {
		if (s.day-1)*p.habit.DaysAWeek%7 < p.habit.DaysAWeek {
			here = append(here, p)
			s.playDaily(p)
			for range p.habit.Games {
				s.playFreely(p)
			}
		}
	}
	for round, waiting := 0, slices.Clone(here); len(waiting) > 0; round++ {
		waiting = slices.DeleteFunc(waiting, func(p *person) bool { return p.habit.Contests <= round })
		s.random.Shuffle(len(waiting), func(i, j int) { waiting[i], waiting[j] = waiting[j], waiting[i] })
		for pair := range slices.Chunk(waiting, 2) {
			s.holdContest(pair)
		}
	}
	for _, p := range here {
		s.shop(p)
	}
}

func sum(points []int64) (total int64) {
	for _, p := range points {
		total += p
	}
	return total
}

// requireBalanced compares each ledger with the balance, with what the player was told, and with the config's prizes.
func (s *simulation) requireBalanced() {
	ctx, now, points := s.t.Context(), time.Now(), s.content.Config.Seasons.Points
	first, second := must(s.store.Season(ctx, 1, now)), must(s.store.Season(ctx, 0, now))
	if first.Closed.IsZero() || len(first.Standings) != len(s.people) || !second.Starts.Equal(first.Ends) {
		s.t.Fatalf("the seasons are %+v and %+v", first, second)
	}
	byType := map[store.EntryType]int64{}
	for _, p := range s.people {
		own := func(line store.SeasonStanding) bool { return line.ID == p.Profile.ID }
		var prizes, paid []int64
		if place := first.Standings[slices.IndexFunc(first.Standings, own)].Place; place <= len(points) {
			prizes = []int64{int64(points[place-1])}
		}
		balance := int64(0)
		for _, e := range slices.Backward(s.ledger(p)) {
			if balance += e.Points; e.Balance != balance || balance < 0 {
				s.t.Fatalf("%s's entries add up to %d at %+v", p.Profile.Name, balance, e)
			}
			if byType[e.Type] += e.Points; e.Type == store.SeasonEntry {
				paid = append(paid, e.Points)
			}
		}
		stored, want := must(s.store.Profile(ctx, p.Profile.ID, now)).Balance, sum(p.earned)+sum(prizes)-p.spent
		if balance != want || stored != want || !slices.Equal(paid, prizes) {
			s.t.Errorf("%s should have %d and the prize %v, but has %d, a ledger of %d and the prizes %v",
				p.Profile.Name, want, prizes, stored, balance, paid)
		}
	}
	s.t.Logf("%d runs, %d contests, %d purchases, %d training; points %v",
		s.runs, s.contests, s.purchases, s.trained, byType)
	const sources = 6 // games, contests, medals, the daily, the season and the shop
	if len(byType) != sources || s.trained == 0 {
		s.t.Error("some of the economy was not used")
	}
}

func (s *simulation) ledger(p *person) (entries []store.Entry) {
	for page := (store.Page{Limit: store.MaxPage}); page.Offset == len(entries); page.Offset += page.Limit {
		entries = append(entries, must(s.store.Ledger(s.t.Context(), p.Profile.ID, page))...)
	}
	return entries
}

// report logs medians for one kind of player. A day past the last is worked out from the last two weeks' earnings.
func (s *simulation) report(kind string, days int) {
	median := func(of func(*person) int) int {
		var values []int
		for _, p := range s.people {
			if p.kind == kind {
				values = append(values, of(p))
			}
		}
		return slices.Sorted(slices.Values(values))[len(values)/2]
	}
	s.t.Logf("%s: points on day 1 %d, in week 1 %d, in week 4 %d, in all %d; items %d", kind,
		median(func(p *person) int { return int(p.earned[0]) }),
		median(func(p *person) int { return int(sum(p.earned[:7])) }),
		median(func(p *person) int { return int(sum(p.earned[21:28])) }),
		median(func(p *person) int { return int(sum(p.earned)) }), median(func(p *person) int { return len(p.owned) }))
	for medal := store.Bronze; medal <= store.Diamond; medal++ {
		first := median(func(p *person) int { return cmp.Or(p.firstMedal[medal], days+1) })
		s.t.Logf("%s: first %v on day %d, and held in %d games", kind, medal, first, median(func(p *person) (n int) {
			for _, held := range must(s.store.Profile(s.t.Context(), p.Profile.ID, time.Now())).Medals {
				if held >= medal {
					n++
				}
			}
			return n
		}))
	}
	for _, item := range s.itemsByPrice() {
		s.t.Logf("%s: %s, for %d, on day %d", kind, item.ID, item.Price, median(func(p *person) int {
			short := int64(item.Price)
			for i, earned := range p.earned {
				if short -= earned; short <= 0 {
					return i + 1
				}
			}
			return days + 1 + int(short*14/sum(p.earned[days-14:]))
		}))
	}
}
