//go:build linux

// Package proc reads what Linux knows of another process.
package proc

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// Usage is a process's totals so far, and its present size.
type Usage struct {
	// CPU is user and system time, over all threads.
	CPU time.Duration
	// Reads and Writes count system calls, on files as well as sockets.
	Reads, Writes int64
	ResidentBytes int64
}

// Read measures a running process of the same user.
func Read(pid int) (Usage, error) {
	const schedulerClock = 2
	var clock unix.Timespec
	if err := unix.ClockGettime(int32(^pid<<3|schedulerClock), &clock); err != nil {
		return Usage{}, fmt.Errorf("process %d is not running: %w", pid, err)
	}
	calls, callsErr := numbers(pid, "io")
	status, statusErr := numbers(pid, "status")
	return Usage{
		CPU: time.Duration(clock.Nano()), Reads: calls["syscr:"], Writes: calls["syscw:"], ResidentBytes: status["VmRSS:"] << 10,
	}, errors.Join(callsErr, statusErr)
}

// OpenFiles counts a process's file descriptors.
func OpenFiles(pid int) (int, error) {
	files, err := os.ReadDir(fmt.Sprintf("/proc/%d/fd", pid))
	return len(files), err
}

func numbers(pid int, file string) (map[string]int64, error) {
	content, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
	found := map[string]int64{}
	for line := range strings.Lines(string(content)) {
		if words := strings.Fields(line); len(words) > 1 {
			found[words[0]], _ = strconv.ParseInt(words[1], 10, 64) // Lines that hold no number are not asked for.
		}
	}
	return found, err
}
