package cli_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/app/cli"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/minigames/all"
)

// serving is a server that was started from the command line, with both outputs on one pipe.
type serving struct {
	shell
	output  *bufio.Scanner
	status  chan int
	address string
}

func (sh shell) serve(line string, stdin io.Reader) serving {
	from, to := io.Pipe()
	s := serving{shell: sh, output: bufio.NewScanner(from), status: make(chan int, 1)}
	watchdog := time.AfterFunc(time.Minute, func() { to.Close() })
	go func() {
		s.status <- cli.Run(all.Games(), strings.Fields(line+" --listen 127.0.0.1:0"), stdin, to, to)
		watchdog.Stop()
		to.Close()
	}()
	s.address = regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(s.await("Ready. In Minecraft Java 1.21"))
	return s
}

func (s serving) await(words string) string {
	s.Helper()
	var seen strings.Builder
	for s.output.Scan() {
		if fmt.Fprintln(&seen, s.output.Text()); strings.Contains(s.output.Text(), words) {
			return s.output.Text()
		}
	}
	s.Fatalf("the output ended without %q:\n%s", words, &seen)
	return ""
}

func (s serving) requireCleanExit() {
	s.Helper()
	s.await("Stopping.")
	for s.output.Scan() {
		s.Log(s.output.Text())
	}
	if status := <-s.status; status != 0 {
		s.Errorf("exit status %d", status)
	}
}

func (s serving) signal(signal os.Signal) {
	if err := must(os.FindProcess(os.Getpid())).Signal(signal); err != nil {
		s.Fatal(err)
	}
}

func TestConsoleRunsCommandsAndStops(t *testing.T) {
	sh := newShell(t)
	stdin, typed := io.Pipe()
	defer typed.Close()
	server := sh.serve("", stdin)
	fmt.Fprintln(typed, "hall list")
	server.await("party")
	sh.prints("backup copy.db", "Wrote copy.db")
	sh.fails(1, "--listen 127.0.0.1:0", "in use")
	sh.fails(1, "--demo --listen "+server.address, "cannot listen on "+server.address)
	fmt.Fprintln(typed, "/stop")
	server.requireCleanExit()
	sh.prints("history", "No contests yet")
}

func TestWithNoInputItServesUntilASignal(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no signals to send")
	}
	for _, stop := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		sh := newShell(t)
		server := sh.serve("serve --demo", strings.NewReader(""))
		sh.write("halls.yml", "server: {motd: Reloaded by a signal}")
		server.signal(syscall.SIGHUP)
		server.await("the config was reloaded")
		sh.write("halls.yml", "server: {mtod: x}")
		server.signal(syscall.SIGHUP)
		server.await("was not reloaded")

		conn := must(net.Dial("tcp", server.address))
		status := must(testclient.Status(conn, testclient.Protocols()[0]))
		conn.Close()
		sh.contains(fmt.Sprint(status), "Reloaded by a signal")
		server.signal(stop)
		server.requireCleanExit()
		if files := must(os.ReadDir(".")); len(files) != 1 {
			t.Errorf("the demo left %v", files)
		}
	}
}

func TestListenMustBeAnAddress(t *testing.T) {
	for _, address := range []string{"70000", "127.0.0.1:", "127.0.0.1:abc", "http://127.0.0.1:80"} {
		newShell(t).fails(2, "--demo --listen "+address, address, "use host:port")
	}
}

func TestPortReplacesThatOfTheAddress(t *testing.T) {
	sh := newShell(t)
	stdin, typed := io.Pipe()
	defer typed.Close()
	server := sh.serve("--demo", stdin)
	_, taken, _ := net.SplitHostPort(server.address)
	sh.fails(1, "--demo --listen 127.0.0.1:0 --port "+taken, "cannot listen on "+server.address)
	sh.fails(2, "--demo --port 65536", "0 to 65535")
	t.Setenv("CONTESTHALL_PORT", taken)
	sh.fails(1, "--demo", "cannot listen on "+server.address)
	fmt.Fprintln(typed, "stop")
	server.requireCleanExit()
}
