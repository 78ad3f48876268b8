package servertest

import (
	"fmt"
	"hash/crc32"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/testclient"
)

// Versions are all the protocols, or with -short the newest. They are for scenarios about logging in.
func Versions() []int {
	protocols := testclient.Protocols()
	if testing.Short() {
		return protocols[len(protocols)-1:]
	}
	return protocols
}

// Spread gives the nth of a series of cases the oldest protocol, so many of those between, and the newest. Successive
// cases take those between in turn. With -short it gives the newest alone.
func Spread(n, between int) []int {
	all := Versions()
	if len(all) == 1 {
		return all
	}
	picked, middle := []int{all[0]}, all[1:len(all)-1]
	for i := range between {
		picked = append(picked, middle[(n+i*len(middle)/between)%len(middle)])
	}
	return append(picked, all[len(all)-1])
}

// SomeVersions are the oldest and the newest protocol and, if [Thorough], two between that a test's name picks.
func SomeVersions(t *testing.T) []int {
	if !Thorough() {
		return Spread(0, 0)
	}
	return Spread(int(crc32.ChecksumIEEE([]byte(t.Name()))>>8), 2)
}

// Mixed is the protocol for the nth player of a group: the oldest, the newest, and so on inwards.
func Mixed(n int) int {
	all := testclient.Protocols()
	if n %= len(all); n%2 == 1 {
		return all[len(all)-1-n/2]
	}
	return all[n/2]
}

// OnEveryVersion runs a scenario once for each of [Versions], on a server started with this config.
func OnEveryVersion(t *testing.T, config string, scenario func(*Rig)) {
	t.Helper()
	onVersions(t, Versions(), config, scenario)
}

// OnSomeVersions is [OnEveryVersion] for [SomeVersions].
func OnSomeVersions(t *testing.T, config string, scenario func(*Rig)) {
	t.Helper()
	onVersions(t, SomeVersions(t), config, scenario)
}

func onVersions(t *testing.T, protocols []int, config string, scenario func(*Rig)) {
	t.Helper()
	for _, protocol := range protocols {
		t.Run(fmt.Sprint(protocol), func(t *testing.T) {
			t.Parallel()
			Run(t, protocol, config, func(r *Rig) {
				r.Start()
				scenario(r)
			})
		})
	}
}
