package config

import "testing"

func somePermissions() Options {
	return Options{Permissions: []string{
		"contesthall.ban", "contesthall.hall.list", "contesthall.hall.reload", "contesthall.kick",
	}}
}

func TestRolesAreReadAsOwnersWriteThem(t *testing.T) {
	config := folder{"halls.yml": `
roles:
  Default: [-contesthall.kick]
  Senior_Mod:
    inherits: Moderator, gold
    permissions:
      - ContestHall.Hall.*
      - -contesthall.hall.reload
    players: Alex
  gold: {permissions: [halls.*, games.whack]}
  owner: ["*"]
halls: {gold: {permission: Halls.Gold}}
games: {whack: {permission: games.whack}, merge: {permission: contesthall.ban}, wave: {permission: none}}
`}.clean(t, somePermissions())
	expect(t, "roles", config.Roles, []Role{
		{ID: "player", Permissions: []string{"-contesthall.kick"}},
		{"senior-mod", []string{"moderator", "gold"}, []string{"contesthall.hall.*", "-contesthall.hall.reload"},
			Players{"Alex"}},
		{ID: "gold", Permissions: []string{"halls.*", "games.whack"}},
		{ID: "owner", Permissions: []string{"*"}},
	})
	expect(t, "asked for", config.askedPermissions(), []string{"contesthall.ban", "games.whack", "halls.gold"})
}

func TestAMistakeInARoleIsOneFault(t *testing.T) {
	for yaml, want := range map[string]string{
		"roles.a: [contesthall.bna]":                 `(did you mean "contesthall.ban"?)`,
		"roles.a: [-contesthal.kick]":                `(did you mean "-contesthall.kick"?)`,
		"roles.a: [essentials.ban]":                  `(did you mean "contesthall.ban"?)`,
		"roles.a: [/hall reload]":                    `(did you mean "contesthall.hall.reload"?)`,
		"roles.a: [contesthall.halls.*]":             `(did you mean "contesthall.hall.*"?)`,
		"roles.a: [contesthall.hall*]":               `(did you mean "contesthall.hall.*"?)`,
		"roles.a: [contesthal.*]":                    `(did you mean "contesthall.*"?)`,
		"roles.a: [worldedit.wand]":                  `"worldedit.wand" is not a permission; docs`,
		"roles.a: [{contesthall.ban: false}]":        "one item of a list",
		"roles.a.permissions: {contesthall.ban: no}": "one item of a list",
		"roles:\n  a:\n  - - contesthall.ban":        "no space after it",
		"roles.admin: [-contesthall.ban]":            "nothing can be taken from admin",
		"roles.a.inherits: moderater":                `(did you mean "moderator"?)`,
		"roles.a.inherits: a":                        "leads back to a",
		"roles.helper.inherits: moderator":           "leads back to helper",
		"roles: {a.inherits: b, b.inherits: a}":      "b cannot inherit a",
		"roles: {player: [], default: []}":           "player is already set",
		"halls.main.permission: halls.*":             "cannot be a permission",
	} {
		_, _, faults := folder{"halls.yml": yaml}.load(t, somePermissions())
		expectFaults(t, faults, want)
	}
	_, warnings, _ := folder{"halls.yml": "halls.main.permission: halls.gold"}.load(t, somePermissions())
	expectFaults(t, warnings, "halls.main.permission: no role has halls.gold")
}
