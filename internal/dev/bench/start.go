//go:build linux

package bench

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/contesthall/contesthall/internal/dev/bench/proc"
	"github.com/contesthall/contesthall/internal/mc/wire"
)

const (
	serverPackage = "github.com/contesthall/contesthall/cmd/contesthall"
	starts        = 11
)

// start builds the released program, and times it from exec to its first status reply, with
// the built-in example config. The last one is left idle for the window.
func start(ctx context.Context, o Options) (figures report, err error) {
	dir, err := os.MkdirTemp("", "hallbench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	binary := filepath.Join(dir, "contesthall")
	build := exec.CommandContext(ctx, "go", "build", "-o", binary, serverPackage)
	if output, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building the server (run this from the repository): %w\n%s", err, output)
	}
	var server *child
	for _, kind := range []string{"first_start", "restart"} {
		var times []time.Duration
		for i := range starts {
			if server != nil {
				server.stop()
			}
			command := exec.Command(binary, "serve", "--json", "--listen", anyPort, "--data", fmt.Sprint("data", i))
			command.Dir = dir
			began := time.Now()
			if server, err = spawn(command); err != nil {
				return nil, err
			}
			if err := askStatus(server.address, o.version().Number); err != nil {
				server.stop()
				return nil, err
			}
			times = append(times, time.Since(began))
		}
		figures.add(kind+"_median_ms", milliseconds(quantile(times, 0.5)))
		figures.add(kind+"_max_ms", milliseconds(quantile(times, 1)))
	}
	defer server.stop()
	before, beforeErr := proc.Read(server.pid())
	select {
	case <-ctx.Done():
	case <-time.After(o.length()):
	}
	after, afterErr := proc.Read(server.pid())
	figures.add("cpu_cores", (after.CPU-before.CPU).Seconds()/o.length().Seconds())
	figures.add("rss_mb", float64(after.ResidentBytes)/megabyte)
	return figures, errors.Join(ctx.Err(), beforeErr, afterErr)
}

func askStatus(address netip.AddrPort, protocolNumber int32) error {
	const handshake, toStatus, request, longestReply = 0, 1, 0, 1 << 16
	conn, err := net.DialTimeout("tcp", address.String(), waitLimit)
	if err != nil {
		return err
	}
	defer conn.Close()
	var w wire.Writer
	w.VarInt(handshake)
	w.VarInt(protocolNumber)
	w.String(address.Addr().String())
	w.Uint16(address.Port())
	w.VarInt(toStatus)
	w.Frame(0, nil)
	w.ByteArray([]byte{request})
	if _, err = conn.Write(w.Buf); err == nil {
		err = conn.SetDeadline(time.Now().Add(waitLimit))
	}
	if err == nil {
		_, err = wire.NewFrameReader(conn, longestReply).Next()
	}
	return err
}
