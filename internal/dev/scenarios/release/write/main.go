// Command write makes a release's fixture: it runs that release's binary on loopback, plays on it in real time for
// about three minutes, and records what the binary then says about its folder.
//
//	go run ./internal/dev/scenarios/release/write BINARY internal/dev/scenarios/release/testdata/v2
package main

import (
	"bufio"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed halls.yml
var config []byte

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: write BINARY NEW-FOLDER")
	}
	s := &server{binary: must(filepath.Abs(os.Args[1])), dir: os.Args[2]}
	check(os.Mkdir(s.dir, 0o755))
	check(os.WriteFile(filepath.Join(s.dir, "halls.yml"), config, 0o644))
	s.start()
	populate(s)
	s.stop()

	// The answers come from a second start, so they hold only what was stored.
	s.start()
	answers := map[string]json.RawMessage{}
	for _, route := range []string{
		"/api/players/Ada", "/api/players/Bo", "/api/players/Cy", "/api/players/Di",
		"/api/top/points", "/api/top/wins", "/api/games/merge", "/api/games/rhythm",
	} {
		answers[route] = s.get(route)
	}
	s.stop()
	for _, line := range []string{"history", "history --player Ada", "replay verify", "check"} {
		answers[line] = must(s.command(append(strings.Fields(line), "--json")...).Output())
	}
	check(os.WriteFile(filepath.Join(s.dir, "answers.json"), must(json.MarshalIndent(answers, "", "\t")), 0o644))

	if info, err := os.Stat(filepath.Join(s.dir, "data", "contesthall.db-wal")); err == nil && info.Size() > 0 {
		log.Fatal("the database's log is not empty")
	}
	// These hold no data: locks, a megabyte of padding, and the empty log.
	for _, pattern := range []string{"*.lock", "pending.reserve", "*-shm", "*-wal"} {
		for _, path := range must(filepath.Glob(filepath.Join(s.dir, "data", pattern))) {
			check(os.Remove(path))
		}
	}
}

// server is the released binary and its folder.
type server struct {
	binary, dir  string
	process      *exec.Cmd
	console      io.Writer
	address, web string
}

// command has no environment, so that no CONTESTHALL_ variable can point it at a real database.
func (s *server) command(args ...string) *exec.Cmd {
	command := exec.Command(s.binary, args...)
	command.Dir, command.Env = s.dir, []string{"TZ=UTC"}
	return command
}

func (s *server) start() {
	s.process = s.command("serve", "--json", "--listen", "127.0.0.1:0")
	s.console = must(s.process.StdinPipe())
	answer, logged := must(s.process.StdoutPipe()), must(s.process.StderrPipe())
	check(s.process.Start())
	for lines, found := bufio.NewScanner(logged), false; !found; {
		if !lines.Scan() {
			log.Fatal("the server did not start: ", s.process.Wait())
		}
		log.Print(lines.Text())
		_, s.web, found = strings.Cut(lines.Text(), " url=")
	}
	go func() { _, _ = io.Copy(os.Stderr, logged) }()
	var listening struct{ Listen string }
	check(json.NewDecoder(answer).Decode(&listening))
	s.address = listening.Listen
}

func (s *server) stop() {
	s.tell("stop")
	check(s.process.Wait())
}

// tell types a line at the console.
func (s *server) tell(line string) { must(fmt.Fprintln(s.console, line)) }

func (s *server) get(route string) []byte {
	response, err := http.Get(s.web + route)
	check(err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		log.Panicf("%s: %s", route, response.Status)
	}
	return must(io.ReadAll(response.Body))
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
