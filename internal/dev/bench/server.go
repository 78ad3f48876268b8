//go:build linux

package bench

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"time"

	"github.com/contesthall/contesthall/internal/dev/bench/loadclient"
	"github.com/contesthall/contesthall/internal/dev/bench/proc"
)

// serverConfig starts every server's config.
const serverConfig = `web: {listen: "%s"}
server:
  max-players: 100000
`

// rhythmConfig makes every contest rhythm, and the phases around it short.
const rhythmConfig = `lobby: {music: %s}
games: {view: board}
halls:
  main:
    categories: [cool]
    contestants: {min: 1, max: 4}
    copies: 1000
    rounds: 1
    phases: {registration: 2s, introduction: 500ms, presentation: 500ms, move-selection: 2s,
      turn: 250ms, game-results: 1s, judging: 2s, results: 1s}
    minigames: {category-mapping: {cool: rhythm}, rhythm: {difficulty: medium}}
`

// arrivalsPerTick is how fast players come when their joining is not what is measured.
const arrivalsPerTick = 25

// benchServer is a server process in a temporary folder, and its players.
type benchServer struct {
	costMeter
	process *child
	dir     string
	metrics string
	// idleBytes is the server's resident size before anyone joined.
	idleBytes int64
	late      lateness
	profile   string
	encrypted bool
}

// serverSetup is what a scenario asks of its server.
type serverSetup struct {
	role, config string
	// song is the bytes of benchSong, or nil.
	song []byte
}

const benchSong = "bench.nbs"

// rhythmSetup has the lobby play song, the bytes of a .nbs file, or its own tune if that is nil.
func rhythmSetup(song []byte) serverSetup {
	tune := "lobby"
	if song != nil {
		tune = benchSong
	}
	return serverSetup{role: serverRole, config: fmt.Sprintf(rhythmConfig, tune), song: song}
}

// withServer runs a scenario.
func withServer(o Options, setup serverSetup, scenario func(*benchServer) (report, error)) (report, error) {
	dir, err := os.MkdirTemp("", "hallbench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	s := &benchServer{dir: dir, profile: o.Profile, encrypted: o.Encrypt}
	var login string
	if o.Encrypt {
		sessions := httptest.NewServer(http.HandlerFunc(vouch))
		defer sessions.Close()
		login = fmt.Sprintf("  auth: online\n  session-server: %q\n", sessions.URL)
	}
	if err := s.configure(login+setup.config, setup.song); err != nil {
		return nil, err
	}
	log, err := os.Create(filepath.Join(dir, "log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	command := selfCommand(setup.role, "serve", "--json", "--listen", anyPort)
	command.Env = append(command.Env, "CONTESTHALL_STORAGE_URL="+o.Postgres)
	if o.Profile != "" {
		command.Env = append(command.Env, "GODEBUG=memprofilerate=65536")
	}
	command.Dir, command.Stderr = dir, log
	if s.process, err = spawn(command); err != nil {
		return nil, s.withLogTail(err)
	}
	defer s.process.stop()
	s.costMeter = costMeter{pid: s.process.pid(), clients: loadclient.New(s.process.address, o.version())}
	defer s.clients.Close()
	idle, err := proc.Read(s.pid)
	if err != nil {
		return nil, s.withLogTail(err)
	}
	s.idleBytes = idle.ResidentBytes
	figures, err := scenario(s)
	return figures, s.withLogTail(err)
}

func (s *benchServer) configure(config string, song []byte) error {
	free, err := net.Listen("tcp", anyPort)
	if err != nil {
		return err
	}
	defer free.Close()
	s.metrics = "http://" + free.Addr().String() + "/api/lateness"
	if song != nil {
		music := filepath.Join(s.dir, "music")
		path := filepath.Join(music, benchSong)
		if err := errors.Join(os.Mkdir(music, 0o700), os.WriteFile(path, song, 0o600)); err != nil {
			return err
		}
	}
	return os.WriteFile(s.configFile(), []byte(fmt.Sprintf(serverConfig, free.Addr())+config), 0o600)
}

func (s *benchServer) configFile() string { return filepath.Join(s.dir, "halls.yml") }

func (s *benchServer) log() []byte {
	log, _ := os.ReadFile(filepath.Join(s.dir, "log")) // Without one, there is nothing to show.
	return log
}

// withLogTail adds the end of the server's log to an error.
func (s *benchServer) withLogTail(err error) error {
	const shown = 1000
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	log := s.log()
	return fmt.Errorf("%w\nThe server's log ends:\n%s", err, log[max(len(log)-shown, 0):])
}

func isEntering(p *loadclient.Player) bool { return p.Connected() && p.Entered.IsZero() }

// await runs the players until none is waiting. If that takes too long, the error says what they waited for.
func await(ctx context.Context, clients *loadclient.Pool, what string, waiting func(*loadclient.Player) bool) error {
	if err := clients.RunUntil(ctx, waitLimit, func() bool { return clients.Count(waiting) == 0 }); err != nil {
		return fmt.Errorf("%d players were waiting for %s: %w", clients.Count(waiting), what, err)
	}
	return nil
}

// addPlayers brings players into the lobby.
func (s *benchServer) addPlayers(ctx context.Context, count int) error {
	for ; count > 0; count -= arrivalsPerTick {
		if _, err := s.clients.Add(min(count, arrivalsPerTick)); err != nil {
			return err
		}
		if err := s.clients.Run(ctx, loadclient.Tick); err != nil {
			return err
		}
	}
	return await(ctx, s.clients, "the world", isEntering)
}

// recordLateness adds the lateness of the ticks in a window to late.
func (s *benchServer) recordLateness(late *lateness, window func() error) error {
	before, err := readLateness(s.metrics)
	if err != nil {
		return err
	}
	if err := window(); err != nil {
		return err
	}
	after, err := readLateness(s.metrics)
	late.addBetween(&before, &after)
	return err
}

// profiled writes the server's profile of run, if profiles are wanted, to their file with a suffix.
func (s *benchServer) profiled(suffix string, run func() error) error {
	if s.profile == "" {
		return run()
	}
	if _, err := s.process.ask(runtimeRequest{StartProfile: s.profile + suffix}); err != nil {
		return err
	}
	err := run()
	_, endErr := s.process.ask(runtimeRequest{EndProfile: s.profile + suffix})
	return errors.Join(err, endErr)
}

// window calls run, and adds the cost and tick lateness of that time to the figures.
func (s *benchServer) window(run func() error) error {
	return s.profiled("", func() error { return s.recordLateness(&s.late, func() error { return s.measure(run) }) })
}

func (s *benchServer) windowOf(ctx context.Context, length time.Duration) error {
	return s.window(func() error { return s.clients.Run(ctx, length) })
}

func (s *benchServer) report() report {
	figures := s.costMeter.report()
	figures.add("rss_kb_per_player", float64(s.total.ResidentBytes-s.idleBytes)/1e3/float64(len(s.clients.Players)))
	figures.add("tick_late_p50_ms", s.late.milliseconds(0.5))
	figures.add("tick_late_p99_ms", s.late.milliseconds(0.99))
	figures.add("tick_late_max_ms", s.late.milliseconds(1))
	return figures
}

// withFloor stops the server, and measures the floor in its place.
func (s *benchServer) withFloor(ctx context.Context, figures report) (report, error) {
	players := max(s.clients.Count((*loadclient.Player).Connected), 1)
	s.process.stop()
	s.clients.Close()
	floor, err := measureFloor(ctx, players, s.total, s.encrypted)
	figures.add("floor_cpu_cores", floor.cores())
	figures.add("cpu_over_floor", s.total.cores()/floor.cores())
	figures.addCalls("floor_", floor)
	return figures, err
}
