package gateway

import (
	"runtime"

	"golang.org/x/time/rate"
)

const (
	// loginsPerCore, a second, keeps a crowd that comes all at once from making the rooms' ticks late:
	// Go would run their logins ahead of a tick as readily as behind it.
	loginsPerCore = 100
	loginBurst    = 2
)

func newTurnstile() *rate.Limiter {
	return rate.NewLimiter(rate.Limit(loginsPerCore*runtime.GOMAXPROCS(0)), loginBurst)
}

// awaitTurn comes after the player is identified, so that where names are checked, strangers cannot lengthen the wait.
func (c *Conn) awaitTurn() error {
	if c.gateway.turnstile.Wait(c.gateway.life) != nil {
		return refusal{key: "gateway.closing"}
	}
	return nil
}
