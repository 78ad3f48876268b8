package venue

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/venue/room"
)

func TestMain(m *testing.M) {
	flag.Bool("update", false, "rewrite the tables of docs/play/commands.md")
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

// commandTables has a section for each role, and in it a row for each command, with the words of its /help.
func commandTables(t *testing.T) string {
	shipped, err := messages.Shipped(nil)
	if err != nil {
		t.Fatal(err)
	}
	rows := map[room.Role]string{}
	for _, form := range commands(Options{}).Find(nil).Forms() {
		help := shipped[lang.English]["help."+strings.Join(form.Path, ".")]
		if help == "" {
			t.Errorf("%s has no help message", form.Synopsis())
		}
		if len(form.Aliases) > 0 {
			help += ". Also `/" + strings.Join(form.Aliases, "`, `/") + "`"
		}
		synopsis := "`" + strings.ReplaceAll(form.Synopsis(), "|", `\|`) + "`"
		if form.Console {
			synopsis += " †"
		}
		rows[form.Default] += fmt.Sprintf("| %s | %s |\n", synopsis, help)
	}
	var tables string
	for _, role := range []room.Role{everyone, vips, helpers, moderators, admins} {
		if rows[role] != "" {
			tables += fmt.Sprintf("## %s\n\n| Command | Does |\n| --- | --- |\n%s\n", holders(role), rows[role])
		}
	}
	return tables
}

// The page is generated from its first section on.
func TestTheManualListsEveryCommandAndPermission(t *testing.T) {
	const path = "../../docs/play/commands.md"
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	page := strings.ReplaceAll(string(file), "\r\n", "\n")
	introduction, _, _ := strings.Cut(page, "## ")
	declared := introduction + commandTables(t) + "## Permissions with no command\n\n" + permissionTable(t)
	if flag.Lookup("update").Value.String() == "true" {
		if err := os.WriteFile(path, []byte(declared), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if page != declared {
		t.Errorf("%s is out of step with the commands; run: go test ./internal/venue -update", path)
	}
}
