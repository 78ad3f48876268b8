package config

import (
	"net/netip"
	"strings"

	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// proxies takes IP addresses and ranges. It refuses host names, whose addresses someone else may control.
func (l *loader) proxies(field *[]netip.Prefix) value {
	return words(l, field, 1000, func(entry *netip.Prefix) value {
		return single(entry, "IP addresses or ranges", typed("string"), readProxy).
			shownAs(func() any { return entry.String() })
	})
}

func readProxy(n *yamlread.Node) (netip.Prefix, bool) {
	word, ok := n.Word()
	if !ok {
		return netip.Prefix{}, false
	}
	listed, err := netip.ParsePrefix(word)
	if address, notAlone := netip.ParseAddr(word); notAlone == nil {
		listed, err = netip.PrefixFrom(address, address.BitLen()), nil
	}
	const mappedBits = 96 // before the IPv4 address in ::ffff:10.0.0.1
	if address := listed.Addr(); address.Is4In6() && listed.Bits() >= mappedBits {
		listed = netip.PrefixFrom(address.Unmap(), listed.Bits()-mappedBits)
	}
	_, isSwitch := yamlread.ParseBool(word)
	withPort, notWithPort := netip.ParseAddrPort(word)
	switch {
	case isSwitch:
		n.Errorf("list the proxy's addresses, such as [127.0.0.1, 10.0.0.0/24], or remove this key")
	case notWithPort == nil:
		n.Errorf("%s has a port; use %s", yamlread.Quote(word), withPort.Addr())
	case strings.EqualFold(word, "localhost"):
		n.Errorf("%s is a name; use 127.0.0.1, or ::1 for IPv6", yamlread.Quote(word))
	case err != nil:
		n.Errorf("%s is neither an IP address nor a range such as 10.0.0.0/24", yamlread.Quote(word))
	case listed.Bits() == 0:
		n.Warnf("%s lets anyone who reaches this server claim any address; list only your proxies", word)
	case listed.Addr().IsUnspecified() && listed.IsSingleIP():
		n.Errorf("nothing connects from %s; use the proxy's own address", word)
	}
	return listed.Masked(), err == nil
}
