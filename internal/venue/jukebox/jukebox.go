// Package jukebox is how players choose a song: the menu and the words of free play, the scroll speed, and a
// contest's ballot. All of it is for the goroutine of the player's room, and reads songs only in the background.
package jukebox

import (
	"cmp"
	"slices"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// PracticeWord asks /play for a game that pays nothing.
const PracticeWord = "practice"

// Jukebox offers a charted game's songs to the caller of a command.
type Jukebox struct {
	*command.Caller
	Game *minigames.Definition
	// Play starts the game.
	Play func(pick music.Pick, practice bool)
	// Stop ends any game that the player is in, before a menu opens.
	Stop func()
}

// Open shows the songs that have all the words, if there are any words.
func (j Jukebox) Open(words []string) {
	j.request(func(songs []*music.Entry) music.Request {
		return music.Request{Search: joinWords(words), Found: music.Search(songs, words)}
	}, func(r music.Request) { j.browse(r, false) })
}

// PlayTyped starts the chart that some words name. If they fit several songs, it shows those.
func (j Jukebox) PlayTyped(words []string) {
	j.request(func(songs []*music.Entry) music.Request {
		return music.ParseRequest(songs, j.Game, words, []string{PracticeWord})
	}, func(r music.Request) {
		if practice := slices.Contains(r.Options, PracticeWord); r.Unclear() {
			j.browse(r, practice)
		} else {
			j.Play(r.Pick, practice)
		}
	})
}

// request reads the list of songs in the background, and goes on unless the player has left the room.
func (j Jukebox) request(read func([]*music.Entry) music.Request, use func(music.Request)) {
	p, here := j.Player, j.Player.Room()
	room.Load(j.Env, p.PostInRoom, func(library *music.Library) (music.Request, error) {
		songs := library.Songs()
		r := read(songs)
		if r.Search != "" && len(r.Found) == 0 {
			progress.TellNoSong(j.Caller, j.Game, r.Search, songs)
		}
		return r, nil
	}, func(r music.Request, err error) {
		if err == nil && p.Room() == here && !p.Moving() && (r.Search == "" || len(r.Found) > 0) {
			use(r)
		}
	})
}

func (j Jukebox) browse(r music.Request, practice bool) {
	j.Stop()
	last, settings := j.Player.LastPick, j.Content.FreeSetup(j.Game).Settings
	choose := func(key, typed, last string) string {
		if !slices.Contains(music.Choices(j.Game, key), last) {
			last = ""
		}
		return cmp.Or(typed, last, settings[key])
	}
	m := &menu{Jukebox: j, songs: r.Found, search: r.Search, practice: practice, pick: music.Pick{
		Difficulty: choose(music.DifficultySetting, r.Difficulty, last.Difficulty),
		Length:     choose(music.LengthSetting, r.Length, last.Length),
	}}
	m.page = max(slices.IndexFunc(r.Found, func(e *music.Entry) bool { return e.Name == last.Song }), 0) / pageSize
	m.show()
}

// Offers is the line of buttons that follows a game.
func Offers(p *room.Player, game *minigames.Definition, pick music.Pick) text.Text {
	chart := joinWords([]string{game.ID, pick.Words()})
	return text.Join(p.Say("jukebox.next"), p.Button("/play "+chart, "button.again"),
		p.Button(progress.SongsLine(p.Env.Content(), game), "button.another-song"),
		p.Button("/top "+chart, "button.leaderboard"), progress.RaceButton(p, chart, "button.ghosts"))
}
