package venue

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/venue/room"
)

// commandRows are the first two cells of each command's row in the manual.
func commandRows() (rows []string) {
	for _, form := range commands(Options{}).Find(nil).Forms() {
		who := "Admins"
		if form.Permission.HeldBy(room.PlayerRole) {
			who = "Players"
		}
		if form.Console {
			who += ", console"
		}
		rows = append(rows, fmt.Sprintf("| `%s` | %s", strings.ReplaceAll(form.Synopsis(), "|", `\|`), who))
	}
	return rows
}

func TestEachPermissionIsARoleAndTheCommandsWords(t *testing.T) {
	for _, form := range commands(Options{}).Find(nil).Forms() {
		words := strings.Join(form.Path, ".")
		if name := string(form.Permission); name != "contesthall.player."+words && name != "contesthall.admin."+words {
			t.Errorf("%s has the permission %q", form.Synopsis(), name)
		}
	}
}

func TestTheManualListsEveryCommand(t *testing.T) {
	page, err := os.ReadFile("../../docs/play/playing.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "\n## Commands")
	table, _, _ = strings.Cut(table, "\n## ")
	var listed []string
	for line := range strings.Lines(table) {
		if strings.HasPrefix(line, "| `/") {
			listed = append(listed, strings.Join(strings.Split(line, " | ")[:2], " | "))
		}
	}
	declared := commandRows()
	for _, row := range declared {
		if !slices.Contains(listed, row) {
			t.Errorf("docs/play/playing.md lacks a row that starts: %s |", row)
		}
	}
	for _, row := range listed {
		if !slices.Contains(declared, row) {
			t.Errorf("docs/play/playing.md has a row for no command: %s |", row)
		}
	}
}
