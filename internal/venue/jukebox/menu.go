package jukebox

import (
	"cmp"
	"strings"
	"sync/atomic"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/minigames"
)

// pageSize leaves two rows of a chest for the buttons.
const pageSize = 4 * player.Row

// menu is a list of songs, of which one click starts one.
type menu struct {
	Jukebox
	songs  []*music.Entry
	search string
	page   int
	// pick has the difficulty and the length.
	pick     music.Pick
	practice bool
	// leaderboards makes a click on a song show its leaderboard.
	leaderboards bool
	// stale tells the job that charts the shown page that the player has moved on.
	stale *atomic.Bool
}

func (m *menu) pages() int { return (len(m.songs) + pageSize - 1) / pageSize }

func (m *menu) songsOn(page int) []*music.Entry {
	return m.songs[page*pageSize : min((page+1)*pageSize, len(m.songs))]
}

// show opens the page at once. Its ratings and bests follow a row at a time, since they need each song's chart.
func (m *menu) show() {
	key := "jukebox.title"
	if m.leaderboards {
		key = "jukebox.title-top"
	} else if m.search != "" {
		key = "jukebox.title-found"
	}
	title := m.Say(key, lang.Int("page", m.page+1), lang.Int("pages", m.pages()), lang.Int("count", len(m.songs)))
	p, songs, pick, stale := m.Player, m.songsOn(m.page), m.pick, new(atomic.Bool)
	p.OpenSubmenu(title, m.choices(nil), p.Runs("play"))
	if m.stale != nil {
		m.stale.Store(true)
	}
	m.stale = stale
	refill := p.Menus.Refiller()
	m.Env.Background(func(library *music.Library) {
		var charts []music.Summary
		for i := 0; i < len(songs) && !stale.Load(); i++ {
			pick.Song = songs[i].Name
			setup := library.Apply(m.Content.FreeSetup(m.Game), pick)
			charts = append(charts, library.Summarise(m.Game, setup, songs[i]))
			if done := charts; len(done)%player.Row == 0 || len(done) == len(songs) {
				p.PostInRoom(func() {
					if stale.Load() || !refill(m.choices(done)) {
						stale.Store(true)
					}
				})
			}
		}
	})
}

// choices takes the charts of the page's first songs.
func (m *menu) choices(charts []music.Summary) (choices []player.Choice) {
	for i, song := range m.songsOn(m.page) {
		item, click := songItem(m.Player, song), "jukebox.click"
		if i < len(charts) {
			addChart(m.Player, &item, charts[i])
		}
		if m.leaderboards {
			click = "jukebox.click-top"
		}
		item.Lore = append(item.Lore, m.Say(click, progress.ChartArgs(m.pick)...))
		choices = append(choices, player.Choice{Slot: i, Item: item, Do: func() { m.choose(song) }})
		pick := m.pick
		pick.Song = song.Name
		progress.OfferRace(m.Player, &choices[i], m.Game.ID+" "+pick.Words())
	}
	below := (min(len(m.songs), pageSize) + player.Row - 1) / player.Row * player.Row
	for _, choice := range append(m.chartButtons(), m.listButtons()...) {
		choice.Slot += below
		choices = append(choices, choice)
	}
	return choices
}

func (m *menu) choose(song *music.Entry) {
	pick := m.pick
	pick.Song = song.Name
	if m.Player.LastPick = pick; m.leaderboards {
		m.Player.RunCommand("top " + m.Game.ID + " " + pick.Words())
	} else {
		m.Play(pick, m.practice)
	}
}

// changing is a button that changes the menu and shows it again.
func (m *menu) changing(slot int, item protocol.Item, change func()) player.Choice {
	return player.Choice{Slot: slot, Item: item, Do: func() {
		change()
		m.show()
	}}
}

// chartButtons are the first row under the songs.
func (m *menu) chartButtons() (choices []player.Choice) {
	icons := map[string]string{
		"easy": "lime_wool", "medium": "yellow_wool", "hard": "orange_wool", "expert": "red_wool",
		"short": "shears", "whole": "clock",
	}
	offer := func(first int, setting string, chosen *string) {
		for i, value := range music.Choices(m.Game, setting) {
			name := progress.ChoiceArg("choice", value)
			item := player.Item(cmp.Or(icons[value], "paper"), m.Say("jukebox.chosen", name))
			if item.Glint = value == *chosen; !item.Glint {
				faint := strings.Replace(item.Name, "wool", "stained_glass_pane", 1)
				item = player.Item(faint, m.Say("jukebox.option", name), m.Say("jukebox.option-lore"))
			}
			choices = append(choices, m.changing(first+i, item, func() { *chosen = value }))
		}
	}
	offer(0, music.DifficultySetting, &m.pick.Difficulty)
	offer(5, music.LengthSetting, &m.pick.Length)
	top := player.Item("gold_block", m.Say("item.top"), m.Say("jukebox.top-lore"))
	if top.Glint = m.leaderboards; top.Glint {
		top.Lore[0] = m.Say("jukebox.top-on")
	}
	return append(choices, m.changing(8, top, func() { m.leaderboards = !m.leaderboards }))
}

// listButtons are the second row.
func (m *menu) listButtons() []player.Choice {
	const row = player.Row
	p, speed := m.Player, m.Say("jukebox.speed", speedArg(m.Player))
	item := func(name, key string, lore ...text.Text) protocol.Item { return player.Item(name, m.Say(key), lore...) }
	choices := []player.Choice{
		{Slot: row + 2, Item: item("spyglass", "jukebox.find", m.Say("jukebox.find-lore")), Do: m.showPages},
		{Slot: row + 3, Item: item("ender_eye", "jukebox.surprise"), Do: func() {
			m.choose(m.songs[minigames.NewRand(p.Env.Seeds.Next()).Below(len(m.songs))])
		}},
		m.changing(row+5, item("turtle_scute", "jukebox.slower", speed), func() { changeSpeed(p, -speedStep) }),
		m.changing(row+6, item("rabbit_foot", "jukebox.faster", speed), func() { changeSpeed(p, speedStep) }),
	}
	if m.page > 0 {
		choices = append(choices, m.changing(row, item("arrow", "menu.previous"), func() { m.page-- }))
	}
	if m.page < m.pages()-1 {
		choices = append(choices, m.changing(row+8, item("arrow", "menu.next"), func() { m.page++ }))
	}
	return choices
}

// showPages lists the pages by their first and last titles.
func (m *menu) showPages() {
	var choices []player.Choice
	for page := range m.pages() {
		songs := m.songsOn(page)
		item := player.Item("book", m.Say("jukebox.page", lang.Int("page", page+1)),
			m.Say("jukebox.page-lore",
				lang.String("first", songs[0].Title), lang.String("last", songs[len(songs)-1].Title)))
		item.Glint = page == m.page
		choices = append(choices, m.changing(page, item, func() { m.page = page }))
	}
	m.Player.OpenSubmenu(m.Say("jukebox.pages"), choices, m.show)
}
