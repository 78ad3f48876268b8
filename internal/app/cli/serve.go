package cli

import (
	"errors"
	"fmt"
	"math"
	"net"
	"os"
	"os/signal"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/contesthall/contesthall/internal/app/console"
	"github.com/contesthall/contesthall/internal/app/server"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/input/yamlread"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames"
)

// gcPercent is below Go's default, to save memory. The price is more collections, during which ticks run late.
// A start collects less often, and gives its garbage back once it is over.
const gcPercent, startGCPercent = 30, 800

const minecraftPort = 25565

type serveCommand struct {
	databaseFlags
	Listen string `placeholder:"ADDR" longhelp:"listen"`
	Port   *int   `placeholder:"PORT" longhelp:"port"`
	Demo   bool   `help:"Try it out on this machine: everyone is an admin, and nothing is written to disk."`
}

func (serveCommand) Help() string {
	return "Type help at its console for the commands, and stop or Ctrl-C to shut down. SIGHUP reloads the config." +
		examples("--demo", "--listen 0.0.0.0 --port 25570", "serve --config party/halls.yml --data party/data")
}

func (c serveCommand) Run(s *streams, games minigames.List) error {
	if given := c.Listen; given != "" {
		var err error
		if c.Listen, err = yamlread.ParseAddress(given, minecraftPort); err != nil {
			return usagef("--listen %q: %w", given, err)
		}
	}
	var port string
	if c.Port != nil {
		if port = strconv.Itoa(*c.Port); *c.Port < 0 || *c.Port > math.MaxUint16 {
			return usagef("--port %s: use a number from 0 to %d", port, math.MaxUint16)
		}
	}
	stops, reloads := make(chan os.Signal, 2), make(chan os.Signal, 1)
	signal.Notify(reloads, syscall.SIGHUP)
	defer signal.Stop(reloads)
	signal.Ignore(syscall.SIGPIPE) // Whatever read the log may go away without taking the server with it.

	replies := s.out
	if s.json {
		replies = s.err
	}
	operator := console.Open(s.in, replies, s.err)
	defer operator.Close()
	setGCPercent(startGCPercent)
	path, optional := content.Locate(c.Config)
	running, err := server.Start(server.Options{
		Games: games, Config: path, ConfigOptional: optional,
		Listen: c.Listen, Port: port, Data: c.Data, Demo: c.Demo, Log: operator.Log(),
	})
	if err != nil {
		return listFaults(err)
	}
	const settled = time.Second
	defer time.AfterFunc(settled, func() {
		setGCPercent(gcPercent)
		debug.FreeOSMemory()
	}).Stop()
	// Until now there was nothing to save, so Ctrl-C could end a slow start in the usual way.
	signal.Notify(stops, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(stops)
	address := running.Addr().String()
	err = s.answer(map[string]string{"listen": address}, func() { operator.Print(c.greeting(address, missing(path))) })
	operator.Start(running)

	for stopping := err != nil; !stopping; {
		select {
		case <-reloads:
			running.ReloadSoon()
			continue
		case <-stops:
		case <-operator.Interrupts():
		case <-running.Stopping():
		}
		stopping = true
	}

	operator.Print("Stopping. Ctrl-C now would exit without waiting for results to be saved.")
	closed := make(chan error, 1)
	go func() { closed <- running.Close() }()
	select {
	case closeErr := <-closed:
		return errors.Join(err, closeErr)
	case <-stops:
	case <-operator.Interrupts():
	}
	return errors.New("stopped before the shutdown had finished")
}

// setGCPercent leaves the owner's own setting alone.
func setGCPercent(percent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}

func (c serveCommand) greeting(address string, builtIn bool) string {
	oldest, newest := protocol.NewVersions().Range()
	lines := []string{fmt.Sprintf("Ready. In Minecraft Java %s to %s, choose Multiplayer and connect to %s",
		oldest, newest, connectTo(address))}
	if builtIn {
		lines = append(lines,
			"This is the built-in example. `contesthall init` writes it out as halls.yml, for you to edit.")
	}
	if c.Demo {
		lines = append(lines,
			"This is a demo: everyone is an admin, and results and points are forgotten when it stops.")
	}
	return strings.Join(append(lines, "Type help for the commands, op NAME to make an admin, or stop."), "\n")
}

// connectTo is what a player types to reach a server that listens on address.
func connectTo(address string) string {
	host, port, _ := net.SplitHostPort(address)
	if net.ParseIP(host).IsUnspecified() {
		return fmt.Sprintf("localhost:%s (from other machines, this one's address and port %s)", port, port)
	}
	return address
}
