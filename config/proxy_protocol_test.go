package config

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestProxiesAreReadAsOwnersWriteThem(t *testing.T) {
	for written, want := range map[string]string{
		"[]":                                 "[]",
		"127.0.0.1":                          "[127.0.0.1/32]",
		"10.0.0.7/24, 2001:db8::1":           "[10.0.0.0/24 2001:db8::1/128]",
		`["::ffff:10.0.0.1", 2001:db8::/32]`: "[10.0.0.1/32 2001:db8::/32]",
	} {
		expect(t, written, fmt.Sprint(clean(t, "server:\n  proxy-protocol: "+written).Server.ProxyProtocol), want)
	}
}

func TestAMistakenProxySaysWhatToWrite(t *testing.T) {
	for written, want := range map[string]string{
		"true": "list the proxy's addresses", "10.0.0.1:25565": "use 10.0.0.1", "localhost": "use 127.0.0.1",
		"proxy.example": "neither an IP address nor a range", "10.0.0.0/33": "neither an IP address nor a range",
		"0.0.0.0": "the proxy's own address", "0.0.0.0/0": "claim any address",
		"127.0.0.1\n  auth: offline": "can join under any name",
	} {
		_, warnings, faults := folder{"halls.yml": "server:\n  proxy-protocol: " + written}.load(t, Options{})
		if all := slices.Concat(faults, warnings); len(all) != 1 || !strings.Contains(all[0].Message, want) {
			t.Errorf("%s gave %v, want %q", written, all, want)
		}
	}
}
