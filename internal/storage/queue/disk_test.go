//go:build linux

package queue

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/contesthall/contesthall/internal/storage/store"
)

const cannotMount = "cannot mount"

// fillDisk mounts a small disk that only this process sees. Another file takes all its free room before
// each of 200 results. The queue is then stopped, and the data copied to where there is room.
func fillDisk(dir string) {
	disk := filepath.Join(dir, "disk")
	exitOn(os.Mkdir(disk, 0o700))
	if err := syscall.Mount("tmpfs", disk, "tmpfs", 0, "size=4m"); err != nil {
		fmt.Println(cannotMount, err)
		return
	}
	data := filepath.Join(disk, "data")
	s, err := store.Open(context.Background(), store.Options{Dir: data})
	exitOn(err)
	q, err := Open(s, Options{Dir: data})
	exitOn(err)
	filler, err := os.Create(filepath.Join(disk, "filler"))
	exitOn(err)
	for range 200 {
		if _, err := filler.Write(make([]byte, 4<<20)); !errors.Is(err, syscall.ENOSPC) {
			exitOn(fmt.Errorf("the disk did not fill: %w", err))
		}
		run, results := endlessWin(), make(chan Result, 2)
		q.SaveRun(run, func(r Result) { results <- r })
		if r := <-results; r.Pending && !r.InMemory {
			fmt.Println(run.ID)
		}
	}
	exitOn(errors.Join(q.Close(), s.Close(), os.CopyFS(filepath.Join(dir, "data"), os.DirFS(data))))
}

func TestAFullDiskLosesNothing(t *testing.T) {
	dir := t.TempDir()
	cmd := child("full-disk", dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	out, err := cmd.Output()
	if cmd.Process == nil || strings.HasPrefix(string(out), cannotMount) {
		t.Skipf("this system lets no process have a disk of its own: %s %v", out, err)
	}
	spooled := strings.Fields(string(out))
	if err != nil || len(spooled) != 200 {
		t.Fatalf("%d of 200 results were said to be safe: %v\n%s", len(spooled), err, out)
	}
	data := filepath.Join(dir, "data")
	requireCreditedOnce(t, data, spooled)
	if info, err := os.Stat(filepath.Join(data, reserveName)); err != nil || info.Size() != reserveSize {
		t.Errorf("the reserve was not filled again: %v", err)
	}
}

// forbidGrowth limits the size of files, so that not even the reserve makes room for the spool.
func forbidGrowth(dir string) {
	s, err := store.Open(context.Background(), store.Options{Dir: dir})
	exitOn(err)
	q, err := Open(s, Options{Dir: dir})
	exitOn(err)
	var room syscall.Rlimit
	exitOn(syscall.Getrlimit(syscall.RLIMIT_FSIZE, &room))
	results := make(chan Result, 8)
	report := func() {
		r := <-results
		fmt.Print(r.Pending, r.InMemory, r.For(ada().ID).Balance, ";")
	}
	for _, limit := range []uint64{room.Cur, 100, 100} {
		exitOn(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: limit, Max: room.Max}))
		q.SaveRun(endlessWin(), func(r Result) { results <- r })
		report()
	}
	if info, err := os.Stat(filepath.Join(dir, reserveName)); err != nil || info.Size() != reserveSize {
		fmt.Print("the reserve was given up for nothing;")
	}
	exitOn(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &room))
	report()
	report()
	exitOn(errors.Join(q.Close(), s.Close()))
}

func TestWithNoRoomAtAllResultsWaitInMemoryAndSaySo(t *testing.T) {
	dir := t.TempDir()
	out, err := child("no-room", dir).Output()
	const want = "false false 20;true true 0;true true 0;false false 40;false false 60;"
	if err != nil || !strings.HasPrefix(string(out), want) {
		t.Errorf("got %q, %v; want %q", out, err, want)
	}
	requireCreditedOnce(t, dir, nil)
}
