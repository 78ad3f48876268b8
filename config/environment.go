package config

import (
	"net"
	"strconv"

	"github.com/contesthall/contesthall/internal/input/yamlread"
)

const portEnv = "CONTESTHALL_PORT"

// orEnv lets a variable override a key, for hosts on which that is easier than editing the file.
func (k key) orEnv(name string) key {
	k.env, k.help = name, k.help+" "+name+" overrides it."
	return k
}

// envNode is a variable as a value whose faults name it, or nil if it is empty.
func (l *loader) envNode(name string) *yamlread.Node {
	if name == "" || l.env(name) == "" {
		return nil
	}
	return yamlread.Variable(name, l.env(name), &l.report)
}

// readEnvironment follows the file, so that its faults are still found.
func (l *loader) readEnvironment() {
	s := &l.config.Server
	for _, k := range append(l.server(s).keys(), webSection(&l.config.Web).keys()...) {
		if n := l.envNode(k.env); n != nil {
			k.read(n)
		}
	}
	const highestPort = 65535
	if port, ok := l.envNode(portEnv).Int(0, highestPort); ok {
		host, _, _ := net.SplitHostPort(s.Listen)
		s.Listen = net.JoinHostPort(host, strconv.Itoa(port))
	}
}
