package venue

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/venue/room"
)

func TestMain(m *testing.M) {
	flag.Bool("update", false, "rewrite the table of commands in docs/play/playing.md")
	m.Run()
}

func TestEachPermissionIsNamedAfterItsCommand(t *testing.T) {
	for _, form := range commands(Options{}).Find(nil).Forms() {
		if string(form.Permission) != "contesthall."+strings.Join(form.Path, ".") {
			t.Errorf("%s has the permission %q", form.Synopsis(), form.Permission)
		}
	}
}

// commandTable has a row for each command, with the words of its /help. The players' commands come first.
func commandTable(t *testing.T) string {
	shipped, err := messages.Shipped(nil)
	if err != nil {
		t.Fatal(err)
	}
	rows := map[room.Role]string{}
	for _, form := range commands(Options{}).Find(nil).Forms() {
		who := map[room.Role]string{
			everyone: "Players", vips: "VIPs", helpers: "Helpers", moderators: "Moderators", admins: "Admins",
		}[form.Default]
		if form.Console {
			who += ", console"
		}
		help := shipped[lang.English]["help."+strings.Join(form.Path, ".")]
		if help == "" {
			t.Errorf("%s has no help message", form.Synopsis())
		}
		synopsis := strings.ReplaceAll(form.Synopsis(), "|", `\|`)
		rows[form.Default] += fmt.Sprintf("| `%s` | %s | %s |\n", synopsis, who, help)
	}
	return "| Command | Who | Does |\n| --- | --- | --- |\n" +
		rows[everyone] + rows[vips] + rows[helpers] + rows[moderators] + rows[admins]
}

func TestTheManualListsEveryCommand(t *testing.T) {
	const path = "../../docs/play/playing.md"
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	page := strings.ReplaceAll(string(file), "\r\n", "\n")
	listed, declared := regexp.MustCompile(`\| Command \| Who .*\n(\|.*\n)*`).FindString(page), commandTable(t)
	if flag.Lookup("update").Value.String() == "true" && listed != "" {
		if err := os.WriteFile(path, []byte(strings.Replace(page, listed, declared, 1)), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if listed != declared {
		t.Errorf("%s is out of step with the commands; run: go test ./internal/venue -update", path)
	}
}
