package room

import (
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/config"
)

func TestRolesCombine(t *testing.T) {
	role := func(id, inherits, permissions string) config.Role {
		return config.Role{ID: id, Inherits: strings.Fields(inherits), Permissions: strings.Fields(permissions)}
	}
	table := newRoleTable(Defaults{
		"play": PlayerRole, "msg": PlayerRole, "perk": VIPRole, "mute": HelperRole, "ban": ModeratorRole,
		"hall": AdminRole, "hall.list": AdminRole, "hall.reload": AdminRole, "hallway": AdminRole,
	}, &config.Config{Halls: []config.Hall{{Permission: "gold"}}, Roles: []config.Role{
		role("player", "", "-msg"), role("vip", "", "msg gold"), role("builder", "", "-hall.reload hall.*"),
		role("trainee", "moderator", "-ban"), role("trusted", "trainee", "ban"), role("benched", "", "-* msg"),
		role("deputy", "admin", "-hall.* hall"), role("all", "", "*"), role("torn", "", "ban -ban"),
	}})
	for given, want := range map[string]string{
		"":                  "play",
		"gone":              "play",
		"vip":               "gold msg perk play",
		"helper vip":        "gold msg mute perk play",
		"moderator":         "ban mute play",
		"builder":           "hall hall.list play",
		"trainee":           "mute play",
		"moderator trainee": "mute play",
		"trusted trainee":   "ban mute play",
		"moderator benched": "msg",
		"torn":              "play",
		"admin benched":     "ban gold hall hall.list hall.reload hallway msg mute play",
		"deputy":            "ban gold hall hallway msg mute play",
		"all":               "ban gold hall hall.list hall.reload hallway msg mute perk play",
	} {
		var roles []Role
		for id := range strings.FieldsSeq(given) {
			roles = append(roles, Role(id))
		}
		var got []string
		for _, name := range table.Permissions() {
			if table.Rights(roles...).Can(name) {
				got = append(got, string(name))
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q may %v, want %s", given, got, want)
		}
	}
	if got := table.Mentions("trainee"); !slices.Equal(got, []Permission{"ban", "mute"}) {
		t.Errorf("trainee mentions %v", got)
	}
}
