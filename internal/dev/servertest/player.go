package servertest

import (
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/dev/testclient"
)

const (
	// settleTime is long enough for a command to be answered, and for the next click not to count as a double one.
	settleTime = 400 * time.Millisecond
	// waitLimit is the most fake time that anything is waited for.
	waitLimit = 5 * time.Minute
)

// Player is a strict test client that has joined a [Rig]. Its methods end the test if what they expect does not come.
type Player struct {
	*testclient.Client
	Name string
	Conn *testclient.Conn

	rig *Rig
	// read counts the chat lines that Hears has already searched.
	read int
}

// Dial connects without logging in.
func (r *Rig) Dial(link testclient.Link) *testclient.Conn { return r.listener.Dial(link) }

// Join logs in a player who sends nothing while idle, and waits until they are in a room.
func (r *Rig) Join(name string) *Player {
	r.T.Helper()
	p, err := r.TryJoin(testclient.Options{Name: name, Quiet: true}, testclient.Link{})
	r.Must(err)
	return p
}

// TryJoin is Join with options, for a login that may be refused.
func (r *Rig) TryJoin(options testclient.Options, link testclient.Link) (*Player, error) {
	if options.Protocol == 0 {
		options.Protocol = r.Protocol
	}
	options.OnFault = func(err error) { r.T.Errorf("%s: %v", options.Name, err) }
	// A tick at the same instant as the server's would come before or after it by chance.
	options.TicksEarly = 300 * time.Microsecond
	conn := r.Dial(link)
	client, err := testclient.Join(conn, options)
	if err != nil {
		conn.Close()
		return nil, err
	}
	p := &Player{Client: client, Name: options.Name, Conn: conn, rig: r}
	r.players = append(r.players, p)
	err = client.AwaitWorld()
	r.Pass(settleTime)
	return p, err
}

// Until steps the clock until a condition holds. what describes the condition in the failure message.
func (p *Player) Until(what string, holds func() bool) {
	p.rig.T.Helper()
	for start := time.Now(); !holds(); p.rig.Pass(50 * time.Millisecond) {
		if reason, ended := p.Disconnected(); ended || time.Since(start) > waitLimit {
			p.rig.T.Fatalf("%s never saw %s (disconnected: %v %s); their chat:\n%s",
				p.Name, what, ended, reason, p.Transcript())
		}
	}
}

// Transcript is the player's whole chat.
func (p *Player) Transcript() string { return joinLines(p.Chat()) }

func joinLines(lines []testclient.ChatLine) string {
	var all strings.Builder
	for _, line := range lines {
		all.WriteString(line.Text + "\n")
	}
	return all.String()
}

// Hears waits for a chat line with these words, after the last that it returned.
func (p *Player) Hears(words string) (line string) {
	p.rig.T.Helper()
	p.Until(words, func() bool {
		for i, heard := range p.Chat()[p.read:] {
			if line = heard.Text; strings.Contains(line, words) {
				p.read += i + 1
				return true
			}
		}
		return false
	})
	return line
}

// Do runs a command, given with its slash, and returns the chat that came meanwhile.
func (p *Player) Do(command string) string {
	before := len(p.Chat())
	p.Command(strings.TrimPrefix(command, "/"))
	p.rig.Pass(settleTime)
	return joinLines(p.Chat()[before:])
}

// Opens waits for a menu whose title has these words.
func (p *Player) Opens(title string) (menu testclient.Menu) {
	p.rig.T.Helper()
	p.Until("the menu "+title, func() bool {
		var open bool
		menu, open = p.Menu()
		return open && strings.Contains(menu.Title, title)
	})
	return menu
}

// Choose waits for a menu and clicks the item with these words.
func (p *Player) Choose(title, item string) {
	p.rig.T.Helper()
	slot := p.Opens(title).Slot(item)
	if slot < 0 {
		p.rig.T.Fatalf("the menu %s has no %s", title, item)
	}
	p.rig.Must(p.ClickSlot(slot))
	p.rig.Pass(settleTime)
}

// Use right-clicks with the item in a hotbar slot.
func (p *Player) Use(slot int) {
	p.SelectSlot(slot)
	p.rig.Pass(settleTime / 2)
	p.RightClick()
	p.rig.Pass(settleTime)
}

// Quit disconnects, and gives the server time to notice.
func (p *Player) Quit() {
	p.Close()
	p.rig.Pass(settleTime)
}

// Bar is the text of the boss bar, if there is one.
func (p *Player) Bar() (words string) {
	for _, bar := range p.BossBars() {
		words += bar.Title
	}
	return words
}

// Reaches waits for a boss bar with these words.
func (p *Player) Reaches(words string) {
	p.rig.T.Helper()
	p.Until("the bar "+words, func() bool { return strings.Contains(p.Bar(), words) })
}

// Signs is all the floating text that the player is shown, boards included.
func (p *Player) Signs() string {
	var all strings.Builder
	for _, sign := range p.Entities("text_display") {
		all.WriteString(sign.Text + "\n")
	}
	return all.String()
}

// Reads waits for floating text with these words.
func (p *Player) Reads(words string) {
	p.rig.T.Helper()
	p.Until("the sign "+words, func() bool { return strings.Contains(p.Signs(), words) })
}

// Seated reports whether the player is at a board.
func (p *Player) Seated() bool { return p.Player().Vehicle != 0 }
