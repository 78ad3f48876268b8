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

// lookEvery is how often a server is asked who is on it, while any reward waits for its player.
const lookEvery = 5 * time.Second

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

// lookout watches one RCON target for the players of parked deliveries. It keeps its connection, because a server logs
// each new one.
type lookout struct {
	target  Target
	client  *rconClient
	next    time.Time
	problem string // the last that was logged
}

func (l *lookout) close() {
	if l.client != nil {
		l.client.Close()
		l.client = nil
	}
}

// look queues the parked deliveries whose players have come, if it is time to.
func (s *Sender) look(l *lookout, t Target) {
	if t.Kind != RCON || time.Now().Before(l.next) {
		return
	}
	if l.next = time.Now().Add(lookEvery); t.Address != l.target.Address || t.Secret != l.target.Secret {
		l.close()
		l.target = t
	}
	ctx, cancel := context.WithTimeout(context.Background(), sendTimeout)
	defer cancel()
	parked, err := s.store.ParkedDeliveries(ctx, string(t.Kind), t.Name)
	if err != nil || len(parked) == 0 {
		l.close()
		return
	}
	players := s.ask(ctx, l)
	var ready []string
	for _, q := range parked {
		b, err := decode(q)
		if _, present := players.find(b.Event); present || err != nil || q.Due.Before(time.Now()) {
			ready = append(ready, q.ID) // Sending fails those that are too old or cannot be read.
		}
	}
	if len(ready) > 0 {
		l.close()
		saving, cancel := context.WithTimeout(context.Background(), storeTimeout)
		defer cancel()
		if err := s.store.Unpark(saving, ready); err != nil {
			s.log.Debug("the outbox cannot be written", "error", err)
		}
	}
}

// ask returns nobody if the target does not answer.
func (s *Sender) ask(ctx context.Context, l *lookout) (players online) {
	var err error
	if l.client == nil {
		l.client, err = s.connect(ctx, l.target)
	}
	if err == nil {
		err = l.client.SetDeadline(time.Now().Add(sendTimeout))
	}
	if err == nil {
		players, err = l.client.whoIsOnline()
	}
	if err == nil {
		l.problem = ""
		return players
	}
	if l.close(); err.Error() != l.problem {
		l.problem = err.Error()
		s.log.Warn("rewards wait for their players, but the server cannot be asked for them", "problem", err)
	}
	return nil
}

// park is the result for a delivery whose player is not known to be there. The problem may be nil.
func park(problem error) sendResult { return sendResult{state: store.Parked, problem: problem} }
