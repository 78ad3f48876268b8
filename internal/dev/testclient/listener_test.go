package testclient

import (
	"io"
	"net"
	"os"
	"testing"
	"testing/synctest"
	"time"
)

func TestListenerAddressesAndClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := NewListener()
		l.Dial(Link{From: "192.0.2.7:4000"})
		server, _ := l.Accept()
		same(t, server.RemoteAddr().(*net.TCPAddr).String(), "192.0.2.7:4000")
		time.AfterFunc(time.Second, func() { l.Close() })
		_, err := l.Accept()
		same(t, err, net.ErrClosed)
		_, err = l.Dial(Link{}).Read(make([]byte, 1))
		same(t, err, io.EOF)
	})
}

func TestJitterKeepsOrderAndFollowsItsSeed(t *testing.T) {
	const delay, jitter, gap = 40 * time.Millisecond, 30 * time.Millisecond, 10 * time.Millisecond
	lags := func(seed uint64) (list []time.Duration) {
		synctest.Test(t, func(t *testing.T) {
			client, server := Pipe(Link{Delay: delay, Jitter: jitter, Seed: seed})
			start := time.Now()
			go func() {
				for i := range 50 {
					_, _ = client.Write([]byte{byte(i)})
					time.Sleep(gap)
				}
				client.Close()
			}()
			for b := make([]byte, 1); ; {
				if _, err := server.Read(b); err != nil {
					return
				}
				lag := time.Since(start) - time.Duration(len(list))*gap
				if int(b[0]) != len(list) || lag < delay || lag > delay+jitter {
					t.Errorf("byte %d came at place %d after %v", b[0], len(list), lag)
				}
				list = append(list, lag)
			}
		})
		return list
	}
	first := lags(1)
	same(t, len(first), 50)
	same(t, lags(1), first)
	same(t, lags(2)[0] != first[0], true)
}

func TestFrozenReaderStallsTheWriter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, server := Pipe(Link{Buffer: 4})
		client.Freeze()
		same(t, client.SetDeadline(time.Now().Add(time.Second)), nil)
		read := make(chan string, 1)
		go func() {
			b := make([]byte, 8)
			n, _ := client.Read(b)
			read <- string(b[:n])
		}()
		same(t, server.SetWriteDeadline(time.Now().Add(time.Minute)), nil)
		n, err := server.Write([]byte("stalled"))
		same(t, n == 4 && len(read) == 0, true)
		same(t, err, os.ErrDeadlineExceeded)
		client.Thaw()
		same(t, <-read, "stal")
		_, err = client.Read(make([]byte, 1))
		same(t, err, os.ErrDeadlineExceeded)
	})
}
