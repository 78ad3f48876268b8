// Package cores says how much of the machine the server has, for the limits that depend on it.
package cores

import (
	"os"
	"runtime"
)

// Count is the number of cores that the process may keep busy.
func Count() int { return min(runtime.NumCPU(), runtime.GOMAXPROCS(0)) }

// AddProcessors gives Go twice the cores of a small machine, unless the owner has set GOMAXPROCS. With only one or two,
// a garbage collection or a write to the database holds up every room that is queued behind it.
func AddProcessors() {
	if cores := runtime.NumCPU(); cores <= 2 && os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(2 * cores)
	}
}
