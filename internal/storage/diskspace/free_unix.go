//go:build linux || darwin || freebsd

package diskspace

import "golang.org/x/sys/unix"

// Free is the bytes that an ordinary user may still write to a folder's disk.
func Free(dir string) int64 {
	var disk unix.Statfs_t
	if unix.Statfs(dir, &disk) != nil || disk.Blocks == 0 {
		return Unknown
	}
	return int64(disk.Bavail) * int64(disk.Bsize) //nolint:unconvert // The types differ between systems.
}
