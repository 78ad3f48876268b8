package jukebox

import (
	"hash/crc32"
	"strings"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// cover is an item by which to know a song again. A music disc will not do: its tooltip names Minecraft's own song.
func cover(song *music.Entry) string {
	colours := strings.Fields("white orange magenta light_blue yellow lime pink cyan purple blue green red")
	return colours[crc32.ChecksumIEEE([]byte(song.Name))%uint32(len(colours))] + "_glazed_terracotta"
}

// songItem is a song's title, author and length.
func songItem(p *room.Player, song *music.Entry) protocol.Item {
	item := protocol.Item{Name: cover(song), Title: p.Say("jukebox.song", lang.String("song", song.Title))}
	if song.Author != "" {
		item.Lore = append(item.Lore, p.Say("jukebox.author", lang.String("author", song.Author)))
	}
	length := lang.String("length", messages.Clock(song.Length))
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
		item.Glint = best.Score == 1
		say("play-menu.best", lang.Percent("score", best.Score), lang.Int("points", best.Points))
	} else {
		say("play-menu.no-best")
	}
}

func joinWords(words []string) string { return strings.TrimSpace(strings.Join(words, " ")) }
