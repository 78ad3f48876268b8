//go:build !linux

package timer

// NewKernel is Go's own timer here.
func NewKernel() Timer { return NewGo() }
