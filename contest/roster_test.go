package contest_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/contest"
)

func TestEveryBuiltInPartnerHasCombosAJamAndAGuard(t *testing.T) {
	roster := contest.DefaultRoster()
	if err := roster.Check(); err != nil {
		t.Fatal(err)
	}
	same(t, "moves", len(roster.Moves), 40)
	for _, species := range roster.Partners {
		jams, guards := 0, 0
		for _, id := range species.Moves {
			move, _ := roster.Move(id)
			hasMove := func(next string) bool { return slices.Contains(species.Moves, next) }
			if !slices.ContainsFunc(move.FollowUps, hasMove) {
				t.Errorf("%s sets up none of the %s's moves", id, species.ID)
			}
			if move.Jam {
				jams++
			} else if move.Guard {
				guards++
			}
		}
		same(t, species.ID+" jams", jams, 1)
		same(t, species.ID+" guards", guards, 1)
		same(t, species.ID+" stats", len(species.Stats), 5)
	}
}

func TestExtendAddsAndReplaces(t *testing.T) {
	builtIn, more := contest.DefaultRoster(), fixtureRoster(t)
	more.Partners = append(more.Partners, more.Partners[0])
	more.Partners[1].ID = "wolf"
	extended := builtIn.Extend(more)
	same(t, "faults", extended.Check(), nil)
	same(t, "partners", len(extended.Partners), len(builtIn.Partners)+1)
	wolf, _ := extended.Partner("wolf")
	same(t, "replaced", wolf.Entity, "cow")
	same(t, "the original", builtIn, contest.DefaultRoster())
}

func TestCheckNamesEveryFaultOfARoster(t *testing.T) {
	roster := fixtureRoster(t)
	roster.Version, roster.Moves[0].Particle, roster.Moves[1].FollowUps = 2, "smoke", []string{"nap"}
	roster.Moves = append(roster.Moves, roster.Moves[2])
	roster.Partners[0].Stats["cool"], roster.Partners[0].Moves = 256, []string{"dash", "dash", "fly"}
	err := roster.Check()
	faults := []string{
		"version is 2", `"smoke"`, `"nap"`, `"honk" is listed twice`, "is 256",
		"has 3 moves", `"dash" twice`, `"fly"`,
	}
	for _, want := range faults {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q is missing from: %v", want, err)
		}
	}
}

func TestPartnersForACategoryHaveAMoveOfIt(t *testing.T) {
	roster := contest.DefaultRoster()
	for _, category := range contest.Categories() {
		same(t, category.ID, len(roster.PartnersFor(category)), 8)
	}
	isWolf := func(s contest.Species) bool { return s.ID == "wolf" }
	for wolfSuits, category := range map[bool]contest.Category{
		false: {ID: "art", Related: []string{"beauty"}}, true: {ID: "mining"},
	} {
		same(t, category.ID, slices.ContainsFunc(roster.PartnersFor(category), isWolf), wolfSuits)
	}
}
