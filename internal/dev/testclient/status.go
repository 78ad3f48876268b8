package testclient

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image/png"
	"net"
	"strings"
	"time"

	"github.com/google/uuid"
)

// ServerStatus is a server's entry in the multiplayer list.
type ServerStatus struct {
	Version     string
	Protocol    int
	Online, Max int
	Sample      []string // players' names
	Description string
	Icon        []byte // a 64 by 64 PNG, or nil
	RoundTrip   time.Duration
}

// Status asks for the list entry, pings, and closes conn.
func Status(conn net.Conn, protocol int) (ServerStatus, error) {
	defer conn.Close()
	c, err := newClient(conn, Options{Protocol: protocol, Name: "the server list"})
	if err != nil {
		return ServerStatus{}, err
	}
	c.handshake(phaseStatus, 1)
	var status ServerStatus
	if err := c.ask(0, nil, func(r *reader) { status = c.statusResponse(r) }); err != nil {
		return ServerStatus{}, c.describeFault(err)
	}
	sent := time.Now()
	err = c.ask(1, fields{}.i64(sent.UnixMilli()), func(r *reader) {
		if echo := r.i64(); echo != sent.UnixMilli() {
			r.failf("the pong carries %d, not the ping's %d", echo, sent.UnixMilli())
		}
	})
	if err != nil {
		return ServerStatus{}, c.describeFault(err)
	}
	status.RoundTrip = time.Since(sent)
	return status, nil
}

// ask sends a status packet, whose answer has the same id.
func (c *Client) ask(id int, body fields, answer func(*reader)) error {
	c.sendID(id, body)
	if err := c.exchangeUntil(func() bool { return true }); err != nil {
		return err
	}
	packet, err := c.frames.next(uncompressed)
	if err != nil {
		return err
	}
	r := &reader{data: packet}
	if got := r.varInt(); got != id {
		return fmt.Errorf("packet %d in answer to packet %d", got, id)
	}
	answer(r)
	return r.finish()
}

func (c *Client) statusResponse(r *reader) ServerStatus {
	var response struct {
		Version struct {
			Name     string
			Protocol int
		}
		Players struct {
			Online, Max int
			Sample      []struct {
				Name string
				ID   uuid.UUID
			}
		}
		Description json.RawMessage
		Favicon     string
	}
	if err := json.Unmarshal([]byte(r.str(maxString)), &response); err != nil {
		r.failf("the status is not valid JSON: %w", err)
	}
	status := ServerStatus{
		Version: response.Version.Name, Protocol: response.Version.Protocol,
		Online: response.Players.Online, Max: response.Players.Max,
	}
	for _, player := range response.Players.Sample {
		status.Sample = append(status.Sample, player.Name)
	}
	if response.Description != nil {
		status.Description = c.jsonText(r, response.Description)
	}
	if response.Favicon != "" {
		encoded, prefixed := strings.CutPrefix(response.Favicon, "data:image/png;base64,")
		status.Icon, _ = base64.StdEncoding.DecodeString(encoded) // what fails here is no PNG below
		size, err := png.DecodeConfig(bytes.NewReader(status.Icon))
		if !prefixed || err != nil || size.Width != 64 || size.Height != 64 {
			r.failf("the icon is not a 64 by 64 PNG in a data address")
		}
	}
	return status
}

func (c *Client) jsonText(r *reader, source []byte) string {
	return textDecoder{r, c.version}.append(nil, r.jsonTag(source), Span{}).String()
}
