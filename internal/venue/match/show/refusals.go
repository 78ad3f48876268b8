package show

import (
	"errors"

	"github.com/contesthall/contesthall/contest"
)

// RefusalKey is the message for a choice that the contest refused.
func RefusalKey(err error) string {
	for refusal, key := range map[error]string{
		contest.ErrNotTakingPart: "refused.not-competing", contest.ErrPeopleOnly: "refused.not-competing",
		contest.ErrBotsOff: "refused.bots-off", contest.ErrUnknownMove: "refused.move",
		contest.ErrSkipOff: "refused.skip-off", contest.ErrTooLateToSkip: "refused.skip-late",
		contest.ErrAlreadyScored: "refused.skip-late", contest.ErrSelfVote: "refused.self-vote",
		contest.ErrNotCandidate: "refused.gone",
	} {
		if errors.Is(err, refusal) {
			return key
		}
	}
	return "refused.not-now"
}
