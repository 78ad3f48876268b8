//go:build !unix

package outbox

import "io"

// tcpOffer is nil here: these systems' sockets have no plain non-blocking write.
func tcpOffer(io.Writer) func([]byte) int { return nil }
