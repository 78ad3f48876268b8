//go:build linux

package bench

import (
	"context"
	"os"
	"os/signal"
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
			"scenarios":    "contests,lobby,joins,limit,start,notes,soak,external",
			"profile_help": "Write the server's CPU profile of the last window to FILE, and other profiles beside it.",
		})
	if _, err := parser.Parse(os.Args[1:]); err != nil {
		parser.Errorf("%s", err)
		os.Exit(exitUsage)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	parser.FatalIfErrorf(run(ctx, options, os.Stdout))
}
