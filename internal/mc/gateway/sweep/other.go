//go:build !linux

package sweep

import (
	"errors"
	"io"
	"net"
	"time"

	"github.com/contesthall/contesthall/internal/mc/prefetch"
)

// Socket does not exist here.
type Socket struct{ net.Conn }

// Detach is always nil here, so each connection keeps a goroutine that waits for it.
func Detach(io.Closer) *Socket { return nil }

// Arrivals is never called here.
func (*Socket) Arrivals() io.Reader { return nil }

// Arrived is never called here.
func (*Socket) Arrived() time.Time { return time.Time{} }

// Sweeper has nothing to do here.
type Sweeper struct{}

// Watch is never called here.
func (*Sweeper) Watch(*Socket, Reader, prefetch.Set) (stop func(), err error) {
	return nil, errors.ErrUnsupported
}

// CatchUp has nothing to read.
func (*Sweeper) CatchUp() (done bool) { return true }

// Wait returns at once.
func (*Sweeper) Wait() {}
