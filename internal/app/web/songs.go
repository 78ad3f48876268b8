package web

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/internal/storage/store"
)

type songSummary struct {
	// Name is its file.
	Name     string `json:"name"`
	Title    string `json:"title"`
	Author   string `json:"author"`
	LengthMS int64  `json:"length_ms"`
}

func summariseSong(e *music.Entry) songSummary {
	return songSummary{e.Name, e.Title, e.Author, e.Length.Milliseconds()}
}

// Path keeps the slashes of a song in a folder, since a proxy may decode them.
func (v songSummary) Path() string { return "songs/" + (&url.URL{Path: v.Name}).EscapedPath() }

// Length is in minutes and seconds.
func (v songSummary) Length() string {
	return messages.Clock(time.Duration(v.LengthMS) * time.Millisecond)
}

type songsView struct {
	Search string `json:"search"`
	// Count is of the songs on all pages.
	Count  int           `json:"count"`
	Songs  []songSummary `json:"songs"`
	Access access        `json:"access"`
	paging
}

func (songsView) heading(n names) (title, tab string) { return n.t("web.tab-songs"), "songs" }

func (songsView) preview(n names) (description, picture string) {
	return n.t("web.songs.lead"), n.gamePicture(n.snapshot().SongGame().ID)
}

// songs charts nothing, so a page costs the same whichever songs are on it.
func (s *Site) songs(r *http.Request) (_ view, err error) {
	const mostWords = 10
	words := strings.Fields(text.Clean(r.URL.Query().Get("search")))
	words = words[:min(len(words), mostWords)]
	found := music.Search(s.options.Library.Songs(), words)
	snapshot := s.options.Content()
	v := songsView{Search: strings.Join(words, " "), Count: len(found)}
	v.Access = accessTo(snapshot.Config, snapshot.SongGame().ID)
	v.Songs, v.paging, err = readPage(r, func(page store.Page) (songs []songSummary, _ error) {
		for _, song := range pageOf(found, page) {
			songs = append(songs, summariseSong(song))
		}
		return songs, nil
	})
	return v, err
}

// pageOf is one page of a list that is already in memory.
func pageOf[T any](all []T, page store.Page) []T {
	rest := all[min(page.Offset, len(all)):]
	return rest[:min(page.Limit, len(rest))]
}

// songView is the leaderboard of one of a song's charts in free play.
type songView struct {
	Song         songSummary `json:"song"`
	Game         string      `json:"game"`
	Access       access      `json:"access"`
	Difficulties []string    `json:"difficulties"`
	Lengths      []string    `json:"lengths"`
	Difficulty   string      `json:"difficulty"`
	Length       string      `json:"length"`
	// Board is empty if the chart cannot be played.
	Board    string         `json:"board"`
	Rating   int            `json:"rating"`
	Notes    int            `json:"notes"`
	Period   store.Period   `json:"period"`
	TieBreak string         `json:"tie_break"`
	Leaders  []store.Leader `json:"leaders"`
	paging
}

func (v songView) heading(names) (title, tab string) { return v.Song.Title, "songs" }

func (v songView) preview(n names) (description, picture string) {
	return n.record(v.Leaders), n.gamePicture(v.Game)
}

// With is the address of this page with one parameter changed.
func (v songView) With(key, value string) string {
	query := url.Values{"difficulty": {v.Difficulty}, "length": {v.Length}, "period": {string(v.Period)}}
	query.Set(key, value)
	return v.Song.Path() + "?" + query.Encode()
}

// Words are what follows /play for this chart.
func (v songView) Words() string {
	return v.Game + " " + music.Pick{Song: v.Song.Name, Difficulty: v.Difficulty, Length: v.Length}.Words()
}

func (s *Site) song(r *http.Request) (_ view, err error) {
	snapshot, library, query := s.options.Content(), s.options.Library, r.URL.Query()
	songs, game := library.Songs(), snapshot.SongGame()
	at := slices.IndexFunc(songs, func(e *music.Entry) bool { return e.Name == r.PathValue("song") })
	if at < 0 {
		return nil, notFound("web.songs.missing")
	}
	v := songView{Song: summariseSong(songs[at]), Game: game.ID, TieBreak: screens.TieBreakName(game)}
	v.Access = accessTo(snapshot.Config, game.ID)
	if v.Period, err = askedPeriod(r); err != nil {
		return nil, err
	}
	setup := snapshot.FreeSetup(game)
	choose := func(key string) (choices []string, chosen string) {
		choices = append([]string{}, music.Choices(game, key)...)
		if asked := query.Get(key); asked != "" && !slices.Contains(choices, asked) {
			err = badRequest("web.songs.no-chart")
		}
		return choices, cmp.Or(query.Get(key), setup.Settings[key])
	}
	v.Difficulties, v.Difficulty = choose(music.DifficultySetting)
	if v.Lengths, v.Length = choose(music.LengthSetting); err != nil {
		return nil, err
	}
	setup = library.Apply(setup, music.Pick{Song: v.Song.Name, Difficulty: v.Difficulty, Length: v.Length})
	if chart := library.Summarise(game, setup, songs[at]); chart.Board != "" {
		v.Rating, v.Notes = chart.Rating, chart.Notes
		v.Board = content.InEachView(game, chart.Board).In(snapshot.FreeView(game, "")).Key
	}
	v.Leaders, v.paging, err = readPage(r, func(page store.Page) ([]store.Leader, error) {
		return s.options.Store.Top(r.Context(), v.Board, v.Period, time.Now(), page)
	})
	return v, err
}
