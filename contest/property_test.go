package contest_test

import (
	"slices"
	"testing"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/minigames"
)

func TestRandomCommandsLeaveNoContestStuck(t *testing.T) {
	endings := map[contest.Ending]int{}
	for seed := range uint32(300) {
		f := playAtRandom(t, seed, false)
		checkEvents(t, seed, f)
		endings[f.State().Ending]++
		same(t, "events when advanced in small steps", playAtRandom(t, seed, true).events, f.events)
	}
	if len(endings) != 4 || endings[contest.Finished] < 75 {
		t.Errorf("the commands do not cover every ending well: %v", endings)
	}
}

func playAtRandom(t *testing.T, seed uint32, smallSteps bool) *fixture {
	rand := minigames.NewRand(seed)
	f := newFixture(t, func(s *contest.Setup) {
		withBots(s)
		s.Seed, s.Rules.Selection = seed, contest.SelectionModes()[rand.Below(5)]
		s.Rules.MaxContestants, s.Rules.Bots.FillEmptySlots = rand.Between(2, contest.MaxContestants), rand.Below(3) > 0
		s.Rules.Times.GameLimit = 30 * time.Second
		if rand.Below(10) == 0 {
			s.Rules.Times = contest.Times{Registration: 30 * time.Second}
		}
	})
	ids := []string{"ann", "bo", "cy", "di", "bot1", "bot2", "bot3"}
	for f.State().Phase != contest.Over && f.now < 10*time.Minute {
		span := time.Duration(rand.Below(1500)) * time.Millisecond
		if smallSteps {
			f.wait(span / 2)
			span -= span / 2
		}
		f.now += span
		now, id, who := f.now, ids[rand.Below(len(ids))], ids[rand.Below(4)]
		// Refusals are expected: the point is what the contest does with the rest.
		switch roll := rand.Below(1000); {
		case roll < 1:
			_ = f.Cancel(now)
		case roll < 8:
			_ = f.Leave(now, id)
		case roll < 40:
			_ = f.Drop(now, who)
		case roll < 140:
			_ = f.Rejoin(now, who)
		case roll < 260:
			_ = f.Enter(now, person(who))
		case roll < 320:
			_ = f.AskToStart(now, id)
		case roll < 360:
			_ = f.Spectate(now, who)
		case roll < 400:
			_ = f.Cheer(now, id)
		case roll < 640:
			_ = f.Pick(now, id, rand.Between(-1, 4))
		case roll < 680:
			_ = f.VoteGame(now, id, f.Setup().Rules.Pool[rand.Below(5)])
		case roll < 740:
			_ = f.Skip(now, id, rand.Float())
		case roll < 860:
			_ = f.ReportScore(now, id, rand.Float())
		default:
			_ = f.Vote(now, who, id)
		}
		f.State()
		f.Preview(id)
		f.Advise(id)
	}
	f.wait(0)
	return f
}

func checkEvents(t *testing.T, seed uint32, f *fixture) {
	if _, pending := f.Due(); pending {
		t.Fatalf("seed %d: stuck at %+v", seed, f.State())
	}
	if last, ok := f.events[len(f.events)-1].(contest.PhaseBegan); !ok || last.Phase != contest.Over {
		t.Fatalf("seed %d: the last event is not the end", seed)
	}
	var at, deadline time.Duration
	appeal, gone := map[string]int{}, map[string]bool{}
	for _, event := range f.events {
		if event.When() < at || event.When() > deadline {
			t.Fatalf("seed %d: %+v is outside %v to %v", seed, event, at, deadline)
		}
		at = event.When()
		switch e := event.(type) {
		case contest.PhaseBegan:
			deadline = e.Deadline
		case contest.GameEnded:
			deadline = e.Until
		case contest.Entered:
			gone[e.Entrant.ID] = false
		case contest.PresenceChanged:
			gone[e.ID] = e.Presence == contest.Gone
		case contest.Performed:
			appeal[e.ID] += e.Score.Total
			appeal[e.Jammed] -= e.Jam
			if gone[e.ID] || gone[e.Jammed] || e.Excitement < 0 || e.Excitement > 100 {
				t.Fatalf("seed %d: impossible turn %+v", seed, e)
			}
		case contest.Decided:
			if slices.ContainsFunc(e.Standings, func(s contest.Standing) bool {
				return s.Moves != appeal[s.ID] || s.Left != gone[s.ID] || s.Ribbon && (s.Left || s.IsBot()) ||
					s.Moves < 0 || s.Place == 0 && !s.Left
			}) {
				t.Fatalf("seed %d: standings %+v do not follow from turns %v", seed, e.Standings, appeal)
			}
		}
	}
	same(t, "has standings", len(all[contest.Decided](f)) == 1, f.State().Ending == contest.Finished)
}
