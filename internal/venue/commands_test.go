package venue

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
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

func holders(role room.Role) string {
	return map[room.Role]string{
		everyone: "Players", vips: "VIPs", helpers: "Helpers", moderators: "Moderators", admins: "Admins",
	}[role]
}

// permissionTable has a row for each permission that is not a command's.
func permissionTable(t *testing.T) string {
	shipped, err := messages.Shipped(nil)
	if err != nil {
		t.Fatal(err)
	}
	table, others := "| Permission | Who | Allows |\n| --- | --- | --- |\n", otherPermissions()
	for _, name := range slices.Sorted(maps.Keys(others)) {
		help := shipped[lang.English]["permission."+strings.TrimPrefix(string(name), "contesthall.")]
		if help == "" {
			t.Errorf("%s has no message", name)
		}
		table += fmt.Sprintf("| `%s` | %s | %s |\n", name, holders(others[name]), help)
	}
	return table
}

// commandTable has a row for each command, with the words of its /help. The players' commands come first.
func commandTable(t *testing.T) string {
	shipped, err := messages.Shipped(nil)
	if err != nil {
		t.Fatal(err)
	}
	rows := map[room.Role]string{}
	for _, form := range commands(Options{}).Find(nil).Forms() {
		who := holders(form.Default)
		if form.Console {
			who += ", console"
		}
		help := shipped[lang.English]["help."+strings.Join(form.Path, ".")]
		if help == "" {
			t.Errorf("%s has no help message", form.Synopsis())
		}
		if len(form.Aliases) > 0 {
			help += ". Also `/" + strings.Join(form.Aliases, "`, `/") + "`"
		}
		synopsis := strings.ReplaceAll(form.Synopsis(), "|", `\|`)
		rows[form.Default] += fmt.Sprintf("| `%s` | %s | `%s` | %s |\n", synopsis, who, form.Permission, help)
	}
	return "| Command | Who | Permission | Does |\n| --- | --- | --- | --- |\n" +
		rows[everyone] + rows[vips] + rows[helpers] + rows[moderators] + rows[admins]
}

func TestTheManualListsEveryCommand(t *testing.T) { checkTable(t, "Command", commandTable(t)) }

func TestTheManualListsEveryOtherPermission(t *testing.T) {
	checkTable(t, "Permission", permissionTable(t))
}

func checkTable(t *testing.T, firstColumn, declared string) {
	const path = "../../docs/play/playing.md"
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	page := strings.ReplaceAll(string(file), "\r\n", "\n")
	listed := regexp.MustCompile(`(?m)^\| ` + firstColumn + ` \| Who .*\n(\|.*\n)*`).FindString(page)
	if flag.Lookup("update").Value.String() == "true" && listed != "" {
		if err := os.WriteFile(path, []byte(strings.Replace(page, listed, declared, 1)), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if listed != declared {
		t.Errorf("%s is out of step with the commands; run: go test ./internal/venue -update", path)
	}
}
