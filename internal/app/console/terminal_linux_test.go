package console

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// A pty is the operator's side of a real terminal.
type pty struct {
	t    *testing.T
	file *os.File
}

func openTerminal(t *testing.T) (pty, *os.File) {
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NONBLOCK|unix.O_NOCTTY, 0)
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	number, _ := unix.IoctlGetUint32(fd, unix.TIOCGPTN)
	if err := unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0); err != nil {
		t.Fatal(err)
	}
	operator := os.NewFile(uintptr(fd), "pty")
	tty, err := os.OpenFile(fmt.Sprintf("/dev/pts/%d", number), os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { operator.Close(); tty.Close() })
	t.Setenv("TERM", "xterm")
	return pty{t, operator}, tty
}

// press types keys, and reads the screen's output up to the awaited text.
func (p pty) press(keys, awaited string) {
	p.t.Helper()
	fmt.Fprint(p.file, keys)
	_ = p.file.SetReadDeadline(time.Now().Add(time.Minute))
	for seen, next := "", make([]byte, 1); !strings.HasSuffix(seen, awaited); seen += string(next) {
		if _, err := p.file.Read(next); err != nil {
			p.t.Fatalf("after %q the screen got %q, without %q", keys, seen, awaited)
		}
	}
}

func TestEditingOnATerminal(t *testing.T) {
	operator, tty := openTerminal(t)
	echoes := func() bool {
		mode, err := unix.IoctlGetTermios(int(tty.Fd()), unix.TCGETS)
		return err == nil && mode.Lflag&unix.ECHO != 0
	}
	c := Open(tty, tty, tty)
	c.Start(&recorder{})
	operator.press("ha\tre", "re")
	fmt.Fprintln(c.Log(), "a log line")
	operator.press("", "\x1b[Ka log line\r\n> hall re")
	operator.press("\t\r", "did hall reload\r\n")
	operator.press("\x04\x1b[Anow\r", "did hall reload now\r\n")
	operator.press("st\t", "stop  stats\r\n> st")
	if len(c.Interrupts()) > 0 || echoes() {
		t.Error("Ctrl-D ended the editing")
	}
	operator.press("\x03", "")
	<-c.Interrupts()
	if c.Close(); !echoes() {
		t.Error("the terminal was left in raw mode")
	}
}

func TestClosingTheTerminalInterrupts(t *testing.T) {
	operator, tty := openTerminal(t)
	c := Open(tty, tty, tty)
	defer c.Close()
	c.Start(&recorder{})
	operator.file.Close()
	select {
	case <-c.Interrupts():
	case <-time.After(time.Minute):
		t.Error("the server would have been left running with no window")
	}
}
