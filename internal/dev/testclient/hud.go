package testclient

import (
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
)

// DismountHint is what the client itself puts in the action bar on being seated.
const DismountHint = "Press Left Shift to Dismount"

// ChatLine is one message in the chat.
type ChatLine struct {
	Text     string
	Commands []string // those that a click runs, each with its slash
	Spans    Text
	At       time.Time
}

// Title is one showing of large text, with the subtitle and times that applied to it.
type Title struct {
	Title, Subtitle       string
	FadeIn, Stay, FadeOut int // in ticks
	At                    time.Time
}

// BossBar is a bar at the top of the screen.
type BossBar struct {
	UUID     uuid.UUID
	Title    string
	Progress float64
	Color    string
	Notches  int
}

// TabEntry is a player that the client knows of. Only listed ones show in the tab list.
type TabEntry struct {
	Profile
	DisplayName string
	GameMode    string
	Listed, Hat bool
	Latency     int // in milliseconds
	Order       int
}

type hud struct {
	chat           []ChatLine
	actionBars     []string
	actionBar      Text
	actionBarAt    time.Time
	titles         []Title
	title          *Title // on screen, unless it has run out
	subtitle       string
	titleTimes     *[3]int
	bossBars       []BossBar
	tab            []TabEntry
	header, footer string
}

func snapshot[T any](c *Client, list *[]T) []T {
	return view(c, func() []T { return slices.Clone(*list) })
}

// Chat returns every message so far.
func (c *Client) Chat() []ChatLine { return snapshot(c, &c.hud.chat) }

// FindChat returns the latest message that contains words.
func (c *Client) FindChat(words string) (ChatLine, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, line := range slices.Backward(c.hud.chat) {
		if strings.Contains(line.Text, words) {
			return line, true
		}
	}
	return ChatLine{}, false
}

// ActionBar returns the words above the hotbar, which fade three seconds after they came.
func (c *Client) ActionBar() string { return c.ActionBarText().String() }

// ActionBarText is ActionBar with its colours.
func (c *Client) ActionBarText() Text {
	return view(c, func() Text {
		if time.Since(c.hud.actionBarAt) >= 60*Tick {
			return nil
		}
		return slices.Clone(c.hud.actionBar)
	})
}

// ActionBarAge is how long ago the action bar last came.
func (c *Client) ActionBarAge() time.Duration {
	return view(c, func() time.Duration { return time.Since(c.hud.actionBarAt) })
}

// ActionBars returns everything that the action bar has shown, without immediate repeats.
func (c *Client) ActionBars() []string { return snapshot(c, &c.hud.actionBars) }

// Title returns the title on screen now, or the zero Title.
func (c *Client) Title() Title {
	return view(c, func() Title {
		if shown := c.hud.shownTitle(); shown != nil {
			return *shown
		}
		return Title{}
	})
}

// Titles returns every title so far, each as it first appeared.
func (c *Client) Titles() []Title { return snapshot(c, &c.hud.titles) }

// BossBars returns the bars on screen, from the top.
func (c *Client) BossBars() []BossBar { return snapshot(c, &c.hud.bossBars) }

// TabList returns the known players in the order they were added.
func (c *Client) TabList() []TabEntry { return snapshot(c, &c.hud.tab) }

// TabText returns the words above and below the tab list.
func (c *Client) TabText() (header, footer string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.hud.header, c.hud.footer
}

func (c *Client) hudPacket(name string, r *reader) bool {
	h := &c.hud
	switch name {
	case "system_chat":
		if text := c.text(r); r.boolean() {
			h.setActionBar(text)
		} else {
			c.addChat(text)
		}
	case "set_action_bar_text":
		h.setActionBar(c.text(r))
	case "set_title_text":
		h.showTitle(c.text(r).String())
	case "set_subtitle_text":
		h.setSubtitle(c.text(r).String())
	case "set_titles_animation":
		h.titleTimes = &[3]int{r.i32(), r.i32(), r.i32()}
		if shown := h.shownTitle(); shown != nil {
			h.time(shown)
		}
	case "clear_titles":
		if h.title, h.subtitle = nil, ""; r.boolean() {
			h.titleTimes = nil
		}
	case "boss_event":
		c.bossEvent(r)
	case "tab_list":
		h.header, h.footer = c.text(r).String(), c.text(r).String()
	case "player_info_update":
		c.updateTab(r)
	case "player_info_remove":
		for range r.count() {
			if i := h.tabIndex(r.uuid()); i >= 0 {
				h.tab = slices.Delete(h.tab, i, i+1)
			}
		}
	default:
		return false
	}
	return true
}

func (c *Client) addChat(text Text) {
	line := ChatLine{Text: text.String(), Spans: text, At: time.Now()}
	for _, span := range text {
		if span.Command != "" && !slices.Contains(line.Commands, span.Command) {
			line.Commands = append(line.Commands, span.Command)
			if !c.commands.parses(span.Command) {
				c.commands.undeclared = append(c.commands.undeclared, span.Command)
			}
		}
	}
	c.hud.chat = append(c.hud.chat, line)
}

func (h *hud) setActionBar(text Text) {
	words := text.String()
	if n := len(h.actionBars); n == 0 || h.actionBars[n-1] != words {
		h.actionBars = append(h.actionBars, words)
	}
	h.actionBar, h.actionBarAt = text, time.Now()
}

// shownTitle also forgets the subtitle of a title that has run out, as the client does.
func (h *hud) shownTitle() *Title {
	if t := h.title; t != nil && time.Since(t.At) >= time.Duration(t.FadeIn+t.Stay+t.FadeOut)*Tick {
		h.title, h.subtitle = nil, ""
	}
	return h.title
}

func (h *hud) showTitle(words string) {
	h.shownTitle()
	h.title = &Title{Title: words, Subtitle: h.subtitle}
	h.time(h.title)
	h.titles = append(h.titles, *h.title)
}

func (h *hud) setSubtitle(words string) {
	shown := h.shownTitle()
	if h.subtitle = words; shown != nil {
		shown.Subtitle = words
	}
}

// time starts a title's clock.
func (h *hud) time(t *Title) {
	t.At, t.FadeIn, t.Stay, t.FadeOut = time.Now(), 10, 70, 20
	if times := h.titleTimes; times != nil {
		t.FadeIn, t.Stay, t.FadeOut = times[0], times[1], times[2]
	}
}

func (c *Client) bossEvent(r *reader) {
	const add, remove, progress, rename, restyle, reflag = 0, 1, 2, 3, 4, 5
	h := &c.hud
	id, action := r.uuid(), r.enum("boss bar action", reflag+1)
	i := slices.IndexFunc(h.bossBars, func(b BossBar) bool { return b.UUID == id })
	switch {
	case i < 0 && action != add:
		r.failf("unknown boss bar %s", id)
		return
	case i < 0:
		i, h.bossBars = len(h.bossBars), append(h.bossBars, BossBar{UUID: id})
	case action == remove:
		h.bossBars = slices.Delete(h.bossBars, i, i+1)
		return
	}
	bar := &h.bossBars[i]
	if action == add || action == rename {
		bar.Title = c.text(r).String()
	}
	if action == add || action == progress {
		if bar.Progress = r.f32(); bar.Progress < 0 || bar.Progress > 1 {
			r.failf("boss bar progress %v is outside 0..1", bar.Progress)
		}
	}
	if action == add || action == restyle {
		bar.Color = r.named("boss bar colour", "pink", "blue", "red", "green", "yellow", "purple", "white")
		bar.Notches = [...]int{0, 6, 10, 12, 20}[r.enum("boss bar style", 5)]
	}
	if action == add || action == reflag {
		r.within("boss bar flags", r.u8(), 8)
	}
}

func (h *hud) tabIndex(id uuid.UUID) int {
	return slices.IndexFunc(h.tab, func(e TabEntry) bool { return e.UUID == id })
}

// Bits of a player info update, in the order of their fields.
const (
	tabAdd = 1 << iota
	tabChatSession
	tabGameMode
	tabListed
	tabLatency
	tabDisplayName
	tabOrder
	tabHat
)

func (c *Client) updateTab(r *reader) {
	h, actions := &c.hud, r.u8()
	if c.version < v768 {
		r.within("player info actions", actions, tabOrder)
	} else if c.version < v769 {
		r.within("player info actions", actions, tabHat)
	}
	for range r.count() {
		id := r.uuid()
		i := h.tabIndex(id)
		if actions&tabAdd != 0 {
			// The client keeps the first profile of a player who is added twice.
			if profile := (Profile{id, r.str(maxName), r.properties()}); i < 0 {
				i, h.tab = len(h.tab), append(h.tab, TabEntry{Profile: profile, GameMode: "survival", Hat: true})
			}
		}
		if i < 0 {
			r.failf("unknown player %s", id)
			return
		}
		c.updateTabEntry(r, &h.tab[i], actions)
	}
}

func (c *Client) updateTabEntry(r *reader, e *TabEntry, actions int) {
	if actions&tabChatSession != 0 && r.boolean() {
		r.failf("the test client does not know chat sessions")
	}
	if actions&tabGameMode != 0 {
		e.GameMode = r.named("game mode", gameModes()...)
	}
	if actions&tabListed != 0 {
		e.Listed = r.boolean()
	}
	if actions&tabLatency != 0 {
		e.Latency = r.varInt()
	}
	if actions&tabDisplayName != 0 {
		if e.DisplayName = ""; r.boolean() {
			e.DisplayName = c.text(r).String()
		}
	}
	if actions&tabOrder != 0 {
		e.Order = r.varInt()
	}
	if actions&tabHat != 0 {
		e.Hat = r.boolean()
	}
}
