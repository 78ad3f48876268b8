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

func loginRate(headroom float64) rate.Limit {
	return rate.Limit(float64(loginsPerCore*runtime.GOMAXPROCS(0)) * headroom)
}

// waitForLoginRate comes after authentication, so that unauthenticated clients cannot lengthen the wait.
func (c *Conn) waitForLoginRate() error {
	if headroom := c.gateway.options.Headroom; headroom != nil {
		c.gateway.loginRate.SetLimit(loginRate(headroom()))
	}
	if c.gateway.loginRate.Wait(c.gateway.ctx) != nil {
		return kickError{key: "gateway.closing"}
	}
	return nil
}
