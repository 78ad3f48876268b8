package config

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// A foreignPlaceholder is written as another plugin would have it.
type foreignPlaceholder struct {
	written, name string
	start         int
}

// findForeign lists what could be such placeholders. It passes over selectors, block states, percentages, prices and
// escapes in URLs.
func findForeign(words string) []foreignPlaceholder {
	if !strings.ContainsAny(words, "%<[${") {
		return nil
	}
	const name = `[A-Za-z][\w-]*`
	forms := regexp.MustCompile(strings.Join([]string{
		`%[A-Za-z][\w.:-]*%`, `%\{` + name + `\}%?`, `%` + name, `<` + name + `>`, `\[` + name + `\]`,
		`\$\{` + name + `\}`, `\$\(` + name + `\)`, `\$` + name + `\$?`, `\{\{ *` + name + ` *\}\}`,
		`\{\d\}`, `\{ *[A-Za-z][\w. -]*\}`,
	}, "|"))
	var found []foreignPlaceholder
	for _, at := range forms.FindAllStringIndex(words, -1) {
		f := foreignPlaceholder{written: words[at[0]:at[1]], start: at[0]}
		f.name = strings.Trim(f.written, "%<>[]${}() ")
		switch sign := f.written[0]; {
		case f.written == "{"+f.name+"}" && !strings.ContainsAny(f.name, ". ") && len(f.name) > 1: // our own form
		case sign == '[' && continuesWord(words[:f.start]):
		case sign == '%' && len(f.name) <= 2 && continuesWord(words[:f.start]):
		case sign == '%' && len(f.name) == 2 && strings.Trim(f.name, "0123456789abcdefABCDEF") == "":
		case strings.HasPrefix(f.written, "${") && !f.isPlayer():
		default:
			found = append(found, f)
		}
	}
	return found
}

// continuesWord tells whether before ends in a word, a number or a placeholder, and not in a colour code.
func continuesWord(before string) bool {
	return regexp.MustCompile(`[\w}*]$`).MatchString(before) &&
		!regexp.MustCompile(`[&§](\w|#[[:xdigit:]]{6})$`).MatchString(before)
}

// usualName is our name for what f stands for.
func (f foreignPlaceholder) usualName() string {
	switch name := suggest.Fold(strings.ReplaceAll(f.name, ".", "")); name {
	case "p", "name", "playername", "user", "username", "nick", "nickname", "displayname", "playerdisplayname":
		return "player"
	case "playeruuid", "uniqueid", "playeruniqueid":
		return "uuid"
	default:
		return name
	}
}

func (f foreignPlaceholder) isPlayer() bool {
	return f.usualName() == "player" || f.usualName() == "uuid"
}

// meaning is the known placeholder that f stands for.
func (f foreignPlaceholder) meaning(known []string) (string, bool) {
	if name, ok := suggest.Exact(f.name, known); ok {
		return name, true
	}
	return suggest.Exact(f.usualName(), known)
}

// isUnmistakable tells whether f can only be a placeholder, whatever its name: %vault_rank%, %s or {0}.
func (f foreignPlaceholder) isUnmistakable() bool {
	return strings.Count(f.written, "%") == 2 || f.written == "%s" || f.written == "%d" ||
		unicode.IsDigit(rune(f.name[0]))
}

// isLabel tells whether f is capitalised as a chat prefix is, such as [Game].
func (f foreignPlaceholder) isLabel() bool {
	return f.written[0] == '[' && f.name != strings.ToLower(f.name)
}

// checkTextPlaceholders warns of other plugins' placeholders in a text for players. known has no braces.
func checkTextPlaceholders(n *yamlread.Node, words string, known []string) {
	for _, f := range findForeign(words) {
		name, isKnown := f.meaning(known)
		isUsage := strings.ContainsAny(f.written, "<[") && regexp.MustCompile(`(^|[^<\w])/\w+( \S+){0,2} $`).
			MatchString(regexp.MustCompile(`[&§]\w`).ReplaceAllString(words[:f.start], ""))
		switch {
		case f.isLabel() && (!f.isPlayer() || strings.Contains(words, "{player}")):
		case isUsage && (!isKnown || strings.Contains(words, "{"+name+"}")): // as in "type /msg <player>"
		case isKnown:
			n.Warnf("%s is shown as it is; write {%s}", yamlread.Quote(f.written), name)
		case !f.isUnmistakable() && !f.isPlayer():
		case len(known) == 0:
			n.Warnf("%s is shown as it is; this text takes no placeholders", yamlread.Quote(f.written))
		default:
			n.Warnf("%s is shown as it is; this text takes: {%s}", yamlread.Quote(f.written),
				strings.Join(known, "}, {"))
		}
	}
}

// checkCommandPlaceholders reports other plugins' placeholders in a reward's command. One that may be meant as it is,
// or for a plugin on the other server, is only a warning.
func checkCommandPlaceholders(n *yamlread.Node, line string, known []string) {
	namesPlayer := regexp.MustCompile(`(?i)(^|[^$%{])\{(player|uuid)\}`).MatchString(line)
	for _, f := range findForeign(line) {
		name, isKnown := f.meaning(known)
		switch {
		case f.isLabel() && (!f.isPlayer() || namesPlayer):
		case isKnown && strings.EqualFold(f.written, "%"+name+"%"),
			isKnown && f.isPlayer() && !namesPlayer && f.isArgumentOf(line):
			n.Errorf("%s would be sent as it is; write {%s}", f.written, name)
		case isKnown:
			n.Warnf("%s is sent as it is; to have it filled in, write {%s}", f.written, name)
		case f.isUnmistakable():
			n.Warnf("%s is sent as it is, so the other server must fill it in; those filled in here are: {%s}",
				yamlread.Quote(f.written), strings.Join(known, "}, {"))
		}
	}
}

// isArgumentOf tells whether f is a whole argument where a command takes its target, and not a part of free text.
func (f foreignPlaceholder) isArgumentOf(line string) bool {
	before, after := line[:f.start], line[f.start+len(f.written):]
	if !strings.HasSuffix(before, " ") || after != "" && after[0] != ' ' || strings.ContainsAny(before, `"'{/`) {
		return false
	}
	const latest = 3 // as in "lp user NAME" and "crate key give NAME"
	// These take free text, or a score's holder, whose name may well be $player.
	takeAnything := []string{"say", "me", "broadcast", "bc", "announce", "alert", "papi", "scoreboard", "score"}
	words := strings.Fields(strings.ToLower(before))
	return len(words) <= latest && !slices.ContainsFunc(words, func(word string) bool {
		return strings.HasPrefix(word, "@") || slices.Contains(takeAnything, word[strings.LastIndexByte(word, ':')+1:])
	})
}
