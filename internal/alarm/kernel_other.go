//go:build !linux

package alarm

// NewKernelTimer is Go's own timer here.
func NewKernelTimer() Timer { return NewGoTimer() }
