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
	// Writes counts system calls, on files as well as sockets.
	Writes        int64
	ResidentBytes int64
	// PeakBytes is the most that has been resident.
	PeakBytes int64
	// MappedBytes is the resident part of files, such as the program, which the system can drop or share.
	MappedBytes int64
	// Stolen is the whole machine's.
	Stolen time.Duration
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
	stolen, stolenErr := readStolen()
	return Usage{
		Stolen: stolen, MappedBytes: status["RssFile:"] << 10, PeakBytes: status["VmHWM:"] << 10,
		CPU: time.Duration(clock.Nano()), Writes: calls["syscw:"], ResidentBytes: status["VmRSS:"] << 10,
	}, errors.Join(callsErr, statusErr, stolenErr)
}

// readStolen is how long a virtual machine's cores have waited for their host, on average.
func readStolen() (time.Duration, error) {
	const stealField, jiffy = 8, 10 * time.Millisecond
	stat, err := os.ReadFile("/proc/stat")
	words := strings.Fields(string(stat))
	if err != nil || len(words) <= stealField {
		return 0, err
	}
	jiffies, err := strconv.ParseInt(words[stealField], 10, 64)
	return time.Duration(jiffies) * jiffy / time.Duration(max(strings.Count(string(stat), "\ncpu"), 1)), err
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
