package gamelist

import (
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
	"github.com/contesthall/contesthall/minigames/arcade"
	"github.com/contesthall/contesthall/minigames/catalog"
)

func TestSongCommandsSayWhenNoGameHasAChart(t *testing.T) {
	serve(t, arcade.Games(), func(r *servertest.Rig) {
		p := r.Join("Ada")
		r.Console("op Ada")
		for _, line := range []string{"/beatmap test cute", "/beatmap generate cute easy"} {
			if reply := p.Do(line); !strings.Contains(reply, "no game that is played to a song") {
				t.Errorf("%s gave %q", line, reply)
			}
		}
		if reply := p.Do("/hall info"); !strings.Contains(reply, "Main Hall") || strings.Contains(reply, "Song") {
			t.Errorf("/hall info gave %q", reply)
		}
	})
}

func TestSongCommandsUseAnyGameWithAChart(t *testing.T) {
	renamed := Copy("rhythm", "Dance")
	renamed.Name = "The Great Big Dance Off"
	serve(t, minigames.List{renamed}, func(r *servertest.Rig) {
		p := r.Join("Ada")
		r.Console("op Ada")
		if reply := p.Do("/hall info"); !strings.Contains(reply, "contest_rhythm.nbs") {
			t.Errorf("/hall info gave %q", reply)
		}
		p.Do("/beatmap test cute easy")
		p.Hears("Button Parade")
		p.Do("/leave")
		if p.Do("/play the great big dance off"); !p.Seated() {
			t.Errorf("a name of five words starts no game:\n%s", p.Transcript())
		}
	})
}

func TestAnAddedGameIsInItsFamilysRowsOfTheMenu(t *testing.T) {
	added := Copy("spot", "Extra")
	serve(t, append(all.Games(), added), func(r *servertest.Rig) {
		p := r.Join("Ada")
		p.Do("/play")
		menu, _ := p.Menu()
		last, first := catalog.Games()[11].Name, arcade.Games()[0].Name
		if slot := menu.Slot("Extra"); slot != menu.Slot(last)+1 || menu.Slot(first) != slot/9*9+9 {
			t.Errorf("it is in slot %d, with %s in %d and %s in %d", slot, last, menu.Slot(last), first,
				menu.Slot(first))
		}
	})
}

func TestANewcomerHasAFirstGameOnAnyList(t *testing.T) {
	serve(t, minigames.List{Copy("rhythm", "Drums"), Copy("spot", "Alone")}, func(r *servertest.Rig) {
		p := r.Join("Ada")
		p.Hears("Start here: play Alone.")
		p.Do("/play")
		if p.Choose("Pick a game", "Start here: Alone"); !p.Seated() {
			t.Errorf("the first step starts no game:\n%s", p.Transcript())
		}
	})
}
