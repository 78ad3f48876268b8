//go:build !linux && !darwin && !freebsd && !windows

package diskspace

// Free is always Unknown on this system.
func Free(string) int64 { return Unknown }
