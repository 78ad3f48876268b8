//go:build linux

package queue

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// These faults need a real process, so the test binary runs itself in one of the roles below.
func TestMain(m *testing.M) {
	role, dir := os.Getenv("QUEUE_TEST_ROLE"), os.Getenv("QUEUE_TEST_DIR")
	switch role {
	case "":
		os.Exit(m.Run())
	case "earner", "spooler":
		earnUntilKilled(dir, role == "spooler")
	case "full-disk":
		fillDisk(dir)
	case "no-room":
		forbidGrowth(dir)
	case "nobody":
		if os.Getuid() == 0 { // Root ignores permissions.
			exitOn(syscall.Setuid(65534))
		}
		fallthrough
	case "opener":
		for _, readOnly := range []bool{false, true} {
			_, err := store.Open(context.Background(), store.Options{Dir: dir, ReadOnly: readOnly})
			fmt.Printf("read-only %t: %v\n", readOnly, err)
		}
	}
}

func exitOn(err error) {
	if err != nil {
		fmt.Println("error", err)
		os.Exit(1)
	}
}

func child(role, dir string) *exec.Cmd {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), "QUEUE_TEST_ROLE="+role, "QUEUE_TEST_DIR="+dir)
	return cmd
}

func endlessWin() store.Run {
	run := storetest.Win(ada())
	run.Claim.DailyLimit = 1 << 30
	run.Claim.Deliveries = []store.Delivery{{ID: run.ID, Target: "main"}}
	return run
}

// earnUntilKilled prints the id of each run once it is stored or, if the database is down, once it is spooled.
func earnUntilKilled(dir string, down bool) {
	fmt.Println("starting")
	s, err := store.Open(context.Background(), store.Options{Dir: dir})
	exitOn(err)
	q, err := open(s, func(ctx context.Context, changes ...store.Change) ([]store.Outcome, error) {
		if down {
			return nil, errors.New("down")
		}
		return s.Apply(ctx, changes...)
	}, Options{Dir: dir})
	exitOn(err)
	slots := make(chan struct{}, 3)
	for {
		slots <- struct{}{}
		run := endlessWin()
		q.SaveRun(run, func(r Result) {
			exitOn(r.Err)
			if r.Pending == down {
				fmt.Println("announced", run.ID)
				<-slots
			}
		})
	}
}

// killOnce kills a child a random time after its first few lines, and returns the runs that it announced.
func killOnce(t *testing.T, role, dir string, random *rand.Rand) (announced []string) {
	cmd := child(role, dir)
	out, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	linesLeft, delay := 1+random.IntN(4), time.Duration(random.IntN(3000))*time.Microsecond
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if id, ok := strings.CutPrefix(lines.Text(), "announced "); ok {
			announced = append(announced, id)
		} else if lines.Text() != "starting" {
			t.Error(lines.Text())
		}
		if linesLeft--; linesLeft == 0 {
			time.AfterFunc(delay, func() { _ = cmd.Process.Kill() })
		}
	}
	if err := cmd.Wait(); err == nil || err.Error() != "signal: killed" {
		t.Fatalf("the child ended with %v", err)
	}
	return announced
}

func TestKilledAtAHundredRandomMoments(t *testing.T) {
	random, dir := rand.New(rand.NewPCG(1, 2)), t.TempDir()
	var announced []string
	for range 100 {
		role := "earner"
		if random.IntN(4) == 0 {
			role = "spooler"
		}
		announced = append(announced, killOnce(t, role, dir, random)...)
	}
	if len(announced) < 100 {
		t.Fatalf("only %d credits were announced", len(announced))
	}
	requireCreditedOnce(t, dir, announced)
}

func TestKilledWhileCreatingTheDatabase(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 20 {
		dir := t.TempDir()
		requireCreditedOnce(t, dir, killOnce(t, "earner", dir, random))
	}
}

func requireCreditedOnce(t *testing.T, dir string, announced []string) {
	t.Helper()
	o := store.Options{Dir: dir}
	q, err := Open(storetest.Open(t, o), Options{Dir: dir})
	check(t, err)
	check(t, q.Close())
	db, err := storetest.Connect(o)
	check(t, err)
	defer db.Close()
	for _, id := range announced {
		var n int
		if err := db.QueryRow(`SELECT count(*) FROM ledger WHERE source = $1`, id).Scan(&n); n != 1 {
			t.Errorf("run %s is in the ledger %d times (%v)", id, n, err)
		}
	}
	var entries, runs, deliveries, balance int
	var integrity string
	totals := db.QueryRow(`SELECT (SELECT count(*) FROM ledger), (SELECT count(*) FROM runs),
		(SELECT count(*) FROM outbox), (SELECT COALESCE(sum(balance), 0) FROM players),
		(SELECT * FROM pragma_integrity_check)`)
	check(t, totals.Scan(&entries, &runs, &deliveries, &balance, &integrity))
	if runs != entries || deliveries != entries || balance != 20*entries || integrity != "ok" {
		t.Errorf("%d entries, %d runs, %d deliveries, balance %d, integrity %s",
			entries, runs, deliveries, balance, integrity)
	}
}

func requireOnlyReading(t *testing.T, role, dir, refusal string) {
	t.Helper()
	out, err := child(role, dir).Output()
	check(t, err)
	writing, reading, _ := strings.Cut(string(out), "\n")
	if !strings.Contains(writing, refusal) || !strings.Contains(writing, dir) ||
		!strings.HasPrefix(reading, "read-only true: <nil>") {
		t.Errorf("got %s", out)
	}
}

func TestSecondProcessMayOnlyRead(t *testing.T) {
	dir := t.TempDir()
	storetest.Open(t, store.Options{Dir: dir})
	requireOnlyReading(t, "opener", dir, "in use by another contesthall")
}

func TestReadOnlyFolderOrFile(t *testing.T) {
	for _, modes := range []struct{ dir, lock, database os.FileMode }{
		{0o555, 0o444, 0o444}, {0o555, 0o666, 0o666}, {0o777, 0o666, 0o444},
	} {
		dir := t.TempDir()
		check(t, storetest.Open(t, store.Options{Dir: dir}).Close())
		check(t, errors.Join(
			os.Chmod(filepath.Join(dir, "contesthall.lock"), modes.lock),
			os.Chmod(filepath.Join(dir, store.FileName), modes.database),
			os.Chmod(dir, modes.dir), os.Chmod(filepath.Dir(dir), 0o755)))
		requireOnlyReading(t, "nobody", dir, "cannot write in the data folder")
		check(t, os.Chmod(dir, 0o755))
	}
}
