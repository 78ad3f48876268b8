//go:build linux

// Package bench loads a real server, in a process of its own, with real connections on loopback,
// and measures what that costs. docs/run/performance.md describes the scenarios and the figures.
package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/mc/protocol"
)

const (
	maxPlayers = 10_000
	maxSeconds = 3600
	maxServers = 10
	// waitLimit is the longest that any wait for the server may take.
	waitLimit = time.Minute
	megabyte  = 1e6
)

// Options are hallbench's flags. [Main] fills in the variables in the tags.
type Options struct {
	Scenario string  `default:"contests" enum:"${scenarios}" help:"What to measure: ${enum}."`
	Players  int     `default:"100" help:"How many players, up to 10000."`
	Seconds  int     `default:"10" help:"How long to measure, up to 3600. For mixed it is 60 if not given."`
	JSON     bool    `help:"Print one JSON object."`
	Protocol int32   `help:"The players' protocol number; the newest if not given."`
	Encrypt  bool    `help:"Log in online, at a mock session server on loopback, and so encrypt all traffic."`
	WarmUp   int     `default:"90" help:"mixed, soak: seconds of play before the measuring, up to 3600."`
	Servers  int     `default:"1" help:"mixed: how many servers share the players and --postgres, up to 10."`
	Postgres string  `placeholder:"URL" help:"Keep results in this empty PostgreSQL database."`
	Midway   string  `placeholder:"COMMAND" help:"mixed: run this in sh halfway, such as to restart the database."`
	Joiners  int     `default:"500" help:"joins: how many more players come at once."`
	Tempo    float64 `default:"40" help:"notes: the song's ticks a second, up to 100."`
	Port     uint16  `help:"external: the server's port on 127.0.0.1."`
	PID      int     `name:"pid" help:"external: the server's process id."`
	Against  string  `type:"existingfile" placeholder:"BINARY" help:"start: also time this build, turn about."`
	Profile  string  `type:"path" placeholder:"FILE" help:"${profile_help}"`
}

// Validate names the flag that is out of range.
func (o Options) Validate() error {
	_, known := protocol.NewVersions().Get(o.Protocol)
	switch {
	case o.Players < 1 || o.Players > maxPlayers:
		return fmt.Errorf("--players is %d; use 1 to %d", o.Players, maxPlayers)
	case o.Seconds < 1 || o.Seconds > maxSeconds:
		return fmt.Errorf("--seconds is %d; use 1 to %d", o.Seconds, maxSeconds)
	case o.WarmUp < 0 || o.WarmUp > maxSeconds:
		return fmt.Errorf("--warm-up is %d; use 0 to %d", o.WarmUp, maxSeconds)
	case o.Servers < 1 || o.Servers > min(maxServers, o.Players):
		return fmt.Errorf("--servers is %d; use 1 to %d", o.Servers, min(maxServers, o.Players))
	case o.Servers > 1 && (o.Postgres == "" || o.Scenario != "mixed" || o.Profile != ""):
		return errors.New("several --servers need --scenario mixed and --postgres, and no --profile")
	case o.Joiners < 1 || o.Joiners > maxPlayers:
		return fmt.Errorf("--joiners is %d; use 1 to %d", o.Joiners, maxPlayers)
	case !(o.Tempo >= 1 && o.Tempo <= fastestTempo):
		return fmt.Errorf("--tempo is %g; use 1 to %d", o.Tempo, fastestTempo)
	case o.Protocol != 0 && !known:
		return fmt.Errorf("--protocol is %d; use one that docs/dev/versions.md lists", o.Protocol)
	case o.Scenario == "external" && (o.Port == 0 || o.PID < 1):
		return errors.New("--scenario external needs the server's --port and --pid")
	}
	return nil
}

func (o Options) length() time.Duration { return time.Duration(o.Seconds) * time.Second }

func (o Options) version() *protocol.Version {
	versions := protocol.NewVersions()
	if version, ok := versions.Get(o.Protocol); ok {
		return version
	}
	all := versions.All()
	return all[len(all)-1]
}

// run measures one scenario and prints its figures. The program must call runChild first.
func run(ctx context.Context, o Options, out io.Writer) error {
	scenario := map[string]func(context.Context, Options) (report, error){
		"contests": contests, "lobby": lobby, "joins": joins, "limit": limit,
		"start": start, "notes": notes, "soak": soak, "external": external, "mixed": mixed,
	}[o.Scenario]
	if err := requireEmpty(ctx, o.Postgres); err != nil {
		return err
	}
	figures, err := scenario(ctx, o)
	if err != nil {
		return err
	}
	return figures.print(out, o.JSON)
}

// report holds figures in the order that they are printed.
type report []figure

// figure has one value, or a series of them.
type figure struct {
	name   string
	value  float64
	series []float64
}

func (r *report) add(name string, value float64) { *r = append(*r, figure{name: name, value: value}) }

// extend adds a value to a series.
func (r *report) extend(name string, value float64) {
	for i := range *r {
		if f := &(*r)[i]; f.name == name {
			f.series = append(f.series, rounded(value))
			return
		}
	}
	*r = append(*r, figure{name: name, series: []float64{rounded(value)}})
}

func rounded(value float64) float64 { return math.Round(value*1e4) / 1e4 }

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func (r report) print(out io.Writer, asJSON bool) error {
	format, separator, whole := "%-32s %s", "\n", "%s\n"
	if asJSON {
		format, separator, whole = "  %q: %s", ",\n", "{\n%s\n}\n"
	}
	var lines []string
	for _, f := range r {
		value, err := json.Marshal(rounded(f.value))
		if f.series != nil {
			value, err = json.Marshal(f.series)
		}
		if err != nil {
			return fmt.Errorf("%s could not be measured: %w", f.name, err)
		}
		lines = append(lines, fmt.Sprintf(format, f.name, value))
	}
	_, err := fmt.Fprintf(out, whole, strings.Join(lines, separator))
	return err
}
