//go:build !amd64

package prefetch

// load does nothing, since prefetching has been tried only on amd64.
func load(_, _ uintptr) {}
