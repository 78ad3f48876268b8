package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/minigames"
)

// CheckGames returns every reason why a config could not hold the settings of these games, joined, or nil.
// It starts with [minigames.List.Check].
// A game's section lies beside keys such as enabled and pool, and so must not be spelt like one.
func CheckGames(games minigames.List) error {
	if err := games.Check(); err != nil {
		return err
	}
	l := &loader{Options: Options{Games: games}, config: defaults(".", games)}
	hall := l.defaultHall("HALL")
	faults := slices.Concat(
		sameSpellings("games", l.games(&l.config.Games).keys()),
		sameSpellings("halls.HALL.minigames", l.hallGames(&hall).keys()),
	)
	return errors.Join(faults...)
}

// sameSpellings finds the keys in a section, at any depth, that a file could not tell from others.
func sameSpellings(path string, keys []key) []error {
	var faults []error
	owners := map[string]int{}
	for i, k := range keys {
		if strings.HasPrefix(k.name, "x-") {
			faults = append(faults, fmt.Errorf("%s.%s: the config ignores keys that start with x-; "+
				"rename the game or setting %[2]q", path, k.name))
		}
		for _, spelling := range append([]string{k.name}, k.aliases...) {
			if owner, taken := owners[suggest.Fold(spelling)]; !taken {
				owners[suggest.Fold(spelling)] = i
			} else if owner != i {
				faults = append(faults, fmt.Errorf("%s.%s is already a key of the config; "+
					"rename the game or setting %q", path, keys[owner].name, spelling))
				break
			}
		}
		if k.keys != nil {
			faults = append(faults, sameSpellings(path+"."+k.name, k.keys())...)
		}
	}
	return faults
}

// defaultRules is contest.DefaultRules, fitted to a list. Each game that the list lacks is replaced by one that
// the rules do not use yet, stage games first. When there is none left, games are used again.
func defaultRules(games minigames.List) contest.Rules {
	rules := contest.DefaultRules()
	var stage, others []string
	for _, game := range games {
		switch {
		case slices.Contains(rules.Pool, game.ID):
		case game.Family == minigames.Stage:
			stage = append(stage, game.ID)
		default:
			others = append(others, game.ID)
		}
	}
	ids := games.IDs()
	spare := slices.Concat(stage, others, ids)
	var pool []string
	replacements := map[string]string{}
	for _, usual := range rules.Pool {
		id := usual
		if len(ids) > 0 && !slices.Contains(ids, usual) {
			id, spare = spare[0], append(spare[1:], spare[0])
		}
		if replacements[usual] = id; !slices.Contains(pool, id) {
			pool = append(pool, id)
		}
	}
	rules.Pool = pool
	for category, usual := range rules.Mapping {
		rules.Mapping[category] = replacements[usual]
	}
	return rules
}
