package gateway

import (
	"runtime"

	"golang.org/x/time/rate"
)

const (
	// loginsPerCore is per second. Go's scheduler gives a room's tick no priority over logins, so without
	// a limit, many players joining at once would make ticks late.
	loginsPerCore = 100
	loginBurst    = 2
)

func newLoginLimiter() *rate.Limiter {
	return rate.NewLimiter(rate.Limit(loginsPerCore*runtime.GOMAXPROCS(0)), loginBurst)
}

// waitForLoginRate comes after authentication, so that unauthenticated clients cannot lengthen the wait.
func (c *Conn) waitForLoginRate() error {
	if c.gateway.loginRate.Wait(c.gateway.ctx) != nil {
		return kickError{key: "gateway.closing"}
	}
	return nil
}
