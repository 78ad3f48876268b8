package prefetch

// load is in assembly, since Go exports no such instruction.
func load(start, size uintptr)
