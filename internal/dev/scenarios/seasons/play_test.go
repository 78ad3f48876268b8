package seasons_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/dev/people"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/daily"
	"github.com/contesthall/contesthall/internal/venue/partner"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// simulation is a server's rules and store, without its rooms and sockets.
type simulation struct {
	t       *testing.T
	content *content.Snapshot
	library *music.Library
	store   *store.Store
	random  *rand.Rand
	people  []*person
	// day counts from 1.
	day                                int
	runs, contests, purchases, trained int
}

type person struct {
	*room.Player
	kind  string
	habit people.Habit
	// practice counts their runs of each game.
	practice map[string]int
	owned    map[string]bool
	// earned is what the store said that play paid, on each day, and spent what the shop charged.
	earned []int64
	spent  int64
	// firstMedal has the day of their first of each kind, or 0.
	firstMedal [store.Diamond + 1]int
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (s *simulation) apply(c store.Change) store.Outcome {
	outcome := storetest.Apply(s.t, s.store, time.Now(), c)
	for _, p := range s.people {
		credit := outcome.For(p.Profile.ID)
		p.earned[s.day-1] += max(credit.Points, 0)
		s.trained += credit.Trained
		for _, award := range credit.Medals {
			p.earned[s.day-1] += award.Points
			for medal := award.Medal; medal > store.NoMedal && p.firstMedal[medal] == 0; medal-- {
				p.firstMedal[medal] = s.day
			}
		}
	}
	return outcome
}

func (s *simulation) prepare(game *minigames.Definition, setup minigames.Setup, inArena bool) content.Prepared {
	prepared := must(content.Prepare(s.library, game, setup))
	if prepared.Setup.Seed = s.random.Uint32(); inArena {
		return prepared.InArena()
	}
	return prepared
}

func (s *simulation) play(p *person, prepared content.Prepared, kind store.RunKind) store.Run {
	game := prepared.Game
	run := people.Play(game, prepared.Setup, p.habit.Skill(p.practice[game.ID]), s.content.FreeInArena(game))
	p.practice[game.ID]++
	s.runs++
	record := progress.NewRecord(p.Player, prepared, run, kind)
	partner.Train(p.Player, &record, game, nil)
	return record
}

// playFreely plays any game, and a song at the difficulty that suits the player.
func (s *simulation) playFreely(p *person) {
	game := s.content.Games[s.random.IntN(len(s.content.Games))]
	setup, rules := s.content.FreeSetup(game), s.content.Config.Games.ByID[game.ID]
	if game.Charted {
		level := int(p.habit.Skill(p.practice[game.ID]) * 4)
		setup.Settings = minigames.Settings{"difficulty": string(contest.Difficulties()[level])}
	}
	record := s.play(p, s.prepare(game, setup, s.content.FreeInArena(game)), store.FreePlay)
	switch {
	case game.Family != minigames.Arcade || !record.Won:
	case record.Duration < rules.ShortestGame:
		record.Refused = "too quick"
	default:
		record.Claim = &store.Claim{Points: int64(rules.Points), DailyLimit: rules.DailyWins}
	}
	s.apply(store.Change{Run: &record})
}

func (s *simulation) playDaily(p *person) {
	if err := daily.Draw(s.t.Context(), s.store, s.content, s.library, s.random.Uint32); err != nil {
		s.t.Fatal(err)
	}
	today := s.store.Calendar().DayOf(time.Now())
	challenge := must(s.store.Dailies(s.t.Context(), today, today))[0]
	prepared := content.Prepared{Game: s.content.Games.Find(challenge.Game), Board: challenge.Board()}
	if err := json.Unmarshal([]byte(challenge.Setup), &prepared.Setup); err != nil {
		s.t.Fatal(err)
	}
	record := s.play(p, prepared, store.DailyRun)
	try := s.apply(store.Change{DailyTry: &store.DailyTry{Player: record.Player, Day: today, RunID: record.ID}})
	record.Claim = &store.Claim{Points: int64(daily.Pay(s.content.Config, try.Daily.Streak))}
	s.apply(store.Change{Run: &record})
}

// enter is a player with their trained partner, and the highest rank that is open to them.
func (s *simulation) enter(p *person, category string) (contest.Entrant, contest.Rank) {
	p.Profile = must(s.store.Profile(s.t.Context(), p.Profile.ID, time.Now()))
	species := partner.Of(p.Player, s.content.Config.Roster).ID
	return contest.Entrant{
		ID: p.Profile.ID.String(), Name: p.Profile.Name, Partner: species,
		Training: &contest.Training{Stats: p.Profile.Partners[species].Trained},
	}, progress.HighestRank(p.Player, category)
}

// holdContest has bots fill the other places, at the highest rank that all the players have opened.
func (s *simulation) holdContest(players []*person) {
	hall := &s.content.Config.Halls[0]
	setup := contest.Setup{
		Rules: hall.Rules, Roster: s.content.Config.Roster, Rank: contest.Master, Seed: s.random.Uint32(),
		Category: hall.Categories[s.random.IntN(len(hall.Categories))].Category,
	}
	var entrants []contest.Entrant
	for _, p := range players {
		entrant, rank := s.enter(p, setup.Category.ID)
		entrants, setup.Rank = append(entrants, entrant), min(setup.Rank, rank)
	}
	driver := must(bots.NewDriver(setup, 0))
	c, runs := driver.Contest(), map[string]string{}
	for _, entrant := range entrants {
		must(0, c.Enter(0, entrant))
	}
	for now, pending := driver.Due(); pending; now, pending = driver.Due() {
		driver.Advance(now)
		if state := c.State(); state.Phase == contest.MoveSelection {
			s.pickMoves(c, now, players)
		} else if state.Phase == contest.Minigame && len(runs) == 0 {
			s.playContestGame(driver, players, runs)
		}
	}
	record := progress.StoredContest(store.NewID(), hall.ID, c)
	record.DailyLimit = &hall.DailyLimit
	for i, standing := range c.Standings() {
		if !standing.IsBot() {
			line := &record.Standings[i]
			line.Player, line.RunID = uuid.MustParse(standing.ID), runs[standing.ID]
			line.Points = int64(hall.Points[standing.Place-1])
		}
	}
	s.contests++
	s.apply(store.Change{Contest: &record})
}

// pickMoves has each take the menu's highest figure as often as their peak skill says, and otherwise any move.
func (s *simulation) pickMoves(c *contest.Contest, now time.Duration, players []*person) {
	position, _ := c.Position()
	for seat, p := range players {
		slot := s.random.IntN(contest.MovesPerPartner)
		if s.random.Float64() < p.habit.Peak {
			for other := range contest.MovesPerPartner {
				if position.Figure(seat, other) > position.Figure(seat, slot) {
					slot = other
				}
			}
		}
		if contestant := c.Contestants()[seat]; contestant.Pick == contest.NoPick {
			must(0, c.Pick(now, contestant.ID, slot))
		}
	}
}

func (s *simulation) playContestGame(driver *bots.Driver, players []*person, runs map[string]string) {
	c, hall := driver.Contest(), &s.content.Config.Halls[0]
	game, start := s.content.Games.Find(c.State().Game), c.State().Go
	prepared := s.prepare(game, s.content.HallSetup(hall, game, c.Setup().Rank), s.content.HallInArena(hall, game))
	must(0, driver.StartGame(must(bots.Rehearse(game, prepared.Setup, c.Contestants()))))
	driver.Advance(start)
	for _, p := range players {
		record, id := s.play(p, prepared, store.ContestRun), p.Profile.ID.String()
		s.apply(store.Change{Run: &record})
		runs[id] = record.ID
		must(0, c.ReportScore(start, id, record.Score))
	}
}

// shop asks for everything that the player lacks, cheapest first, until the store declines.
func (s *simulation) shop(p *person) {
	for _, item := range s.itemsByPrice() {
		if p.owned[item.ID] {
			continue
		}
		switch declined := s.apply(store.Change{Purchase: &store.Purchase{
			Player: p.Profile.Player, Item: store.Item{Type: item.Type, ID: item.ID}, Price: int64(item.Price),
			Number: 1, Limit: 1,
		}}).Declined; declined {
		case "":
			p.owned[item.ID], p.spent = true, p.spent+int64(item.Price)
			s.purchases++
		case store.TooFewPoints:
			return
		default:
			s.t.Fatalf("%s was declined: %s", item.ID, declined)
		}
	}
}

func (s *simulation) itemsByPrice() []config.ShopItem {
	return slices.SortedStableFunc(slices.Values(s.content.Config.Shop.Items),
		func(a, b config.ShopItem) int { return a.Price - b.Price })
}
