package timer

import (
	"os"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// kernelTimer's calls cannot block, so Go's scheduler is not told of them: that would wake its monitor thread.
type kernelTimer struct {
	fd   uintptr
	file *os.File
	raw  syscall.RawConn
}

// NewKernel goes by the monotonic clock. If the system has no timer to give, Go's own is used.
func NewKernel() Timer {
	fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC)
	if err != nil {
		return NewGo()
	}
	t := &kernelTimer{fd: uintptr(fd), file: os.NewFile(uintptr(fd), "timer")}
	// Only a file that the poller has accepted takes a deadline.
	if t.raw, err = t.file.SyscallConn(); err != nil || t.file.SetDeadline(time.Time{}) != nil {
		t.Close()
		return NewGo()
	}
	return t
}

func (t *kernelTimer) Set(at time.Time) {
	const soonest = 1 // 0 would stop the timer
	setting := unix.ItimerSpec{Value: unix.NsecToTimespec(max(time.Until(at).Nanoseconds(), soonest))}
	// It fails only on bad arguments.
	_, _, _ = unix.RawSyscall6(unix.SYS_TIMERFD_SETTIME, t.fd, 0, uintptr(unsafe.Pointer(&setting)), 0, 0, 0)
}

func (t *kernelTimer) Wait() { _ = t.raw.Read(expired) }

func expired(fd uintptr) bool {
	var count uint64
	_, _, errno := unix.RawSyscall(unix.SYS_READ, fd, uintptr(unsafe.Pointer(&count)), unsafe.Sizeof(count))
	return errno != unix.EAGAIN
}

func (t *kernelTimer) Close() { _ = t.file.Close() }
