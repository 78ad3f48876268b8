//go:build linux

// Command hallbench measures a contesthall server under load. See docs/run/performance.md.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/contesthall/contesthall/internal/dev/bench"
)

const exitUsage = 2

func main() {
	bench.RunChild()
	var options bench.Options
	parser := kong.Must(&options, kong.Name("hallbench"), kong.Description("Load a contesthall server with players on loopback, and measure it."))
	if _, err := parser.Parse(os.Args[1:]); err != nil {
		parser.Errorf("%s", err)
		os.Exit(exitUsage)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	parser.FatalIfErrorf(bench.Run(ctx, options, os.Stdout))
}
