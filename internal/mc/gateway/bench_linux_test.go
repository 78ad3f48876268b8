package gateway_test

import (
	"net"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/protocol"
)

const crowdSize = 1000

func cpuTime(who int) time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(who, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func liveMemory() float64 {
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapInuse + stats.StackInuse)
}

func dialCrowd(b *testing.B, listener net.Listener, opening []byte) (clients []net.Conn) {
	for range crowdSize {
		client, err := net.Dial("tcp", listener.Addr().String())
		if err != nil {
			b.Fatal(err)
		}
		b.Cleanup(func() { _ = client.Close() })
		_, _ = client.Write(opening)
		clients = append(clients, client)
	}
	return clients
}

// measureTicks runs the clients on a thread of their own, and reports the processor time of all the others.
func measureTicks(b *testing.B, clients []net.Conn, input []byte, tick func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	serverTime := func() time.Duration { return cpuTime(syscall.RUSAGE_SELF) - cpuTime(syscall.RUSAGE_THREAD) }
	received := make([]byte, 64<<10)
	start := serverTime()
	for b.Loop() {
		for _, client := range clients {
			_, _ = client.Write(input)
		}
		var hall sync.WaitGroup
		hall.Go(tick)
		hall.Wait()
		for _, client := range clients {
			if _, err := client.Read(received); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(serverTime()-start)/float64(b.N*crowdSize), "cpu-ns/player-tick")
}

// BenchmarkTick has 1,000 loopback players each send a move and a tick end, and receive fifty head turns.
func BenchmarkTick(b *testing.B) {
	v, _ := protocol.NewVersions().Get(777)
	input := slices.Concat(
		serverbound(v, protocol.Play, "move_player_pos_rot", make([]byte, 33)...),
		serverbound(v, protocol.Play, "client_tick_end"))
	output := protocol.NewShared(slices.Repeat([]protocol.Packet{protocol.RotateHead{Entity: 1000}}, 50)...)

	b.Run("bare sockets", func(b *testing.B) {
		listener := loopback(b)
		clients := dialCrowd(b, listener, nil)
		var sockets []net.Conn
		for range clients {
			socket, _ := listener.Accept()
			sockets = append(sockets, socket)
			go func() {
				defer socket.Close()
				for buf, err := make([]byte, 1024), error(nil); err == nil; {
					_, err = socket.Read(buf)
				}
			}()
		}
		frames := output.Frames(v)
		measureTicks(b, clients, input, func() {
			for _, socket := range sockets {
				_, _ = socket.Write(frames)
			}
		})
	})

	b.Run("gateway", func(b *testing.B) {
		s := serve(b, func(o *gateway.Options) { o.Limits = gateway.Limits{Packets: 1 << 20, Silence: time.Hour} })
		listener := loopback(b)
		go func() { _ = s.Serve(listener) }()
		before := liveMemory()
		clients := dialCrowd(b, listener, append(hello(v.Number, "Ada"), intoPlay(v)...))
		var conns []*gateway.Conn
		for range clients {
			conns = append(conns, <-s.joined)
		}
		var events []protocol.Event
		measureTicks(b, clients, input, func() {
			for _, c := range conns {
				events = c.Drain(events[:0])
				c.SendShared(output)
				c.Flush()
			}
		})
		b.ReportMetric((liveMemory()-before)/crowdSize, "B/player")
	})
}

// BenchmarkCrowdJoins has 500 strict clients join at once over loopback. Their own work is in the time.
func BenchmarkCrowdJoins(b *testing.B) {
	s := serve(b, nil)
	listener := loopback(b)
	go func() { _ = s.Serve(listener) }()
	numbers := testclient.Protocols()
	for b.Loop() {
		var crowd sync.WaitGroup
		for i := range 500 {
			crowd.Go(func() {
				socket, err := net.Dial("tcp", listener.Addr().String())
				if err != nil {
					b.Error(err)
					return
				}
				options := testclient.Options{Protocol: numbers[i%len(numbers)], Quiet: true}
				client, err := testclient.Join(socket, options)
				if err != nil {
					b.Error(err)
					return
				}
				b.Cleanup(func() { _ = client.Close() })
				<-s.joined
			})
		}
		crowd.Wait()
	}
}
