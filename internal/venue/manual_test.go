package venue

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/venue/command"
)

// commandRows are the first two cells of each command's row in the manual.
func commandRows(set commands, path string) (rows []string) {
	for _, c := range set {
		name := path + c.Name
		if c.Run != nil {
			who := "Players"
			if c.Access&command.Players == 0 {
				who = "Admins"
			}
			if c.Access&command.Console != 0 {
				who += ", console"
			}
			usage := strings.TrimSpace(name + " " + strings.ReplaceAll(c.Usage, "|", `\|`))
			rows = append(rows, fmt.Sprintf("| `%s` | %s", usage, who))
		}
		rows = append(rows, commandRows(c.Sub, name+" ")...)
	}
	return rows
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
	declared := commandRows(allCommands(), "/")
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
