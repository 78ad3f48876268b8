package queue

import (
	cryptorand "crypto/rand"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"syscall"
)

const (
	reserveName = "pending.reserve"
	reserveSize = 1 << 20
	// reservePiece is several blocks of any common file system.
	reservePiece = 16 << 10
)

// reserve is the path of a padding file, which is shrunk to make space for the spool when the disk is full.
// It shrinks a little at a time, since whatever filled the disk would take any space that was left over.
type reserve string

// fill grows the file to a size, and reports whether it could. Its bytes are random, so that no file system can
// compress them.
func (r reserve) fill(size int64) bool {
	if info, err := os.Stat(string(r)); err == nil && info.Size() >= size {
		return true
	}
	f, err := os.OpenFile(string(r), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return false
	}
	defer f.Close()
	info, err := f.Stat()
	if err == nil {
		var seed [32]byte
		_, _ = cryptorand.Read(seed[:]) // It never fails, but is too slow for a whole reserve.
		_, err = io.CopyN(f, rand.NewChaCha8(seed), max(size-info.Size(), 0))
	}
	return err == nil
}

func isDiskFull(err error) bool {
	if runtime.GOOS == "windows" {
		const handleDiskFull, diskFull syscall.Errno = 39, 112
		return errors.Is(err, handleDiskFull) || errors.Is(err, diskFull)
	}
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}

// shrink shrinks the file by one piece, and reports whether that freed any space.
func (r reserve) shrink() bool {
	info, err := os.Stat(string(r))
	return err == nil && info.Size() > 0 && os.Truncate(string(r), max(info.Size()-reservePiece, 0)) == nil
}
