package yamlread

import (
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
)

// ParseAddress gives host:port. A port alone is on this machine, and a host alone has the usual port.
func ParseAddress(word string, usualPort int) (string, error) {
	host, port, err := net.SplitHostPort(word)
	if strings.Trim(word, "0123456789") == "" {
		host, port = "127.0.0.1", word
	} else if err != nil {
		host, port = strings.Trim(word, "[]"), strconv.Itoa(usualPort)
	}
	number, err := strconv.ParseUint(port, 10, 16)
	if err != nil || !isHost(host) {
		return "", fmt.Errorf("this is not an address; use host:port, such as 127.0.0.1:%d, "+
			"with a port up to 65535", usualPort)
	}
	return net.JoinHostPort(strings.ToLower(host), strconv.FormatUint(number, 10)), nil
}

func isHost(host string) bool {
	if _, err := netip.ParseAddr(host); err == nil || host == "" {
		return !strings.ContainsAny(host, "[]") // netip takes any text for a zone.
	}
	return regexp.MustCompile(`^[\w.-]*[A-Za-z][\w.-]*$`).MatchString(host)
}
