package content_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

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
