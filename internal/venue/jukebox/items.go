package jukebox

import (
	"fmt"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// songItem is a song's title, author and length. It is no music disc, whose tooltip would name Minecraft's own song.
func songItem(p *room.Player, song *music.Entry) protocol.Item {
	item := protocol.Item{Name: "note_block", Title: p.Say("jukebox.song", lang.String("song", song.Title))}
	if song.Author != "" {
		item.Lore = append(item.Lore, p.Say("jukebox.author", lang.String("author", song.Author)))
	}
	seconds := int(song.Length.Round(time.Second).Seconds())
	length := lang.String("length", fmt.Sprintf("%d:%02d", seconds/60, seconds%60))
	item.Lore = append(item.Lore, p.Say("jukebox.length", length))
	return item
}

// addChart adds a chart's rating, which is also the number on the item, and the player's best.
func addChart(p *room.Player, item *protocol.Item, chart music.Summary) {
	say := func(key string, args ...lang.Arg) { item.Lore = append(item.Lore, p.Say(key, args...)) }
	if chart.Board == "" {
		item.Name = "barrier"
		say("jukebox.unplayable")
		return
	}
	item.Count = chart.Rating
	say("jukebox.rating", lang.Int("rating", chart.Rating), lang.Int("notes", chart.Notes))
	if best := p.Profile.Boards[chart.Board].Best; best.RunID != "" {
		item.Name, item.Glint = "jukebox", best.Score == 1
		say("play-menu.best", lang.Percent("score", best.Score), lang.Int("points", best.Points))
	} else {
		say("play-menu.no-best")
	}
}

func joinWords(words []string) string { return strings.TrimSpace(strings.Join(words, " ")) }
