package rewards

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/storage/store"
)

// plain is a reply without its colour codes, whether Minecraft's or a terminal's.
func plain(reply string) string {
	codes := regexp.MustCompile(`§.|\x1b\[[0-9;]*m`)
	return strings.TrimSpace(codes.ReplaceAllString(strings.ToValidUTF8(reply, ""), ""))
}

// outcomeOf tells what became of a command from its reply, since RCON has no status. Failed is only for a reply that
// turns the whole command down, because an admin may send all that failed again at once. Any other sign of an error is
// Held. refusals are the admin's own words for a failure.
func outcomeOf(reply string, refusals []string) sendResult {
	const (
		// A plugin may put its name first, as in "[LP] " or "Shop » ".
		lead = `^(\[[^]\n]*\] *|\w+ *(»|>+) *)*`
		// These are from vanilla, Bukkit, EssentialsX and LuckPerms, and the usual forms of others.
		refused = lead + `(error *[:!]|usage:|no (player|entity) was found` +
			`|that player (does not exist|cannot be found)` +
			`|unknown (or incomplete command|command|item)|incorrect argument for command|command not recognised` +
			`|only players may be affected by this command|(a player|an entity) is required to run this command` +
			`|this command can only be (used|run|executed) (by|in)|no permission|insufficient permissions?` +
			`|(that )?player (\S+ )?has never (joined|played)|\S+ is (offline|not online)\W*$` +
			`|player (\S+ )?(not found|is not online|is offline)|a user for \S+ could not be found` +
			`|(i'm sorry, but )?you do(n't| not) have (permission|access))|^[^\n]*\n?[^\n]*<--\[here\]$`
		threw    = `error executing|(unexpected|internal) error|\bexception\b|\wexception:`
		doubtful = `\berror *[:!]|\b(not be found|not found|not online|does not exist|failed to|unable to)\b` +
			`|(?m:` + lead + `(invalid|unknown|cannot|can't|could not|couldn't) )`
		mostShown = 200
	)
	reply = plain(reply)
	lower, shown := strings.ToLower(reply), []rune(reply)
	shown = shown[:min(len(shown), mostShown)]
	matches := func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(lower) }
	listed := slices.ContainsFunc(refusals, func(words string) bool {
		return strings.Contains(lower, strings.ToLower(words))
	})
	switch {
	case (listed || matches(refused)) && !matches(threw):
		return sendResult{state: store.Failed, problem: fmt.Errorf("the server said %q", string(shown))}
	case matches(threw), matches(doubtful):
		problem := fmt.Errorf("the server said %q, so it may have run in part", string(shown))
		return sendResult{state: store.Held, problem: problem}
	}
	return sendResult{state: store.Sent}
}
