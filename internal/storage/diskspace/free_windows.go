package diskspace

import "golang.org/x/sys/windows"

// Free is the bytes that this user may still write to a folder's disk.
func Free(dir string) int64 {
	var free uint64
	name, err := windows.UTF16PtrFromString(dir)
	if err != nil || windows.GetDiskFreeSpaceEx(name, &free, nil, nil) != nil {
		return Unknown
	}
	return int64(free)
}
