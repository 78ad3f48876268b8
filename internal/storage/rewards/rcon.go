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
	rconRequest = 1 // the id of our packets; a refused login is answered with -1
)

// sendCommand uses a new connection each time: if an old one had dropped unnoticed, the outcome would be unknown.
func (s *Sender) sendCommand(ctx context.Context, t Target, b body) sendResult {
	command, err := b.command()
	if err != nil {
		return sendResult{state: store.Failed, problem: err}
	}
	conn, err := s.dial(ctx, "tcp", t.Address)
	if err != nil {
		return sendResult{state: store.Waiting, problem: err}
	}
	defer conn.Close()
	deadline, _ := ctx.Deadline()
	rcon := &mcnet.RCONConn{Conn: conn, ReqID: rconRequest}
	if err = conn.SetDeadline(deadline); err == nil {
		err = logIn(rcon, t.Secret)
	}
	if err != nil {
		return sendResult{state: store.Waiting, problem: err}
	}

	var reply string
	if err = rcon.Cmd(command); err == nil {
		reply, err = readReply(conn)
	}
	switch {
	case err != nil:
		return sendResult{state: store.Held, problem: fmt.Errorf("no reply, so it may or may not have run: %w", err)}
	case didNothing(reply):
		return sendResult{state: store.Failed, problem: fmt.Errorf("the server said %q", reply)}
	}
	return sendResult{state: store.Sent}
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

// readReply returns the start of a reply. go-mc's reader fails on a full-length one, though the command ran.
func readReply(r io.Reader) (string, error) {
	var header struct{ Length, ID, Type int32 }
	if err := binary.Read(r, binary.LittleEndian, &header); err != nil {
		return "", err
	}
	const overhead = 10 // the id, the type and two zero bytes
	if header.ID != rconRequest || header.Length < overhead {
		return "", errors.New("the reply is not to our command")
	}
	text := make([]byte, min(header.Length-overhead, 200))
	_, err := io.ReadFull(r, text)
	return string(text), err
}

// didNothing recognises the replies with which vanilla and Bukkit servers turn a command down.
func didNothing(reply string) bool {
	for _, start := range []string{
		"No player was found", "No entity was found", "That player does not exist",
		"Unknown or incomplete command", "Unknown command", "Incorrect argument for command", "Unknown item",
	} {
		if strings.HasPrefix(reply, start) {
			return true
		}
	}
	return false
}
