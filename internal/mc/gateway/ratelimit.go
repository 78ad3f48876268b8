package gateway

import (
	"time"

	"golang.org/x/time/rate"

	"github.com/contesthall/contesthall/internal/mc/protocol"
)

const (
	// packetBurst, in seconds' worth, lets through all that piles up during the longest lag spike.
	packetBurst = 8
	// lineBurst is the same for chat, commands and completions.
	lineBurst = 3
	// A packet counts once more for each packetUnit bytes, so that long ones cannot be sent as often.
	packetUnit = 1024
	// completionsPerSecond is above a held key's repeat rate.
	completionsPerSecond = 40
	// A player is kicked when lines are dropped faster than dropsPerSecond, after the first dropBurst.
	dropsPerSecond = 5
	dropBurst      = 100
	noticeEvery    = 3 * time.Second
)

// rateLimits is one connection's token buckets.
type rateLimits struct {
	packets                     rate.Limiter
	chat, commands, completions *rate.Limiter
	drops, notices              *rate.Limiter
}

func newRateLimits(limits Limits) rateLimits {
	bucket := func(perSecond, seconds int) *rate.Limiter {
		return rate.NewLimiter(rate.Limit(perSecond), perSecond*seconds)
	}
	return rateLimits{
		packets:     *bucket(limits.Packets, packetBurst),
		chat:        bucket(limits.Chat, lineBurst),
		commands:    bucket(limits.Commands, lineBurst),
		completions: bucket(completionsPerSecond, lineBurst),
		drops:       rate.NewLimiter(dropsPerSecond, dropBurst),
		notices:     rate.NewLimiter(rate.Every(noticeEvery), 1),
	}
}

// countPacket returns a kickError if the packet just read is over the rate limit.
func (c *Conn) countPacket(packet []byte, arrived time.Time) error {
	if !c.rateLimits.packets.AllowN(arrived, 1+max(len(packet), c.frames.LastSize())/packetUnit) {
		return kickError{key: "gateway.flood"}
	}
	return nil
}

// allowLine says whether a chat line or command is within its limit, and tells the player when not.
func (c *Conn) allowLine(bucket *rate.Limiter, now time.Time) (bool, error) {
	switch {
	case bucket.AllowN(now, 1):
		return true, nil
	case !c.rateLimits.drops.AllowN(now, 1):
		return false, kickError{key: "gateway.spam"}
	case c.rateLimits.notices.AllowN(now, 1):
		c.Send(protocol.SystemChat{Text: c.translate("gateway.slow-down")})
	}
	return false, nil
}
