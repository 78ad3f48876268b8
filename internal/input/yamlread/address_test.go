package yamlread

import "testing"

func TestParseAddress(t *testing.T) {
	for word, want := range map[string]string{
		"0": "127.0.0.1:0", "25570": "127.0.0.1:25570", ":25570": ":25570", "LocalHost": "localhost:80",
		"::1": "[::1]:80", "[::1]": "[::1]:80", "[fe80::1%eth0]": "[fe80::1%eth0]:80",
		"": "", "70000": "", "localhost:": "", "127.0.0.1.25565": "", "[fe80::1%eth0] :80": "",
	} {
		if got, err := ParseAddress(word, 80); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v; want %q", word, got, err, want)
		}
	}
}
