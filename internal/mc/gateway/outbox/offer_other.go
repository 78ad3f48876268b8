//go:build !unix

package outbox

import "io"

// tcpOfferer is nil here: these systems' sockets have no plain non-blocking write.
func tcpOfferer(io.Writer) offerer { return nil }
