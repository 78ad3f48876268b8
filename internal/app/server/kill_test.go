//go:build unix

package server_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/storage/store"
)

const (
	doomedFolder = "CONTESTHALL_TEST_DOOMED"
	instantHall  = `
lobby: {music: none}
halls:
  main:
    rounds: 1
    daily-limit: 10000
    contestants: {min: 1, max: 2}
    bots: {enabled: false}
    minigames: {selection-mode: disabled}
    phases: {registration: 100ms, introduction: 50ms, presentation: 50ms, move-selection: 200ms,
      turn: 50ms, judging: 50ms, results: 50ms}
`
)

// competeUntilKilled is a whole server on a fake clock, and prints what its players read in chat.
func competeUntilKilled(t *testing.T, data string) {
	servertest.Run(t, testclient.Protocols()[0], instantHall, func(r *servertest.Rig) {
		r.Options.Data = data
		fmt.Println("starting")
		r.Start()
		players := []*servertest.Player{r.Join("Ada"), r.Join("Bo"), r.Join("Cy")}
		printed := make([]int, len(players))
		for tick := 0; ; tick++ {
			for i, p := range players {
				if tick%20 == 0 {
					p.Command("contest join")
				}
				if _, open := p.Menu(); open {
					p.Command("contest move 1")
				}
				for _, line := range p.Chat()[printed[i]:] {
					fmt.Println(p.Name, line.Text)
					printed[i]++
				}
			}
			r.Pass(testclient.Tick)
		}
	})
}

// credit is one of a player's, known by the balance that it left.
type credit struct {
	player          string
	points, balance int
}

// killOnce kills a server a random time after it starts, or after it first pays, and returns the credits that players
// were told of.
func killOnce(t *testing.T, data string, random *rand.Rand) (told []credit) {
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=1m")
	cmd.Env = append(os.Environ(), doomedFolder+"="+data, "TMPDIR="+t.TempDir())
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	earned := regexp.MustCompile(`^(\w+) You earned (\d+) .* have (\d+)`)
	awaited, delay := min(random.IntN(5), 1), time.Duration(random.IntN(40_000))*time.Microsecond
	var printed bytes.Buffer
	for lines := bufio.NewScanner(io.TeeReader(out, &printed)); lines.Scan(); {
		if match := earned.FindStringSubmatch(lines.Text()); match != nil {
			points, _ := strconv.Atoi(match[2])
			balance, _ := strconv.Atoi(match[3])
			told = append(told, credit{match[1], points, balance})
		}
		if len(told) == awaited {
			awaited = -1
			time.AfterFunc(delay, func() { _ = cmd.Process.Kill() })
		}
	}
	if err := cmd.Wait(); err == nil || err.Error() != "signal: killed" {
		t.Fatalf("the server ended with %v:\n%s", err, &printed)
	}
	return told
}

// Each server's clock starts at the same moment, so it also goes back at every restart.
func TestAServerKilledAHundredTimesPaysWhatItAnnouncedOnce(t *testing.T) {
	if data := os.Getenv(doomedFolder); data != "" {
		competeUntilKilled(t, data)
	}
	t.Parallel()
	kills, random, data := 100, rand.New(rand.NewPCG(5, 6)), t.TempDir()
	if testing.Short() {
		kills = 4
	}
	var told []credit
	for range kills {
		told = append(told, killOnce(t, data, random)...)
	}
	storetest.Open(t, store.Options{Dir: data})
	db, err := storetest.Connect(store.Options{Dir: data})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	seen := map[credit]bool{}
	for _, c := range told {
		var entries int
		err := db.QueryRow(`SELECT count(*) FROM ledger l JOIN players p ON p.id = l.player
			WHERE p.name = $1 AND l.points = $2 AND l.balance = $3`,
			c.player, c.points, c.balance).Scan(&entries)
		if entries != 1 || seen[c] {
			t.Errorf("%+v is in the ledger %d times (%v); told before is %v", c, entries, err, seen[c])
		}
		seen[c] = true
	}
	var prizes, paid, balances int
	var integrity string
	err = db.QueryRow(`SELECT (SELECT sum(points) FROM standings), (SELECT sum(points) FROM ledger),
		(SELECT sum(balance) FROM players),
		(SELECT * FROM pragma_integrity_check)`).Scan(&prizes, &paid, &balances, &integrity)
	if err != nil || len(told) < kills/2 || paid != prizes || balances != prizes || integrity != "ok" {
		t.Errorf("%d credits told; prizes %d, paid %d, balances %d, integrity %s (%v)", len(told), prizes, paid,
			balances, integrity, err)
	}
	t.Logf("%d credits were announced", len(told))
}
