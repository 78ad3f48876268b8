package testclient

import (
	"errors"
	"fmt"
	"time"
)

const (
	// answerTime is how long the server may take over something that it must answer or finish.
	answerTime = time.Second
	// drawDistance is the distance within which an entity has to be drawable.
	drawDistance = 32
)

// Err returns the fault that ended the connection, or else what the server has yet to send: game
// event 13, a position, the chunks around the player and nearby entities, clickable commands
// missing from the tree and, once a second has passed, an acknowledgement, a clicked menu's
// contents or the end of a bundle. Call it when the server has had time to send those.
// Being disconnected by the server is no fault; see Disconnected.
func (c *Client) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.fault != nil || !c.endedAt.IsZero() && !c.closedByTest {
		return c.fault
	}
	if err := c.missing(); err != nil {
		return c.describeFault(err)
	}
	return nil
}

func (c *Client) overdue(since time.Time) bool {
	now := c.endedAt
	if now.IsZero() {
		now = time.Now()
	}
	return !since.IsZero() && now.Sub(since) >= answerTime
}

// missing describes the first thing that the server should have sent by now and has not.
func (c *Client) missing() error {
	switch {
	case c.overdue(c.bundleOpened):
		return errors.New("a bundle was never closed")
	case !c.level.entered:
		return nil
	case len(c.level.unacknowledged) > 0 && c.overdue(c.level.unacknowledged[0]):
		return fmt.Errorf("sequence %d was never acknowledged", c.level.sequence-len(c.level.unacknowledged)+1)
	case c.overdue(c.inventory.clickedAt):
		return errors.New("a menu's contents were not sent again after a click")
	case len(c.commands.undeclared) > 0:
		return fmt.Errorf("the clickable command %q does not parse against the tree", c.commands.undeclared[0])
	}
	if err := c.worldHidden(); err != nil {
		return err
	}
	for _, e := range c.entities {
		if e.owner != nil && c.find(e.owner.id) != e.owner {
			return fmt.Errorf("bobber %d is discarded, since its owner has gone", e.id)
		}
		if e.position.Sub(c.feet()).Len() > drawDistance {
			continue
		}
		if gap, found := c.level.gapAround(e.position); found {
			return fmt.Errorf("%s %d is not drawn: chunk %d, %d of its ring is missing", e.kind, e.id, gap.x, gap.z)
		}
	}
	return nil
}

// worldHidden says why the loading screen is still up, or the ground not drawn.
func (c *Client) worldHidden() error {
	switch gap, found := c.level.gapAround(c.feet()); {
	case !c.level.entered:
		return errors.New("no login packet")
	case !c.level.awaitingChunks:
		return errors.New("no game event 13, so the loading screen stays")
	case !c.player.placed:
		return errors.New("the player was given no position")
	case found:
		return fmt.Errorf("chunk %d, %d of the ring around the player is missing", gap.x, gap.z)
	}
	return nil
}

// Await checks a condition every 5 ms until it holds. It fails after timeout, or when the
// connection ends first. Inside a synctest bubble the waiting takes no real time.
func (c *Client) Await(timeout time.Duration, holds func() bool) error {
	for deadline := time.Now().Add(timeout); ; time.Sleep(5 * time.Millisecond) {
		reason, ended := c.Disconnected()
		switch {
		case holds():
			return nil
		case ended:
			return errors.Join(c.Err(), c.describeFault(fmt.Errorf("disconnected while waiting: %q", reason)))
		case passed(deadline):
			return errors.Join(c.Err(), c.describeFault(fmt.Errorf("still waiting after %v", timeout)))
		}
	}
}

// AwaitWorld waits until the player would see the world around them.
func (c *Client) AwaitWorld() error {
	return c.Await(silenceLimit, func() bool { return view(c, c.worldHidden) == nil })
}
