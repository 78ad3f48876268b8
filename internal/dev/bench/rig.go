//go:build linux

package bench

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/contesthall/contesthall/internal/dev/bench/fleet"
	"github.com/contesthall/contesthall/internal/dev/bench/proc"
)

// benchConfig makes every contest rhythm, and the phases around it short.
const benchConfig = `server: {max-players: 100000}
web: {listen: "%s"}
lobby: {music: %s}
halls:
  main:
    categories: [cool]
    contestants: {min: 1, max: 4}
    copies: 1000
    rounds: 1
    phases: {registration: 2s, introduction: 500ms, presentation: 500ms, move-selection: 2s, turn: 250ms, game-results: 1s, judging: 2s, results: 1s}
    minigames: {category-mapping: {cool: rhythm}}
`

// arrivalsPerTick is how fast players come when their joining is not what is measured.
const arrivalsPerTick = 25

// rig is a server in a temporary folder, and its players.
type rig struct {
	gauge
	server  *child
	dir     string
	metrics string
	// idleBytes is the server's resident size before anyone joined.
	idleBytes int64
	late      lateness
	profile   string
}

// withRig runs a scenario. The lobby plays song, the bytes of a .nbs file, or its own tune if that is nil.
func withRig(o Options, song []byte, scenario func(*rig) (report, error)) (report, error) {
	dir, err := os.MkdirTemp("", "hallbench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	r := &rig{dir: dir, profile: o.Profile}
	if err := r.configure(song); err != nil {
		return nil, err
	}
	log, err := os.Create(filepath.Join(dir, "log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	command := inRole(serverRole, "serve", "--json", "--listen", anyPort)
	command.Dir, command.Stderr = dir, log
	if r.server, err = spawn(command); err != nil {
		return nil, r.explain(err)
	}
	defer r.server.stop()
	r.gauge = gauge{pid: r.server.pid(), fleet: fleet.New(r.server.address, o.version())}
	defer r.fleet.Close()
	idle, err := proc.Read(r.pid)
	if err != nil {
		return nil, r.explain(err)
	}
	r.idleBytes = idle.ResidentBytes
	figures, err := scenario(r)
	return figures, r.explain(err)
}

func (r *rig) configure(song []byte) error {
	free, err := net.Listen("tcp", anyPort)
	if err != nil {
		return err
	}
	defer free.Close()
	r.metrics = "http://" + free.Addr().String() + "/api/lateness"
	tune := "lobby"
	if song != nil {
		tune = "bench.nbs"
		music := filepath.Join(r.dir, "music")
		if err := errors.Join(os.Mkdir(music, 0o700), os.WriteFile(filepath.Join(music, tune), song, 0o600)); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(r.dir, "halls.yml"), fmt.Appendf(nil, benchConfig, free.Addr(), tune), 0o600)
}

func (r *rig) log() []byte {
	log, _ := os.ReadFile(filepath.Join(r.dir, "log")) // Without one, there is nothing to show.
	return log
}

// explain adds the end of the server's log to an error.
func (r *rig) explain(err error) error {
	const shown = 1000
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	log := r.log()
	return fmt.Errorf("%w\nThe server's log ends:\n%s", err, log[max(len(log)-shown, 0):])
}

func isEntering(p *fleet.Player) bool { return p.Connected() && p.Entered.IsZero() }

// await runs the players until nobody is waiting, and names what for if that takes too long.
func await(ctx context.Context, f *fleet.Fleet, what string, waiting func(*fleet.Player) bool) error {
	if err := f.RunUntil(ctx, patience, func() bool { return f.Count(waiting) == 0 }); err != nil {
		return fmt.Errorf("%d players were waiting for %s: %w", f.Count(waiting), what, err)
	}
	return nil
}

// fill brings players into the lobby.
func (r *rig) fill(ctx context.Context, count int) error {
	for ; count > 0; count -= arrivalsPerTick {
		if _, err := r.fleet.Add(min(count, arrivalsPerTick)); err != nil {
			return err
		}
		if err := r.fleet.Run(ctx, fleet.Tick); err != nil {
			return err
		}
	}
	return await(ctx, r.fleet, "the world", isEntering)
}

// watch adds the lateness of the ticks in a window to late.
func (r *rig) watch(late *lateness, window func() error) error {
	before, err := readLateness(r.metrics)
	if err != nil {
		return err
	}
	if err := window(); err != nil {
		return err
	}
	after, err := readLateness(r.metrics)
	late.addBetween(&before, &after)
	return err
}

// profiled writes the server's profile of run, if profiles are wanted, to their file with a suffix.
func (r *rig) profiled(suffix string, run func() error) error {
	if r.profile == "" {
		return run()
	}
	if _, err := r.server.ask(probe{StartProfile: r.profile + suffix}); err != nil {
		return err
	}
	err := run()
	_, endErr := r.server.ask(probe{EndProfile: r.profile + suffix})
	return errors.Join(err, endErr)
}

// window adds a stretch of time to the figures.
func (r *rig) window(run func() error) error {
	return r.profiled("", func() error { return r.watch(&r.late, func() error { return r.measure(run) }) })
}

func (r *rig) windowOf(ctx context.Context, length time.Duration) error {
	return r.window(func() error { return r.fleet.Run(ctx, length) })
}

func (r *rig) report() report {
	figures := r.gauge.report()
	figures.add("rss_kb_per_player", float64(r.total.ResidentBytes-r.idleBytes)/1e3/float64(len(r.fleet.Players)))
	figures.add("tick_late_p50_ms", r.late.milliseconds(0.5))
	figures.add("tick_late_p99_ms", r.late.milliseconds(0.99))
	figures.add("tick_late_max_ms", r.late.milliseconds(1))
	return figures
}

// withFloor stops the server, and measures the floor in its place.
func (r *rig) withFloor(ctx context.Context, figures report) (report, error) {
	r.server.stop()
	r.fleet.Close()
	floor, err := measureFloor(ctx, len(r.fleet.Players), r.total)
	figures.add("floor_cpu_cores", floor.cores())
	figures.add("cpu_over_floor", r.total.cores()/floor.cores())
	figures.addCalls("floor_", floor)
	return figures, err
}
