package cli_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/scenarios/gamelist"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

func TestEveryCommandFollowsTheGameList(t *testing.T) {
	for name, games := range gamelist.Samples() {
		t.Run(name, func(t *testing.T) {
			sh, game := newShell(t), games[len(games)-1]
			sh.games = games
			checkClean := func() {
				t.Helper()
				if _, warnings := sh.run(0, "check"); warnings != "" {
					t.Error(warnings)
				}
			}
			checkClean()
			sh.prints("games", game.Name)
			sh.prints("__complete simulate :"+game.ID[:2], game.ID)
			sh.prints("simulate "+game.ID+" --bot perfect --runs 1", game.Name+": 1 run")
			for _, hall := range []string{"main", "party", "guild"} {
				held := decode[store.Contest](sh, "simulate contest --hall "+hall)
				if !slices.Contains(games.IDs(), held.Game) {
					t.Errorf("%s played %q", hall, held.Game)
				}
			}

			sh.prints("init")
			sh.contains(read("halls.schema.json"), `"`+game.ID+`": {`)
			sh.contains(read("messages/en.yml"), "game."+game.ID+".goal")
			for _, file := range []string{"messages/en.yml", "messages/es.yml"} {
				_, examples, _ := strings.Cut(read(file), "version: 1\n")
				sh.write(file, strings.ReplaceAll(examples, "\n# ", "\n"))
			}
			checkClean()
			sh.write("halls.yml", "halls: {main: {minigames: {category-mapping: {cool: "+game.ID+"}}}}")
			sh.prints("simulate contest", game.Name)
		})
	}
}

func TestRunsOfAnAddedGameAreReadWithItAndWithoutIt(t *testing.T) {
	sh, db := withServer(t)
	mine := gamelist.Copy("spot", "Mine")
	storetest.Apply(t, db, noon(), store.Change{Run: playedAt(mine, "added", 1)})
	sh.games = append(all.Games(), mine)
	sh.prints("replay verify", "2 runs verified")
	sh.prints("replay draw added -o run.gif --width 160", "Wrote")

	sh.games = all.Games()
	sh.prints("history", "added", "mine")
	sh.prints("history --csv", "added")
	stdout, stderr := sh.run(1, "replay verify")
	sh.contains(stdout, "1 run verified")
	sh.contains(stderr, `run added: the replay is of "mine"`)
	sh.fails(1, "replay draw added -o other.gif", `run added: the replay is of "mine"`)
}

func TestAGamesPanicIsReported(t *testing.T) {
	sh, db := withServer(t)
	mine := gamelist.Copy("spot", "Mine")
	storetest.Apply(t, db, noon(), store.Change{Run: playedAt(mine, "added", 1)})
	sh.games = append(all.Games(), gamelist.PanicsOnInput(mine))
	const message = "the game mine panicked: bad key"
	stdout, stderr := sh.run(1, "replay verify")
	sh.contains(stdout, "1 run verified")
	sh.contains(stderr, "run added: "+message)
	sh.fails(1, "simulate mine", message, "inputPanic.Input")
	sh.write("halls.yml", "halls: {main: {minigames: {category-mapping: {cool: mine}}}}")
	sh.fails(1, "simulate contest", message)

	sh.games = append(all.Games(), gamelist.PanicsOnDraw(mine))
	sh.fails(1, "replay draw added -o run.gif", "the game mine panicked: out of paint")
}

type negativeScore struct{ minigames.Game }

func (negativeScore) Tally() minigames.Tally { return minigames.Tally{Score: -1} }

func TestSimulateShowsAScoreThatIsOutOfRange(t *testing.T) {
	sh, mine := newShell(t), gamelist.Copy("spot", "Mine")
	start := mine.Start
	mine.Start = func(env *minigames.Env) minigames.Game { return negativeScore{start(env)} }
	sh.games = minigames.List{mine}
	sh.prints("simulate mine --runs 1 --bot idle", "lowest -1.000")
}
