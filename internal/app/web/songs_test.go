package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/dev/songtest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func TestEachChartOfASongHasTheBoardThatFreePlayAddsTo(t *testing.T) {
	onFakeClock(t, "games.rhythm.vip-only: true", func(t *testing.T, f *fixture) {
		run := f.play("Ann", "rhythm", bots.Hard, 1)
		f.save(0, store.Change{Run: &run})
		f.says("/songs/contest_rhythm.nbs", "1 Ann", "/play rhythm contest_rhythm.nbs medium short VIP only")
		f.says("/songs", "VIP only")
		f.says("/songs/contest_rhythm.nbs?difficulty=hard", "!Ann", "contest_rhythm.nbs hard short")
		f.expect(http.StatusBadRequest, "/songs/contest_rhythm.nbs?length=long")
		f.expect(http.StatusNotFound, "/songs/missing.nbs")

		odd := songtest.Generated(1)
		odd.Title, odd.Author = "<b>Odd</b>", "Zoë"
		file := songtest.File{Name: "my pack/100% #1?.nbs", Data: songtest.Encode(t, odd)}
		f.options.Library = music.NewLibrary(songtest.Folder(t, file))
		f.says("/songs?search=ODD+zo", "1 song <b>Odd</b> Zoë")
		f.says("/songs?search=nothing+like+it", "No song fits")
		link := captures(`href="(songs/[^"]*)`, f.expect(http.StatusOK, "/songs?search=odd"))[0]
		if f.says("/"+link, "<b>Odd</b> Zoë"); !strings.Contains(f.get("/"+link).Body.String(), `href="./../../"`) {
			t.Error("the links of a song in a folder do not start from the top of the site")
		}
	})
}

// Each answer includes listing the folder, which a server does at most once a second.
func BenchmarkTwoThousandSongs(b *testing.B) {
	f, files := newFixture(b, "").withoutTimeLimits(), make([]songtest.File, 2000)
	song := songtest.Encode(b, songtest.Generated(1))
	for i := range files {
		files[i] = songtest.File{Name: fmt.Sprintf("song-%d.nbs", i), Data: song}
	}
	f.options.Library = music.NewLibrary(songtest.Folder(b, files...))
	f.options.Library.Scan()
	for _, path := range []string{"/songs?page=80", "/songs?search=song+19", "/songs/song-1999.nbs"} {
		b.Run(path, func(b *testing.B) {
			for b.Loop() {
				f.options.Library.Scan()
				f.expect(http.StatusOK, path)
			}
		})
	}
}
