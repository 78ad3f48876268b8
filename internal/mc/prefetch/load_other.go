//go:build !amd64

package prefetch

// load does nothing, since no gain has been measured on other processors.
func load(_, _ uintptr) {}
