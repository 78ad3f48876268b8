//go:build linux

// Command hallbench measures a contesthall server under load. See docs/run/performance.md.
package main

import "github.com/contesthall/contesthall/internal/dev/bench"

func main() { bench.Main() }
