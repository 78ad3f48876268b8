// Package direct reads and writes a TCP socket with system calls of its own, where the system allows.
package direct
