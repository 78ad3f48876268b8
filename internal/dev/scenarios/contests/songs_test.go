package contests_test

import (
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/songtest"
)

func onSongServer(t *testing.T, scenario func(*servertest.Rig), changes ...string) {
	t.Parallel()
	config := quickHall(append(changes, "minigames.category-mapping: {cool: rhythm}", noBots)...)
	servertest.Run(t, servertest.SomeVersions(t)[0], config, func(r *servertest.Rig) {
		r.Start()
		scenario(r)
	})
}

func TestAContestPlaysTheSongWithTheMostVotes(t *testing.T) {
	onSongServer(t, func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bo", "Cy")
		for i, song := range []string{"Neon Mile", "Iron Boots", "Neon Mile"} {
			players[i].Do("/contest join cool")
			players[i].Hears("Vote for the song")
			players[i].Use(4)
			players[i].Choose("Vote for the song", song)
		}
		players[2].Do("/songs")
		players[2].Choose("Vote for the song", "Iron Boots")
		for _, p := range players {
			p.Do("/contest start")
		}
		players[0].Hears("The song is Iron Boots! Votes: 2")
		r.Pass(10 * time.Second)
		r.Want(players[0].Do("/songs"), "You are in a contest")
		if label := playedLabel(r, players[0]); !strings.HasPrefix(label, "♪ Iron Boots") {
			r.T.Errorf("the contest played %s", label)
		}
	}, "minigames.playlist: [cool, cute, tough, COOL.nbs]", "minigames.song-vote: true")
}

func playedLabel(r *servertest.Rig, p *servertest.Player) string {
	p.Hears("Rhythm Challenge: ")
	return r.BoardLabel(r.History().Runs[0].Board)
}

func TestAContestDrawsFromItsPlaylist(t *testing.T) {
	onSongServer(t, func(r *servertest.Rig) {
		ada, drawn := r.Join("Ada"), map[string]bool{}
		for i := 0; i < 30 && len(drawn) < 2; i++ {
			ada.Command("contest join cool")
			drawn[ada.Hears("drawn by lot")] = true
			ada.Do("/leave")
		}
		if !drawn["The song, drawn by lot, is Neon Mile!"] || !drawn["The song, drawn by lot, is Iron Boots!"] {
			r.T.Errorf("drew %v", drawn)
		}
		r.WantNo(ada.Transcript(), "Vote for the song")
	}, "minigames.playlist: [cool, tough]", "contestants: {min: 1, max: 1}")
}

func TestAContestPlaysAWholeSongToItsEnd(t *testing.T) {
	onSongServer(t, func(r *servertest.Rig) {
		r.Write("music/cool.nbs", string(songtest.Encode(r.T, songtest.Tune(10, 600, 40, 44, 47, 52))))
		ada := r.Join("Ada")
		ada.Do("/contest join cool")
		ada.Hears("drawn by lot")
		r.Pass(3 * time.Minute)
		r.WantNo(ada.Transcript(), "Rhythm Challenge: ")
		ada.Hears("Rhythm Challenge: ")
		if run := r.History().Runs[0]; run.DurationMS != 183_500 || run.Refused != "" {
			r.T.Errorf("the run is %+v", run)
		}
	}, "minigames.playlist: [cool]", "minigames.rhythm: {length: whole}", "contestants: {min: 1, max: 1}")
}
