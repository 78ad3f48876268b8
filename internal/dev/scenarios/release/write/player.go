package main

import (
	"log"
	"math"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/minigames"
)

const (
	waitLimit = 2 * time.Minute
	// longestPlay cuts a long game short, which keeps its replay small.
	longestPlay minigames.Millis = 70_000
)

// player is a client on a real connection.
type player struct {
	*testclient.Client
	name string
	read int // chat lines that hears has passed
}

// script is what to do in one game, timed from GO.
type script struct {
	controls minigames.Controls
	inputs   []minigames.Input
}

func (s *server) join(name string) *player {
	client := must(testclient.Join(must(net.Dial("tcp", s.address)), testclient.Options{Name: name, Quiet: true}))
	check(client.AwaitWorld())
	return &player{Client: client, name: name}
}

func (p *player) until(what string, holds func() bool) {
	for start := time.Now(); !holds(); time.Sleep(testclient.Tick) {
		if time.Since(start) > waitLimit {
			log.Panicf("%s never saw %s (%v). Their chat: %v", p.name, what, p.Err(), p.Chat())
		}
	}
}

// hears waits for a chat line with these words, after the last that it found.
func (p *player) hears(words string) {
	matches := func(line testclient.ChatLine) bool { return strings.Contains(line.Text, words) }
	p.until(words, func() bool {
		i := slices.IndexFunc(p.Chat()[p.read:], matches)
		p.read += i + 1
		return i >= 0
	})
}

// do runs a command, and waits for its answer if one is given.
func (p *player) do(command, answer string) {
	p.Command(command)
	if time.Sleep(500 * time.Millisecond); answer != "" {
		p.hears(answer)
	}
}

// play starts a game with a command, plays it, and leaves it, which stores the run if it has not ended.
func (p *player) play(command string, s script) {
	since := time.Now()
	p.Command(command)
	p.follow(s, since)
	time.Sleep(4 * time.Second)
	p.do("leave", "")
}

// follow waits for the first GO since a time, and gives each input when it is due.
func (p *player) follow(s script, since time.Time) {
	var start time.Time
	p.until("GO", func() bool {
		for _, heard := range p.Sounds() {
			isGo := heard.Name == "block.note_block.pling" && heard.Pitch == 2 && heard.Category == "player"
			if isGo && heard.At.After(since) {
				start = heard.At
			}
		}
		return !start.IsZero()
	})
	keys := map[minigames.Button]testclient.Key{
		minigames.ButtonW: testclient.W, minigames.ButtonA: testclient.A, minigames.ButtonS: testclient.S,
		minigames.ButtonD: testclient.D, minigames.ButtonSpace: testclient.Space,
	}
	for _, in := range s.inputs {
		if in.At > longestPlay {
			return
		}
		// The server allows a tick for the client's delay, and the client waits half a tick on average.
		time.Sleep(time.Until(start.Add(time.Duration(in.At)*time.Millisecond + testclient.Tick/2)))
		switch {
		case in.Kind == minigames.Press && s.controls.Hold:
			p.KeyDown(testclient.Space)
		case in.Kind == minigames.Press:
			p.Tap(testclient.Space)
		case in.Kind == minigames.Release:
			p.KeyUp(testclient.Space)
		case in.Kind == minigames.Lane:
			p.Tap(keys[s.controls.Lanes[in.Lane]])
		case in.Kind == minigames.Point:
			p.aim(float64(in.X), float64(in.Y))
			p.LeftClick()
		case in.Kind == minigames.Typed:
			p.Say(in.Text)
		}
	}
}

// aim looks at a point of the board, which it finds from the backdrop: the largest blank text display in reach.
func (p *player) aim(x, y float64) {
	// At scale 1, the background of one space is this wide, and its middle this far right of the entity.
	const quadWidth, quadMiddle, reach = 0.125, 0.0125, 4
	var backdrop testclient.Entity
	eye := p.Player().Eye
	for _, e := range p.Entities("text_display") {
		larger := e.Scale.X*e.Scale.Y > backdrop.Scale.X*backdrop.Scale.Y
		if larger && e.Text == " " && e.Position.Sub(eye).Len() < reach {
			backdrop = e
		}
	}
	unit, offset := quadWidth*backdrop.Scale.X/minigames.Width, backdrop.Translation
	right := offset.X + quadMiddle*backdrop.Scale.X + (x-minigames.Width/2)*unit
	sin, cos := math.Sincos(backdrop.Yaw * math.Pi / 180)
	p.LookAt(backdrop.Position.Add(testclient.Vec{
		X: right*cos - offset.Z*sin, Y: offset.Y + (minigames.Height-y)*unit, Z: right*sin + offset.Z*cos,
	}))
}
