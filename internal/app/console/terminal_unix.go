//go:build unix

package console

import (
	"os"

	"golang.org/x/sys/unix"
)

// inBackground reports whether a shell started the process with &.
func inBackground(terminal *os.File) bool {
	foreground, err := unix.IoctlGetInt(int(terminal.Fd()), unix.TIOCGPGRP)
	own, _ := unix.Getpgid(0)
	return err == nil && foreground != own
}

func understandsEscapes(*os.File) bool { return true }
