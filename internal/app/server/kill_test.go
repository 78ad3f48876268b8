//go:build unix

package server_test

import (
	"bufio"
	"bytes"
	"database/sql"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/storage/store"
)

//nolint:gochecknoglobals // A test's flag has to be declared before it runs.
var kills = flag.Int("kills", 12, "how many times the crash test kills a server")

const (
	// doomed holds the work, the hour on the clock and the data folder of a server that is to be killed.
	doomed      = "CONTESTHALL_TEST_DOOMED"
	released    = "../../dev/scenarios/release/testdata/v1/data"
	instantHall = `
lobby: {music: none}
seasons: {when: "@hourly", points: [700, 400]}
tournaments.weekly: {registration: 1s, no-show: 1s, come-back: 1s, points: [1000, 600]}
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

// The work that a server is killed in.
const (
	starting     = "start"
	migrating    = "migration"
	competing    = "contest"
	buying       = "purchase"
	endingSeason = "season"
	inBracket    = "tournament"
)

// workUntilKilled is a whole server on a fake clock. It prints what its players read in chat, and "now" from when it
// may be killed.
func workUntilKilled(t *testing.T, work string, hour int, data string) {
	servertest.Run(t, testclient.Protocols()[0], instantHall, func(r *servertest.Rig) {
		r.Options.Data = data
		r.Pass(time.Duration(hour) * time.Hour)
		if work == starting || work == migrating {
			fmt.Println("now")
		}
		if r.Start(); work == endingSeason {
			r.Pass(4*time.Minute + 59*time.Second)
		}
		names, command := []string{"Kit", "Lu", "Mo"}, "contest join"
		switch work {
		case inBracket:
			names, command = names[:2], "tournament join"
		case buying:
			names = []string{"B" + store.NewID()}
		}
		var players []*servertest.Player
		for _, name := range names {
			p := r.Join(name)
			players = append(players, p)
			go printChat(r, p, work != endingSeason)
		}
		switch work {
		case endingSeason:
			fmt.Println("now")
		case buying:
			buyAll(r, players[0])
		}
		for tick := 0; ; tick++ {
			if work == inBracket && tick%20 == 0 {
				r.Command("tournament create weekly", func(string) {})
			}
			for _, p := range players {
				if tick%20 == 1 {
					p.Command(command)
				}
				if _, open := p.Menu(); open {
					p.Command("contest move 1")
				}
			}
			r.Pass(testclient.Tick)
		}
	})
}

func printChat(r *servertest.Rig, p *servertest.Player, dieAfterCredit bool) {
	for printed := 0; ; r.Pass(testclient.Tick) {
		for _, line := range p.Chat()[printed:] {
			fmt.Println(p.Name, strings.ReplaceAll(line.Text, "\n", " "))
			if printed++; dieAfterCredit && strings.Contains(line.Text, "You earned") ||
				strings.Contains(line.Text, "You bought") {
				fmt.Println("now")
			}
		}
	}
}

func buyAll(r *servertest.Rig, p *servertest.Player) {
	r.Console("points give " + p.Name + " 10000")
	for _, item := range []string{"Rising Star", "Party Cake", "Gold Glow", "Blossom", "Blue Fire"} {
		p.Command("shop")
		r.Pass(400 * time.Millisecond)
		p.Choose("Shop:", item)
		p.Opens(item)
		r.Pass(400 * time.Millisecond)
		p.Choose("Buy "+item+"?", "Yes, buy it")
		p.Hears("You bought " + item)
	}
}

// killOnce kills a server some time after it says "now", and returns what its players had read.
func killOnce(t *testing.T, work string, hour int, data string, delay time.Duration) string {
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=1m")
	cmd.Env = append(os.Environ(), fmt.Sprintf("%s=%s %d %q", doomed, work, hour, data), "TMPDIR="+t.TempDir())
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	armed := false
	var printed bytes.Buffer
	for lines := bufio.NewScanner(io.TeeReader(out, &printed)); lines.Scan(); {
		if lines.Text() == "now" && !armed {
			armed = true
			time.AfterFunc(delay, func() { _ = cmd.Process.Kill() })
		}
	}
	if err := cmd.Wait(); err == nil || err.Error() != "signal: killed" {
		t.Fatalf("in a %s, the server ended with %v:\n%.5000s", work, err, &printed)
	}
	return printed.String()
}

// Every twenty kills begin on a new copy of the first release's data. Now and then the clock goes back at a restart.
func TestAServerKilledAtRandomPaysWhatItAnnouncedOnce(t *testing.T) {
	var work, data string
	var hour int
	if _, err := fmt.Sscanf(os.Getenv(doomed), "%s %d %q", &work, &hour, &data); err == nil {
		workUntilKilled(t, work, hour, data)
	}
	t.Parallel()
	const perFolder = 20
	left, random, counts := *kills, rand.New(rand.NewPCG(5, 6)), map[string]int{}
	if testing.Short() {
		left = 5
	}
	for ; left > 0; left -= perFolder {
		data, told := t.TempDir(), ""
		if err := os.CopyFS(data, os.DirFS(released)); err != nil {
			t.Fatal(err)
		}
		for i := range min(left, perFolder) {
			work := []string{starting, competing, buying, inBracket, endingSeason}[i%5]
			longestMS := []int{150, 40, 15, 60, 20}[i%5]
			if _, err := os.Stat(filepath.Join(data, store.StampName)); err != nil && !testing.Short() {
				work, longestMS = migrating, 100<<min(i, 7) // However slow the machine, one gets through.
			}
			delay := time.Duration(random.IntN(longestMS*1000)) * time.Microsecond
			told += killOnce(t, work, i-min(i, 2*(random.IntN(5)/4)), data, delay)
			counts["kills in a "+work]++
		}
		requirePaidOnce(t, data, told, counts)
	}
	t.Log(counts)
	for _, kind := range []string{"credits told", "purchases told", "season prizes told", "tournaments paid"} {
		if counts[kind] == 0 && *kills >= 60 && !testing.Short() {
			t.Errorf("no %s", kind)
		}
	}
}

func requirePaidOnce(t *testing.T, data, told string, counts map[string]int) {
	storetest.Open(t, store.Options{Dir: data, Guard: true}).Close()
	db, err := storetest.Connect(store.Options{Dir: data})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	const entries = `SELECT count(*) FROM ledger l JOIN players p ON p.id = l.player WHERE p.name = $1 AND `
	for _, kind := range []struct{ name, line, where string }{
		{"credits", `You earned ([\d,]+) .* have ([\d,]+)`, `l.points = $2 AND l.balance = $3`},
		{"purchases", `You bought (.*)! .* ([\d,]+) `, `l.type = 'shop' AND $2 <> '' AND l.balance = $3`},
		{"season prizes", `Season (\d+) is over.* You won ([\d,]+)`, `l.type = 'season' AND note = $2 AND points = $3`},
	} {
		seen := map[string]bool{}
		for _, m := range regexp.MustCompile(`(?m)^(\w+) `+kind.line).FindAllStringSubmatch(told, -1) {
			digits := strings.NewReplacer(",", "").Replace
			n := count(t, db, entries+kind.where, m[1], digits(m[2]), digits(m[3]))
			// The news of a season is told again if the kill came before that was noted.
			if n != 1 || seen[m[0]] && kind.name != "season prizes" {
				t.Errorf("%q is in the ledger %d times; told before is %v", m[0], n, seen[m[0]])
			}
			seen[m[0]] = true
		}
		counts[kind.name+" told"] += len(seen)
	}
	counts["tournaments paid"] += count(t, db, `SELECT count(DISTINCT source) FROM ledger WHERE type = 'tournament'`)
	paid := func(kind string) string { return `SELECT total(points) FROM ledger WHERE type = '` + kind + `'` }
	for want, got := range map[string]string{
		`SELECT total(points) FROM standings`:       paid("contest"),
		`SELECT total(points) FROM entrants`:        paid("tournament"),
		`SELECT total(prize) FROM season_standings`: paid("season"),
		`SELECT -total(price) FROM purchases`:       paid("shop"),
		`SELECT total(balance) FROM players`:        `SELECT total(points) FROM ledger`,
		`SELECT 'ok'`:                               `SELECT * FROM pragma_integrity_check`,

		`SELECT count(*) FROM entrants WHERE place > 0`: `SELECT count(*) FROM entrants
			JOIN tournaments ON id = tournament WHERE state = 'finished'`,
		`SELECT 0`: `SELECT count(*) FROM season_standings JOIN seasons ON number = season WHERE closed IS NULL`,
	} {
		if count(t, db, `SELECT (`+want+`) = (`+got+`)`) != 1 {
			t.Errorf("%s differs from %s", got, want)
		}
	}
	requireReleasedRows(t, db, data)
}

// requireReleasedRows looks for the first release's data in the database and in the backup from before its migration.
func requireReleasedRows(t *testing.T, db *sql.DB, data string) {
	db.SetMaxOpenConns(1)
	backup := filepath.Join(data, "contesthall-schema-1.backup.db")
	if _, err := db.Exec(`ATTACH $1 AS old; ATTACH $2 AS copy`,
		"file:"+filepath.Join(released, store.FileName)+"?immutable=1", backup); err != nil {
		t.Fatal(err)
	}
	for _, rows := range []string{`* FROM %s.ledger`, `id, score, hash FROM %s.runs`, `* FROM %s.replays`} {
		for _, in := range []string{"main", "copy"} {
			if n := count(t, db, fmt.Sprintf(`SELECT count(*) FROM (SELECT `+rows+` EXCEPT SELECT `+rows+`)`,
				"old", in)); n > 0 {
				t.Errorf("%d of %s are missing", n, fmt.Sprintf(rows, in))
			}
		}
	}
	bans := count(t, db, `SELECT count(*) FROM old.marks WHERE flag = 'ban'`)
	if count(t, db, `SELECT count(*) FROM sanctions`) != bans {
		t.Error("the bans were not migrated once")
	}
	if left, _ := filepath.Glob(backup + ".*"); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func count(t *testing.T, db *sql.DB, query string, args ...any) (n int) {
	t.Helper()
	if err := db.QueryRow(query, args...).Scan(&n); err != nil {
		t.Fatal(query, err)
	}
	return n
}
