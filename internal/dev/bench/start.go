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

// build is a program whose starts are timed. Its figures' names begin with prefix.
type build struct {
	prefix, binary string
	// times are with a new database, and with one that exists.
	times [2][]time.Duration
}

// start builds the server, and times it from exec to its first status reply, with the built-in example config. It is
// then left idle for the window.
func start(ctx context.Context, o Options) (figures report, err error) {
	dir, err := os.MkdirTemp("", "hallbench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	builds := []*build{{binary: filepath.Join(dir, "contesthall")}}
	compile := exec.CommandContext(ctx, "go", "build", "-o", builds[0].binary, serverPackage)
	compile.Env = append(os.Environ(), "CGO_ENABLED=0") // as a release is built
	if output, err := compile.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building the server (run this from the repository): %w\n%s", err, output)
	}
	if o.Against != "" {
		builds = append(builds, &build{prefix: "against_", binary: o.Against})
	}
	for i := range 2 * starts {
		for _, b := range builds {
			began := time.Now()
			server, err := b.serve(dir, i%starts, o)
			if err != nil {
				return nil, err
			}
			b.times[i/starts] = append(b.times[i/starts], time.Since(began))
			server.stop()
		}
	}
	for _, b := range builds {
		for i, kind := range []string{"first_start", "restart"} {
			figures.add(b.prefix+kind+"_median_ms", milliseconds(quantile(b.times[i], 0.5)))
			figures.add(b.prefix+kind+"_max_ms", milliseconds(quantile(b.times[i], 1)))
		}
		if err := b.idle(ctx, dir, o, &figures); err != nil {
			return nil, err
		}
	}
	return figures, nil
}

// serve returns once the server has answered. Each number has a data folder of its own.
func (b *build) serve(dir string, number int, o Options) (*child, error) {
	data := fmt.Sprint(b.prefix, "data", number)
	command := exec.Command(b.binary, "serve", "--json", "--listen", anyPort, "--data", data)
	command.Dir = dir
	server, err := spawn(command)
	if err != nil {
		return nil, err
	}
	if err := askStatus(server.address, o.version().Number); err != nil {
		server.stop()
		return nil, err
	}
	return server, nil
}

func (b *build) idle(ctx context.Context, dir string, o Options, figures *report) error {
	server, err := b.serve(dir, 0, o)
	if err != nil {
		return err
	}
	defer server.stop()
	before, beforeErr := proc.Read(server.pid())
	select {
	case <-ctx.Done():
	case <-time.After(o.length()):
	}
	after, afterErr := proc.Read(server.pid())
	figures.add(b.prefix+"cpu_cores", (after.CPU-before.CPU).Seconds()/o.length().Seconds())
	figures.add(b.prefix+"rss_mb", float64(after.ResidentBytes)/megabyte)
	figures.add(b.prefix+"rss_mapped_mb", float64(after.MappedBytes)/megabyte)
	return errors.Join(ctx.Err(), beforeErr, afterErr)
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
