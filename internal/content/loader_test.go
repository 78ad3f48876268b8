package content_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames/all"
)

func TestAReloadKeepsTheCatalogUntilATextChanges(t *testing.T) {
	dir := t.TempDir()
	loader, err := content.NewLoader(filepath.Join(dir, "halls.yml"), false, all.Games(), protocol.NewVersions())
	if err := errors.Join(err, os.Mkdir(filepath.Join(dir, "messages"), 0o700)); err != nil {
		t.Fatal(err)
	}
	loadWith := func(file, text string) *lang.Catalog {
		t.Helper()
		writeErr := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600)
		loaded, _, err := loader.Load()
		if err := errors.Join(writeErr, err); err != nil {
			t.Fatal(err)
		}
		return loaded.Messages
	}
	const hall = "halls.main.categories: [cool]\n"
	if first := loadWith("halls.yml", hall); loadWith("halls.yml", hall+"server.max-players: 7") != first {
		t.Error("the catalog was made again, with the same texts")
	}
	if got := loadWith("halls.yml", hall+"server.language: es"); got.For("xx") != got.For("es") {
		t.Error("the server's language did not change")
	}
	for _, words := range []string{"Hello", "Welcome"} {
		if got := loadWith("messages/en.yml", "tab.header: "+words).For("en").Say("tab.header"); got.String() != words {
			t.Errorf("the header is %q, not %q", got, words)
		}
	}
}

func TestMovesAndPartnersCanBeTranslated(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"halls.yml": {Data: []byte("halls.main.categories: [cool]")},
		"moves.yml": {Data: []byte("moves: [{id: hat_trick, category: clever}]\n" +
			"partners: [{id: conjurer, entity: rabbit, moves: [hat_trick, moon_howl, tail_wag, scent_trail]}]")},
		"messages/fr.yml": {Data: []byte(
			"move: {hat_trick: Chapeau, hat_trik: X}\npartner: {conjurer: Magicien, wolf: Loup}")},
	})
	loader, loaderErr := content.NewLoader(filepath.Join(dir, "halls.yml"), false, all.Games(), protocol.NewVersions())
	loaded, warnings, loadErr := loader.Load()
	if err := errors.Join(err, loaderErr, loadErr); err != nil {
		t.Fatal(err)
	}
	if len(warnings) != 1 || !strings.Contains(warnings[0].Message, `"move.hat_trick"`) {
		t.Errorf("want one warning, of the misspelt move: %v", warnings)
	}
	for key, want := range map[string]string{
		"move.hat_trick": "Chapeau", "partner.conjurer": "Magicien", "partner.wolf": "Loup", "partner.cat": "Cat",
	} {
		if got := loaded.Messages.For("fr").Say(key).String(); got != want {
			t.Errorf("%s is %q, not %q", key, got, want)
		}
	}
}
