//go:build linux

package bench

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/contesthall/contesthall/internal/app/cli"
	"github.com/contesthall/contesthall/internal/dev/bench/mix"
	"github.com/contesthall/contesthall/minigames/all"
)

// roleVariable tells this program that a benchmark has started it, and as what.
const roleVariable = "HALLBENCH_ROLE"

const (
	serverRole = "server"
	// mixedRole is a server with the games of package mix.
	mixedRole = "mixed"
	floorRole = "floor"
)

// runChild does not return if this process was started by a benchmark, to be its server or its floor.
func runChild() {
	switch games := all.Games(); os.Getenv(roleVariable) {
	case mixedRole:
		games = mix.Games()
		fallthrough
	case serverRole:
		go answerRuntimeRequests(os.Stdin, os.Stdout)
		silence, _ := io.Pipe()
		os.Exit(cli.Run(games, os.Args[1:], silence, os.Stdout, os.Stderr))
	case floorRole:
		fmt.Fprintln(os.Stderr, serveFloor(os.Args[1:]))
		os.Exit(1)
	}
}

// child is a process that listens on loopback. It is killed if this one dies.
type child struct {
	command *exec.Cmd
	in      *json.Encoder
	out     *json.Decoder
	output  *os.File
	address netip.AddrPort
}

// listening is a child's first output, in the format of `contesthall serve --json`.
type listening struct {
	Listen netip.AddrPort `json:"listen"`
}

// selfCommand returns a command that starts this same program, in which runChild then takes the role.
func selfCommand(role string, args ...string) *exec.Cmd {
	command := exec.Command("/proc/self/exe", args...)
	command.Env = []string{roleVariable + "=" + role}
	return command
}

// spawn waits until the command says where it listens. Its environment is only what it was given,
// so that the owner's CONTESTHALL_ variables cannot point it at a real database.
func spawn(command *exec.Cmd) (*child, error) {
	command.Env = append(command.Env, "TZ=UTC")
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
	in, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, childEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	command.Stdout = childEnd
	if err := errors.Join(command.Start(), childEnd.Close()); err != nil {
		return nil, errors.Join(err, output.Close())
	}
	out := json.NewDecoder(bufio.NewReader(output))
	c := &child{command: command, in: json.NewEncoder(in), out: out, output: output}
	var first listening
	if err := errors.Join(output.SetReadDeadline(time.Now().Add(waitLimit)), c.out.Decode(&first)); err != nil {
		c.stop()
		return nil, fmt.Errorf("the process did not start listening: %w", err)
	}
	c.address = first.Listen
	return c, nil
}

func (c *child) pid() int { return c.command.Process.Pid }

func (c *child) stop() {
	_ = c.command.Process.Kill() // It may have ended already.
	_ = c.command.Wait()         // It reports the kill.
	_ = c.output.Close()
}
