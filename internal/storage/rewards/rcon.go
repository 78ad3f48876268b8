package rewards

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	mcnet "github.com/Tnze/go-mc/net"

	"github.com/contesthall/contesthall/internal/storage/store"
)

const (
	rconLogin   = 3
	rconRequest = 1 // the id of our first packet; a refused login is answered with -1
)

// sendCommand uses a new connection each time: if an old one had dropped unnoticed, the outcome would be unknown.
func (s *Sender) sendCommand(ctx context.Context, t Target, b body) sendResult {
	if _, err := b.command(); err != nil {
		return sendResult{state: store.Failed, problem: err}
	}
	client, err := s.connect(ctx, t)
	if err != nil && b.AwaitPlayer {
		return park(err)
	} else if err != nil {
		return sendResult{state: store.Waiting, problem: err}
	}
	defer client.Close()
	if !b.AwaitPlayer {
		return client.deliver(b, t)
	}

	players, err := client.whoIsOnline()
	name, present := players.find(b.Event)
	if !present {
		return park(err)
	}
	b.Event.Player = name
	result := client.deliver(b, t)
	if result.state == store.Failed { // They may have left in that instant.
		players, err = client.whoIsOnline()
		if _, present = players.find(b.Event); err == nil && !present {
			return park(nil)
		}
	}
	return result
}

// rconClient is a connection that has logged in.
type rconClient struct{ *mcnet.RCONConn }

// connect gives the connection the context's deadline.
func (s *Sender) connect(ctx context.Context, t Target) (*rconClient, error) {
	conn, err := s.dial(ctx, "tcp", t.Address)
	if err != nil {
		return nil, err
	}
	deadline, _ := ctx.Deadline()
	rcon := &mcnet.RCONConn{Conn: conn, ReqID: rconRequest}
	if err = conn.SetDeadline(deadline); err == nil {
		err = logIn(rcon, t.Secret)
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return &rconClient{rcon}, nil
}

// deliver runs a command. If vanilla refuses a UUID that stood in for a name, it runs it again with the name.
func (c *rconClient) deliver(b body, t Target) sendResult {
	command, err := b.command()
	if err != nil {
		return sendResult{state: store.Failed, problem: err}
	}
	reply, err := c.run(command)
	if word, _ := b.Event.playerWord(); word != b.Event.Player && strings.Contains(b.Template, "{player}") &&
		err == nil && strings.HasPrefix(plain(reply), refusesUUID) {
		b.Template = withQuotedName(b.Template, b.Event.Player)
		return c.deliver(b, t)
	}
	if err != nil {
		return sendResult{state: store.Held, problem: fmt.Errorf("no reply, so it may or may not have run: %w", err)}
	}
	return outcomeOf(reply, t.Refusals)
}

// run returns the first packet of a command's reply. Each command has an id of its own, so that the rest of an
// earlier reply is never taken for it.
func (c *rconClient) run(command string) (string, error) {
	c.ReqID++
	if err := c.Cmd(command); err != nil {
		return "", err
	}
	return c.readReply()
}

func logIn(rcon *mcnet.RCONConn, password string) error {
	if err := rcon.WritePacket(rconRequest, rconLogin, password); err != nil {
		return err
	}
	id, _, _, err := rcon.ReadPacket()
	if err != nil {
		return fmt.Errorf("no answer to the RCON login; is this the rcon.port? %w", err)
	}
	if id != rconRequest {
		return errors.New("the RCON password was refused")
	}
	return nil
}

// readReply returns the next packet of the last command's reply. go-mc's reader fails on a full-length one, though the
// command ran.
func (c *rconClient) readReply() (string, error) {
	const (
		overhead = 10 // the id, the type and two zero bytes
		longest  = 1 << 20
	)
	for {
		var header struct{ Length, ID, Type int32 }
		if err := binary.Read(c, binary.LittleEndian, &header); err != nil {
			return "", err
		}
		if header.ID < rconRequest || header.ID > c.ReqID || header.Length < overhead || header.Length > longest {
			return "", errors.New("the reply is not to our command")
		}
		text := make([]byte, header.Length-overhead+2)
		if _, err := io.ReadFull(c, text); err != nil || header.ID == c.ReqID {
			return string(text[:len(text)-2]), err
		}
	}
}
