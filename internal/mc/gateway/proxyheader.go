package gateway

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"

	"github.com/pires/go-proxyproto"

	"github.com/contesthall/contesthall/internal/mc/gateway/auth"
)

// longestTextHeader is the most that a version 1 PROXY header holds, and so the most that is read ahead of a handshake.
const longestTextHeader = 107

func (o *Options) expectsHeaderFrom(address netip.Addr) bool {
	return slices.ContainsFunc(o.ProxyProtocol, func(listed netip.Prefix) bool { return listed.Contains(address) })
}

// readProxyHeader takes the PROXY header that may come before the handshake, and gives the connection its address.
// It reports whether a listed proxy has sent none. Such a connection may ping, as a health check does, but not log in.
//
// The socket is not wrapped, since the sweep and the outbox need the real one.
func (c *Conn) readProxyHeader() (missing bool, err error) {
	options := &c.gateway.options
	listed := options.expectsHeaderFrom(c.profile.Address)
	reader := bufio.NewReaderSize(c.socket, longestTextHeader)
	address, present := c.profile.Address, startsWithHeader(reader)
	if present && !listed {
		return false, headerError(fmt.Errorf(
			"a PROXY header came from %s, which is not in server.proxy-protocol; add it if it is your proxy", address))
	}
	if present {
		if address, err = headerSource(reader, address); err != nil {
			return false, headerError(fmt.Errorf("the proxy's PROXY header cannot be read: %w", err))
		}
		c.updateAndSend(func() { c.profile.Address = address })
	}
	if listed && options.Auth != auth.Velocity {
		if c.slot.countAddress(address, options.Limits.PerAddress); c.slot.dropNow {
			return false, errDone
		}
	}
	// The frame reader's buffer is the larger, so its first read takes all of these, long before the socket is swept.
	ahead, _ := reader.Peek(reader.Buffered())
	c.frames.SetSource(io.MultiReader(bytes.NewReader(ahead), c.socket))
	return listed && !present, nil
}

func headerError(cause error) error { return kickError{key: "gateway.proxy-header", cause: cause} }

func missingHeaderError() error {
	return headerError(errors.New("no PROXY header came, though the address is in server.proxy-protocol; " +
		"make the proxy send one, or take its address off the list"))
}

// startsWithHeader cannot mistake a handshake, whose second byte is 0 if its first is one of these. It does not wait
// for more than the first byte of a legacy ping.
func startsWithHeader(reader *bufio.Reader) bool {
	first, err := reader.Peek(1)
	if err != nil || first[0] != proxyproto.SIGV1[0] && first[0] != proxyproto.SIGV2[0] {
		return false
	}
	start, err := reader.Peek(len(proxyproto.SIGV1))
	return err == nil && (bytes.Equal(start, proxyproto.SIGV1) || bytes.HasPrefix(proxyproto.SIGV2, start))
}

// headerSource reads a header. One that is the proxy's own health check gives the proxy's address.
func headerSource(reader *bufio.Reader, proxy netip.Addr) (netip.Addr, error) {
	// The library refuses a version 1 line that comes in pieces, so wait for its end. Version 2 has one in byte 2.
	for n := 1; n <= longestTextHeader; n++ {
		if line, err := reader.Peek(n); err != nil || line[n-1] == '\n' {
			break
		}
	}
	header, err := proxyproto.Read(reader)
	if err != nil {
		return proxy, err
	}
	if source, ok := header.SourceAddr.(*net.TCPAddr); ok && header.Command.IsProxy() {
		return source.AddrPort().Addr().Unmap().WithZone(""), nil
	}
	return proxy, nil
}
