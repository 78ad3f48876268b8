//go:build !unix

package direct

import (
	"io"
	"net"
)

// Writer is nil here: these systems' sockets have no plain non-blocking write.
func Writer(net.Conn) func([]byte) int { return nil }

// Reader is the socket itself here.
func Reader(socket net.Conn) io.Reader { return socket }
