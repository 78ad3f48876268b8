package auth

import (
	"crypto/sha1"
	"testing"
)

func TestAutoIsOfflineOnlyOnLoopback(t *testing.T) {
	for listen, want := range map[string]Mode{
		"127.0.0.1:25565": Offline, "127.8.0.1:1": Offline, "[::1]:25565": Offline, "LocalHost:25565": Offline,
		":25565": Online, "0.0.0.0:25565": Online, "[::]:25565": Online, "192.0.2.1:25565": Online,
		"localhost.example.com:25565": Online, "nonsense": Online,
	} {
		if got := Auto.Resolve(listen); got != want {
			t.Errorf("%s: got %s, want %s", listen, got, want)
		}
		if got := Velocity.Resolve(listen); got != Velocity {
			t.Errorf("%s turned velocity into %s", listen, got)
		}
	}
}

func TestOfflineNames(t *testing.T) {
	for name, want := range map[string]bool{
		"a": true, "Sixteen_chars_16": true,
		"": false, "Seventeen_chars17": false, "a b": false, "§cred": false, "a\x1b[2Jb": false,
		"@a": false, ".bedrock": false, "é": false,
	} {
		if _, got := OfflineProfile(name); got != want {
			t.Errorf("%q: allowed is %v", name, got)
		}
	}
	if notch, _ := OfflineProfile("Notch"); notch.UUID.String() != "b50ad385-829d-3141-a216-7e7d7539ba7f" {
		t.Errorf("offline UUID is %s", notch.UUID)
	}
}

func TestServerIDIsSignedHex(t *testing.T) {
	for input, want := range map[string]string{
		"Notch": "4ed1f46bbe04bc756bcb17c0c7ce3e4632f06a48",
		"jeb_":  "-7c9d5b0044c130109a5d7b5fb5c317c02b4e28c1",
		"simon": "88e16a1019277b15d58faf0541e11910eb756f6",
	} {
		if got := signedHex(sha1.Sum([]byte(input))); got != want {
			t.Errorf("%s: got %s, want %s", input, got, want)
		}
	}
}
