package rewards

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/storage/store"
)

// presenceEvery is how often a server is asked who is on it, while any reward waits for its player.
const presenceEvery = 5 * time.Second

// online has the names of a server's players, by their UUIDs and by their names in lower case.
type online map[string]string

// find returns the name that a result's player has there. The UUID follows someone who has changed their name, and the
// name finds them on a server that gives out other UUIDs.
func (o online) find(e event) (name string, found bool) {
	if name, found = o[e.UUID]; !found && !e.mayBeAnothersName() {
		name, found = o[strings.ToLower(e.Player)]
	}
	return name, found
}

// whoIsOnline asks for vanilla's list, which has real names. On Bukkit servers a plugin may have taken over the plain
// command, and vanilla does not know the prefixed one.
func (c *rconClient) whoIsOnline() (players online, err error) {
	heading := regexp.MustCompile(`^There are (\d+) of a max(?: of)? \d+ players online:`)
	var reply string
	for _, command := range []string{"minecraft:list uuids", "list uuids"} {
		if reply, err = c.run(command); err != nil {
			return nil, fmt.Errorf("no reply to %s: %w", command, err)
		}
		if found := heading.FindStringSubmatch(plain(reply)); found != nil {
			count, _ := strconv.Atoi(found[1])
			return c.readList(reply, count)
		}
	}
	return nil, fmt.Errorf("it does not say who is online; to list uuids it said %.200q", plain(reply))
}

// readList reads on until it has so many players, since a list of more than about 70 comes in several packets.
func (c *rconClient) readList(reply string, count int) (online, error) {
	const mostBytes = 4 << 20
	entry := regexp.MustCompile(`([^:,()\s][^:,()]*) \(([0-9a-f-]{36})\)`)
	for strings.Count(reply, ")") < count && len(reply) < mostBytes {
		more, err := c.readReply()
		if err != nil {
			return nil, fmt.Errorf("its list of players is cut short, or has no UUIDs: %w", err)
		}
		reply += more
	}
	players := online{}
	for _, found := range entry.FindAllStringSubmatch(plain(reply), -1) {
		players[found[2]], players[strings.ToLower(found[1])] = found[1], found[1]
	}
	return players, nil
}

// presencePoller asks one RCON target for the players of parked deliveries. It keeps its connection, because a server
// logs each new one.
type presencePoller struct {
	target  Target
	client  *rconClient
	next    time.Time
	problem string // the last that was logged
}

func (p *presencePoller) close() {
	if p.client != nil {
		p.client.Close()
		p.client = nil
	}
}

// unparkPresent queues the parked deliveries whose players have come, if it is time to.
func (s *Sender) unparkPresent(p *presencePoller, t Target) {
	if t.Kind != RCON || time.Now().Before(p.next) {
		return
	}
	if p.next = time.Now().Add(presenceEvery); t.Address != p.target.Address || t.Secret != p.target.Secret {
		p.close()
		p.target = t
	}
	ctx, cancel := context.WithTimeout(context.Background(), sendTimeout)
	defer cancel()
	parked, err := s.store.ParkedDeliveries(ctx, string(t.Kind), t.Name)
	if err != nil || len(parked) == 0 {
		p.close()
		return
	}
	players := s.askWhoIsOnline(ctx, p)
	var ready []string
	for _, q := range parked {
		b, err := decode(q)
		if _, present := players.find(b.Event); present || err != nil || q.Due.Before(time.Now()) {
			ready = append(ready, q.ID) // Sending fails those that are too old or cannot be read.
		}
	}
	if len(ready) > 0 {
		p.close()
		saving, cancel := context.WithTimeout(context.Background(), storeTimeout)
		defer cancel()
		if err := s.store.Unpark(saving, ready); err != nil {
			s.log.Debug("the outbox cannot be written", "error", err)
		}
	}
}

// askWhoIsOnline returns nobody if the target does not answer.
func (s *Sender) askWhoIsOnline(ctx context.Context, p *presencePoller) (players online) {
	var err error
	if p.client == nil {
		p.client, err = s.connect(ctx, p.target)
	}
	if err == nil {
		err = p.client.SetDeadline(time.Now().Add(sendTimeout))
	}
	if err == nil {
		players, err = p.client.whoIsOnline()
	}
	if err == nil {
		p.problem = ""
		return players
	}
	if p.close(); err.Error() != p.problem {
		p.problem = err.Error()
		s.log.Warn("rewards wait for their players, but the server cannot be asked for them", "problem", err)
	}
	return nil
}

// park is the result for a delivery whose player is not known to be there. The problem may be nil.
func park(problem error) sendResult { return sendResult{state: store.Parked, problem: problem} }
