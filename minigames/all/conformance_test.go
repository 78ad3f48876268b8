package all_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/play/picture"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
	"github.com/contesthall/contesthall/minigames/gametest"
)

func TestConformance(t *testing.T) {
	painter, err := picture.NewPainter(lang.NewCatalog(lang.English).For(lang.English))
	if err != nil {
		t.Fatal(err)
	}
	hasSprites := func(scene *minigames.Scene) error {
		for _, shape := range scene.Shapes {
			if shape.Kind == minigames.IconShape && !painter.HasSprite(shape.Item) {
				return fmt.Errorf("%s has no sprite; draw one in internal/play/picture/sprites", shape.Item)
			}
		}
		return nil
	}
	for _, game := range all.Games() {
		t.Run(game.ID, func(t *testing.T) {
			t.Parallel()
			gametest.Check(t, game, gametest.EachScene(hasSprites))
		})
	}
}

func TestEachNameLeadsToOneGame(t *testing.T) {
	games := all.Games()
	if err := games.Check(); err != nil {
		t.Error(err)
	}
	for _, game := range games {
		for _, name := range append([]string{game.ID, game.Name}, game.Aliases...) {
			if found := games.Find(strings.ToUpper(name)); found != game {
				t.Errorf("%q does not lead to %s", name, game.ID)
			}
		}
	}
}

func TestEachGameHasAnIconOfItsOwn(t *testing.T) {
	owners := map[string]string{}
	for _, game := range all.Games() {
		if other, taken := owners[game.Icon]; taken {
			t.Errorf("%s and %s both have the icon %s", other, game.ID, game.Icon)
		}
		owners[game.Icon] = game.ID
	}
}
