package jukebox

import (
	"slices"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// ballotSize is few enough to read between two moves.
const ballotSize = 5

// Ballot chooses one contest's song, by lot or by the contestants' votes. They vote while they wait and during the
// appeal, so the vote adds no time. A nil Ballot leaves the hall's own song.
type Ballot struct {
	room    *room.Room
	voting  bool
	decided bool
	seed    uint32
	// drawn is the playlist in random order, and songs the first of them that can be read.
	drawn []string
	songs []*music.Entry
	// votes has an index into songs for each player's id.
	votes map[string]int
}

// NewBallot is nil if the hall has neither a playlist nor a vote, or if the contest can have no game with a song.
// A match that is only a game leaves no time to vote, so its song is drawn.
func NewBallot(r *room.Room, request directory.MatchRequest) *Ballot {
	games, hall, category := request.Content.Games, request.Hall, request.Category.Category
	possible := hall.Rules.Pool
	if hall.Rules.Selection == contest.CategoryBased {
		possible = []string{hall.Rules.MappedGame(category)}
	}
	charted := func(id string) bool { game := games.Find(id); return game != nil && game.Charted }
	if len(hall.Playlist) == 0 && !hall.SongVote ||
		hall.Rules.Selection == contest.Disabled || !slices.ContainsFunc(possible, charted) {
		return nil
	}
	seed := r.Env.Seeds.Next()
	b := &Ballot{
		room: r, voting: hall.SongVote && !request.GameOnly, seed: seed, drawn: shuffled(seed, hall.Playlist),
		votes: map[string]int{},
	}
	room.Load(r.Env, r.Post, b.draw, func(songs []*music.Entry, _ error) { b.songs = songs })
	return b
}

func shuffled[T any](seed uint32, items []T) []T {
	items = slices.Clone(items)
	minigames.NewRand(seed).Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

// draw runs in the background.
func (b *Ballot) draw(library *music.Library) (songs []*music.Entry, _ error) {
	if len(b.drawn) == 0 {
		songs = shuffled(b.seed, library.Songs())
	}
	for i := 0; i < len(b.drawn) && len(songs) < ballotSize; i++ {
		song, err := library.Describe(b.drawn[i])
		if err != nil {
			b.room.Env.Log.Warn("a song of the playlist is passed over", "error", err)
		} else if !slices.ContainsFunc(songs, func(e *music.Entry) bool { return e.Name == song.Name }) {
			songs = append(songs, song)
		}
	}
	return songs[:min(len(songs), ballotSize)], nil
}

func (b *Ballot) isOpen() bool { return b != nil && b.voting && !b.decided }

// Invite tells a contestant of the vote, if one is open.
func (b *Ballot) Invite(p *room.Player) {
	if b.isOpen() {
		p.Chat(p.Say("song-vote.invite"), p.Button("/songs", "button.vote-song"))
	}
}

// Items is the hotbar item that opens the vote, if one is open.
func (b *Ballot) Items(p *room.Player) []player.Choice {
	if !b.isOpen() {
		return nil
	}
	item := player.Item("amethyst_shard", p.Say("item.vote-song"))
	return []player.Choice{{Slot: 4, Item: item, Do: func() { b.Open(p) }}}
}

// Open shows a contestant the songs, and reports whether a vote is open.
func (b *Ballot) Open(p *room.Player) bool {
	if !b.isOpen() {
		return false
	}
	if len(b.songs) == 0 {
		p.Tell("song-vote.loading")
		return true
	}
	var choices []player.Choice
	counts := b.count()
	own, voted := b.votes[p.ID]
	for i, song := range b.songs {
		item := songItem(p, song)
		item.Glint = voted && own == i
		item.Lore = append(item.Lore, p.Say("song-vote.votes", lang.Int("count", counts[i])))
		slot := room.Column(i, len(b.songs))
		choices = append(choices, player.Choice{Slot: slot, Item: item, Do: func() { b.vote(p, i) }})
	}
	p.Menus.Open(player.Menu{Title: p.Say("song-vote.title"), Choices: choices})
	return true
}

func (b *Ballot) vote(p *room.Player, song int) {
	if b.isOpen() {
		b.votes[p.ID] = song
		p.Tell("song-vote.cast", lang.String("song", b.songs[song].Title))
	}
}

// count has each song's votes from those who are still in the room.
func (b *Ballot) count() []int {
	votes := make([]int, len(b.songs))
	for _, p := range b.room.Players() {
		if song, voted := b.votes[p.ID]; voted {
			votes[song]++
		}
	}
	return votes
}

// Decide closes the vote and announces the song, if the game has one. The songs are in random order, so the first
// with the most votes also settles a tie by lot.
func (b *Ballot) Decide(game *minigames.Definition) music.Pick {
	if b == nil {
		return music.Pick{}
	}
	b.decided = true
	switch {
	case !game.Charted || len(b.songs)+len(b.drawn) == 0:
		return music.Pick{}
	case len(b.songs) == 0:
		return music.Pick{Song: b.drawn[0]}
	}
	votes := b.count()
	most, key := slices.Max(votes), "song-vote.won"
	if most == 0 {
		key = "song-vote.drawn"
	}
	song := b.songs[slices.Index(votes, most)]
	for _, p := range b.room.Players() {
		p.Tell(key, lang.String("song", song.Title), lang.Int("count", most))
	}
	return music.Pick{Song: song.Name}
}
