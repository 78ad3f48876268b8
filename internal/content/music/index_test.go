package music_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/dev/songtest"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// titled is a file with a tune of one note a second.
func titled(t *testing.T, name, title, author string, keys ...int) songtest.File {
	song := songtest.Tune(10, 10, keys...)
	song.Title, song.Author = title, author
	return songtest.File{Name: name, Data: songtest.Encode(t, song)}
}

func summarise(library *music.Library, game *minigames.Definition, song *music.Entry) music.Summary {
	setup := minigames.Setup{Band: 3, Settings: minigames.Settings{music.SongSetting: song.Name}}
	return library.Summarise(game, setup, song)
}

func TestTheListAndItsSummariesFollowTheFolder(t *testing.T) {
	dir := songtest.Folder(t, titled(t, "z.nbs", "Apple", "Ann", 40, 42, 44), titled(t, "_backing.nbs", "", "", 40),
		titled(t, "_own/a.nbs", "", "", 40), songtest.File{Name: "broken.nbs", Data: []byte("no")})
	synctest.Test(t, func(t *testing.T) {
		library, game := music.NewLibrary(dir), all.Games().Find("rhythm")
		save := func(file songtest.File) {
			if err := os.WriteFile(filepath.Join(dir, file.Name), file.Data, 0o644); err != nil {
				t.Fatal(err)
			}
			<-time.After(time.Second)
		}
		songs := library.Songs()
		apple := songs[0]
		if got := fmt.Sprint(len(songs), apple.Name, apple.Author, apple.Length); got != "12z.nbsAnn2s" {
			t.Fatalf("the count and the first song are %s", got)
		}
		boards := []string{summarise(library, game, apple).Board}
		save(songtest.File{Name: "z.medium.yml", Data: []byte("version: 1\nlanes: 3\nnotes: [{ms: 0, lane: 0}]")})
		if library.Songs()[0] != apple {
			t.Error("an unchanged song was read again")
		}
		boards = append(boards, summarise(library, game, apple).Board)
		_ = os.Remove(filepath.Join(dir, "z.medium.yml"))
		save(titled(t, "z.nbs", "Apricot", "", 50, 42, 30, 60, 31))
		changed := library.Songs()[0]
		boards = append(boards, summarise(library, game, changed).Board, "")
		if slices.Sort(boards); changed.Title != "Apricot" || len(slices.Compact(boards)) != 4 {
			t.Errorf("the title is %s, and the leaderboards are %q", changed.Title, boards)
		}
	})
}

func TestASilentSongIsNeitherListedNorDrawn(t *testing.T) {
	mutedUntil := func(name string, audible int) songtest.File {
		song := songtest.Tune(10, 1, slices.Repeat([]int{45}, 40)...)
		for i := range audible {
			song.Notes[i].Velocity = 0
		}
		return songtest.File{Name: name, Data: songtest.Encode(t, song)}
	}
	library := music.NewLibrary(songtest.Folder(t,
		titled(t, "zz empty.nbs", "", ""), mutedUntil("zz muted.nbs", 40), mutedUntil("zz late.nbs", 39)))
	if found := music.Search(library.Songs(), []string{"zz"}); len(found) != 1 || found[0].Name != "zz late.nbs" {
		t.Errorf("listed %v", found)
	}
	if _, err := library.Describe("zz muted"); err == nil {
		t.Error("a playlist could draw a silent song")
	}
}

func TestWordsFindASongAndItsOptions(t *testing.T) {
	var files []songtest.File
	for name, title := range map[string]string{
		"stay.nbs": "", "stay_hard.nbs": "", "Try Hard.nbs": "", "easy.nbs": "", "rock/01.nbs": "Green Day",
		"a.nbs": "Twin", "b.nbs": "Twin", "我的 歌.nbs": "",
	} {
		files = append(files, titled(t, name, title, "Zoë", 40))
	}
	songs := music.NewLibrary(songtest.Folder(t, files...)).Songs()
	for typed, want := range map[string]string{
		"":                         "{  } 0 []",
		"EASY whole day":           "{ easy whole} 0 [day]",
		"easy.nbs hard":            "{easy.nbs hard } 1 []",
		"stay hard":                "{stay.nbs hard } 1 []",
		"stay_hard":                "{stay_hard.nbs  } 1 []",
		"try hard":                 "{Try Hard.nbs  } 1 []",
		"try hard hard short":      "{Try Hard.nbs hard short} 1 []",
		`"try hard" easy`:          "{Try Hard.nbs easy } 1 []",
		"green day":                "{rock/01.nbs  } 1 []",
		"green day day":            "{rock/01.nbs  } 1 [day]",
		"01":                       "{rock/01.nbs  } 1 []",
		"twin expert":              "{ expert } 2 []",
		"zoë gree":                 "{rock/01.nbs  } 1 []",
		"我的歌":                      "{我的 歌.nbs  } 1 []",
		"neon mile":                "{cool.nbs  } 1 []",
		"../nothing like it whole": "{  whole} 0 []",
	} {
		r := music.ParseRequest(songs, all.Games().Find("rhythm"), strings.Fields(typed), []string{"day"})
		if got := fmt.Sprint(r.Pick, len(r.Found), r.Options); got != want {
			t.Errorf("%q gives %s, want %s", typed, got, want)
		}
	}
}

// BenchmarkSongs copies the real songs or MIDI files, or else the built-in ones, until there are 2,000.
func BenchmarkSongs(b *testing.B) {
	sources, files := songtest.Builtin(b), make([]songtest.File, 2000)
	if os.Getenv("CONTESTHALL_SONGS") != "" {
		sources = songtest.Real(b)
	} else if os.Getenv("CONTESTHALL_MIDI") != "" {
		sources = nil
		for _, file := range songtest.RealMIDI(b) {
			sources = append(sources, songtest.File{Name: file.Name, Data: file.Data})
		}
	}
	for i := range files {
		files[i] = sources[i%len(sources)]
		files[i].Name = fmt.Sprintf("song %d%s", i, filepath.Ext(files[i].Name))
	}
	dir, game := songtest.Folder(b, files...), all.Games().Find("rhythm")
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	library, before := music.NewLibrary(dir), heap()
	songs := library.Songs()
	held := heap() - before
	page := func(library *music.Library) {
		for i := range 36 {
			summarise(library, game, songs[i*len(songs)/36])
		}
	}
	page(library)
	for _, c := range []struct {
		name string
		run  func()
	}{
		{"cold", func() { music.NewLibrary(dir).Songs() }},
		{"rescan", library.Scan},
		{"search", func() { music.ParseRequest(songs, game, []string{"ong", "1999", "hard", "whole"}, nil) }},
		{"cold page", func() { page(music.NewLibrary(dir)) }},
		{"page", func() { page(library) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				c.run()
			}
			b.ReportMetric(held/1000, "KB-held")
		})
	}
}
