package web

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/play/series"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/tournament"
	"github.com/contesthall/contesthall/minigames"
)

// suspect is a player whose runs are held for review.
const suspect = "Ann_held"

// runMaker stores runs that all have one replay, since playing each would be slow.
func (f *fixture) runMaker(game string) func(name string, score float64) string {
	played := f.play("Kit", game, bots.Medium, 1)
	return func(name string, score float64) string {
		run := played
		run.ID, run.Player, run.Score, run.Kind = store.NewID(), storetest.Player(name), score, store.ContestRun
		if name == suspect {
			run.Suspicion = &store.Suspicion{Sign: "exact"}
		}
		f.save(0, store.Change{Run: &run})
		return run.ID
	}
}

// playContest has people pick, score and vote by a seed, beside bots. Any leaver goes after the third round.
func (f *fixture) playContest(seed uint32, leaver string, people ...string) store.Contest {
	hall, random := &f.snapshot.Config.Halls[0], minigames.NewRand(seed)
	driver := must(bots.NewDriver(contest.Setup{
		Rules: hall.Rules, Roster: f.snapshot.Config.Roster, Category: hall.Categories[1].Category, Seed: seed,
	}, 0))
	c, partners := driver.Contest(), f.snapshot.Config.Roster.Partners
	for _, name := range people {
		partner := partners[random.Below(len(partners))].ID
		_ = c.Enter(0, contest.Entrant{ID: name, Name: name, Partner: partner})
	}
	var turns []contest.Performed
	for now, pending := driver.Due(); pending; now, pending = driver.Due() {
		for _, event := range driver.Advance(now) {
			if turn, ok := event.(contest.Performed); ok {
				turns = append(turns, turn)
			} else if began, ok := event.(contest.PhaseBegan); ok {
				if began.Phase == contest.MoveSelection && began.Round == 4 {
					_ = c.Leave(now, leaver)
				}
				all := c.Contestants()
				for _, entrant := range all { // The contest refuses what is out of turn.
					_ = c.Pick(now, entrant.ID, random.Below(contest.MovesPerPartner))
					_ = c.Vote(now, entrant.ID, all[random.Below(len(all))].ID)
					if entrant.ID != leaver {
						_ = c.ReportScore(now, entrant.ID, float64(300+random.Below(700))/1000)
					}
				}
			}
		}
	}
	record := progress.StoredContest(store.NewID(), hall.ID, c)
	for i, s := range c.Standings() {
		line := &record.Standings[i]
		if line.Turns = progress.StoredTurns(turns, s.ID); !s.IsBot() {
			line.Player = storetest.Player(s.Name).ID
		}
	}
	return record
}

// playSeries stores a duel or a cup of some games, in which the entrants finish in their order. Bot_Pebble is a bot.
func (f *fixture) playSeries(kind store.SeriesKind, name string, games []string, entrants ...string) store.Series {
	played := store.Series{ID: store.NewID(), Kind: kind, Name: name, Rated: !slices.Contains(entrants, "Bot_Pebble")}
	for place, entrant := range entrants {
		played.Standings = append(played.Standings, store.SeriesStanding{Player: store.Player{Name: entrant}})
		line := &played.Standings[place]
		line.Place, line.Points, line.RatingChange = place+1, len(games)*(10-2*place), 16-32*place
		if kind == store.Duel {
			line.Points = len(games) * (1 - place)
		}
	}
	for number, game := range games {
		newRun := f.runMaker(game)
		for place, entrant := range entrants {
			line := &played.Standings[place]
			own := store.SeriesGame{Number: number + 1, Game: game, Place: place + 1, Score: 0.87 - 0.1*float64(place)}
			if entrant != "Bot_Pebble" {
				line.Player, own.RunID = storetest.Player(entrant), newRun(entrant, own.Score)
			}
			line.Games = append(line.Games, own)
		}
	}
	f.save(0, store.Change{Series: &played})
	return played
}

// playTournament stores one in which so many matches have been played, or for -1 one that has not begun. The second
// player misses match 3, and in the others the better seed scores more.
func (f *fixture) playTournament(format series.Format, matches int, entrants ...string) store.Tournament {
	rules := f.snapshot.Config.DefaultTournament("weekly-" + string(format))
	rules.Format, rules.Game = string(format), "timing"
	rules.Rewards = []config.Reward{{Commands: []string{"give {player} secret_prize"}}}
	t := store.Tournament{
		ID: store.NewID(), Name: rules.ID, Rules: must(json.Marshal(rules)), Seed: 987654321,
		State: store.Registering, Starts: time.Now().Add(time.Hour), Host: store.Host{Process: "secret_process"},
	}
	for i, name := range entrants {
		t.Entrants = append(t.Entrants, store.Entrant{Line: i, Player: storetest.Player(name)})
	}
	if matches >= 0 {
		f.playMatches(&t, must(series.New(tournament.Setup(t, rules))), matches)
	}
	f.save(0, store.Change{Tournament: &t})
	return t
}

func (f *fixture) playMatches(t *store.Tournament, played *series.Series, matches int) {
	newRun := f.runMaker("timing")
	for ; matches > 0 && !played.Over(); matches-- {
		match, scores, runs := played.Ready()[0], map[string]float64{}, map[string]string{}
		for i, player := range match.Players {
			if seed := must(strconv.Atoi(player)); match.ID != 3 || i == 0 {
				scores[player] = float64(80 - seed)
				runs[player] = newRun(t.Entrants[seed-1].Player.Name, scores[player]/100)
			}
		}
		fact := match.Scored(scores)
		fact.Runs = runs
		must(played.Apply(fact))
		t.Facts = append(t.Facts, must(json.Marshal(fact)))
	}
	if t.State, t.Starts = store.Playing, time.Now().Add(-time.Hour); played.Over() {
		t.State, t.Ended = store.Finished, time.Now().Add(time.Second)
	}
	for _, line := range played.Standings() {
		seed := must(strconv.Atoi(line.Entrant))
		e := &t.Entrants[seed-1]
		if e.Seed = seed; played.Over() {
			e.Place, e.Points = line.Place, int64(max(140-40*line.Place, 0))
		}
	}
}

// fillAsBusy fills the site with some of everything, and returns an address of each kind of page. The name of
// a variant has a dot after its kind.
func (f *fixture) fillAsBusy() map[string]string {
	f.store.SetMedalRules(func(_ store.Board, best store.Best) store.Medal { return store.Medal(best.Score * 4) })
	people, pages := samplePeople(), f.fillWithSamples()
	days := func(count int) store.SeasonRule {
		return func(starts time.Time) time.Time { return starts.AddDate(0, 0, count) }
	}
	must(f.store.PlanSeasons(f.t.Context(), days(2), false, time.Now().AddDate(0, 0, -3)))
	must(f.store.CloseSeason(f.t.Context(), 1, store.SeasonPrizes{Points: []int{500, 300, 200}}, time.Now()))
	must(f.store.PlanSeasons(f.t.Context(), days(14), false, time.Now()))
	story, newRun := f.playContest(4, people[2], people[:3]...), f.runMaker("timing")
	for i := range story.Standings {
		if line := &story.Standings[i]; !line.Bot && !line.Left {
			line.RunID, line.Points = newRun(line.Name, line.Minigame), int64(100/line.Place)
			pages["run.contest"] = "/runs/" + line.RunID
		}
	}
	tie := storetest.Contest(storetest.Player(people[1]), storetest.Player(people[4]), storetest.Player(people[5]))
	tie.Standings[1].Place, tie.Standings[1].Appeal, tie.Standings[1].Total = 1, 400, 450
	f.save(0, store.Change{Contest: &tie})
	f.save(0, store.Change{Contest: &story})
	pages["contest"], pages["contest.first-release"] = "/contests/"+story.ID, pages["contest"]

	for i := range 3 {
		duel := f.playSeries(store.Duel, "timing", []string{"timing", "timing"}, people[i], people[i+1])
		pages["duel"] = "/duels/" + duel.ID
	}
	cup := f.playSeries(store.Cup, "quick", []string{"timing", "wave", "whack"},
		people[1], "Bot_Pebble", people[0], people[6])
	pages["cup"] = "/cups/" + cup.ID
	for format, matches := range map[series.Format]int{
		series.Single: 99, series.Double: 5, series.RoundRobin: 4, series.Swiss: 5,
	} {
		pages["tournament."+string(format)] = "/tournaments/" + f.playTournament(format, matches, people[:7]...).ID
	}
	pages["tournament.open"] = "/tournaments/" + f.playTournament(series.Single, -1, people[5:]...).ID

	for _, name := range people[:3] {
		f.playDaily(name)
	}
	trained := f.play(people[0], "timing", bots.Hard, 2)
	trained.Training = &store.Training{Species: "fox", Category: "beauty", Points: 12}
	f.save(0, store.Change{Run: &trained})
	f.save(0, store.Change{Preferences: &store.Preferences{
		Player: trained.Player, PartnerEdit: &store.PartnerEdit{Species: "fox", Name: new("Biscuit")},
	}})
	song := f.snapshot.FreeSetup(f.snapshot.SongGame()).Settings[music.SongSetting]
	pages["song"], pages["season"] = fmt.Sprint("/songs/", song), "/seasons/current"
	pages["season.past"], pages["ratings"] = "/seasons/1", "/top/ratings"
	for _, list := range []string{"duels", "cups", "tournaments", "songs", "daily", "seasons"} {
		pages[list] = "/" + list
	}
	return pages
}
