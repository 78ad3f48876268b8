//go:build unix && !linux

package direct

import "syscall"

func read(fd int, into []byte) (int, error) { return syscall.Read(fd, into) }

func write(fd int, b []byte) (int, error) { return syscall.Write(fd, b) }
