package direct

import (
	"syscall"
	"unsafe"
)

// These calls cannot block, so Go's scheduler is not told of them. Telling it wakes its monitor
// thread, which on a lightly loaded server costs more than the call.

func read(fd int, into []byte) (int, error) { return transfer(syscall.SYS_READ, fd, into) }

func write(fd int, b []byte) (int, error) { return transfer(syscall.SYS_WRITE, fd, b) }

func transfer(call uintptr, fd int, b []byte) (int, error) {
	n, _, errno := syscall.RawSyscall(call, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(b))), uintptr(len(b)))
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}
