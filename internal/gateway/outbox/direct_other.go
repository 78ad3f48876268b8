//go:build !unix

package outbox

import "net"

// directWriter is nil here: these systems' sockets have no plain non-blocking write.
func directWriter(net.Conn) func([]byte) int { return nil }
