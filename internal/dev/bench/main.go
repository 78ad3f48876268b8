//go:build linux

package bench

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"
)

const exitUsage = 2

// Main is the hallbench command. It exits the process if the flags are wrong or the measurement fails.
func Main() {
	runChild()
	var options Options
	parser := kong.Must(&options,
		kong.Name("hallbench"),
		kong.Description("Load a contesthall server with players on loopback, and measure it."),
		kong.Vars{
			"scenarios":    "contests,lobby,joins,limit,start,notes,soak,external,mixed",
			"profile_help": "Write the server's CPU profile of the last window to FILE, and other profiles beside it.",
		})
	parsed, err := parser.Parse(os.Args[1:])
	if err != nil {
		parser.Errorf("%s", err)
		os.Exit(exitUsage)
	}
	isSeconds := func(given *kong.Path) bool { return given.Flag != nil && given.Flag.Name == "seconds" }
	if options.Scenario == "mixed" && !slices.ContainsFunc(parsed.Path, isSeconds) {
		options.Seconds = mixedSeconds
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	parser.FatalIfErrorf(run(ctx, options, os.Stdout))
}
