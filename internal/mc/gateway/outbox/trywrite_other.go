//go:build !unix

package outbox

import "io"

// tcpTryWriter is nil here: these systems' sockets have no plain non-blocking write.
func tcpTryWriter(io.Writer) tryWriter { return nil }
