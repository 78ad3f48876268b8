//go:build linux

package bench

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/dev/bench/loadclient"
)

const anyPort = "127.0.0.1:0"

// serveFloor runs the floor: a minimal server that shows what the network traffic alone costs.
// A goroutine for each connection reads, decrypts if the server did, and does nothing else.
// One more wakes every tick, and makes that tick's share of the writes, to each connection in turn.
func serveFloor(args []string) error {
	var players, size int
	var writesPerTick float64
	var encrypted bool
	if _, err := fmt.Sscan(strings.Join(args, " "), &players, &size, &writesPerTick, &encrypted); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", anyPort)
	if err != nil {
		return err
	}
	if err := json.NewEncoder(os.Stdout).Encode(listening{listener.Addr().(*net.TCPAddr).AddrPort()}); err != nil {
		return err
	}
	conns, ciphers := make([]net.Conn, players), make([]cipher.Stream, players)
	for i := range conns {
		if conns[i], err = listener.Accept(); err != nil {
			return err
		}
		var decrypt cipher.Stream
		if encrypted {
			ciphers[i], decrypt = loadclient.Ciphers([aes.BlockSize]byte{byte(i), byte(i >> 8)})
		}
		go discard(conns[i], decrypt)
	}
	filler, ticker := make([]byte, size), time.NewTicker(loadclient.Tick)
	for written, due := 0, 0.0; ; {
		<-ticker.C
		for due += writesPerTick; float64(written) < due; written++ {
			if encrypted {
				ciphers[written%players].XORKeyStream(filler, filler)
			}
			if _, err := conns[written%players].Write(filler); err != nil {
				return err
			}
		}
	}
}

func discard(conn net.Conn, decrypt cipher.Stream) {
	for buffer := make([]byte, 1024); ; {
		n, err := conn.Read(buffer)
		if err != nil {
			return
		}
		if decrypt != nil {
			decrypt.XORKeyStream(buffer[:n], buffer[:n])
		}
	}
}

// measureFloor puts the floor through the traffic that a server has just had.
func measureFloor(ctx context.Context, players int, served cost, encrypted bool) (cost, error) {
	meanSize := func(flow loadclient.Flow) int64 { return max((flow.Bytes+flow.Segments/2)/max(flow.Segments, 1), 1) }
	writesPerTick := float64(served.traffic.Down.Segments) / served.length.Seconds() * loadclient.Tick.Seconds()
	writeSize := meanSize(served.traffic.Down)
	floor, err := spawn(selfCommand(floorRole, fmt.Sprint(players, writeSize, writesPerTick, encrypted)))
	if err != nil {
		return cost{}, err
	}
	defer floor.stop()
	filler := make([]byte, meanSize(served.traffic.Up))
	m := costMeter{pid: floor.pid(), clients: loadclient.NewBare(floor.address, filler)}
	defer m.clients.Close()
	if _, err := m.clients.Add(players); err != nil {
		return cost{}, err
	}
	if err := m.clients.Run(ctx, settleTime); err != nil {
		return cost{}, err
	}
	err = m.measure(func() error { return m.clients.Run(ctx, served.length) })
	return m.total, err
}
