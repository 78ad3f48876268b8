package contest

import "errors"

// A refused command returns one of these and changes nothing.
var (
	ErrWrongPhase     = errors.New("that cannot be done at this point of the contest")
	ErrAlreadyEntered = errors.New("already entered in this contest")
	ErrBadEntrant     = errors.New("an entrant needs an id, and a bot a known difficulty")
	ErrUnknownPartner = errors.New("no such partner")
	ErrBotsOff        = errors.New("bots are off in this hall")
	ErrNotTakingPart  = errors.New("not taking part in this contest")
	ErrAway           = errors.New("the contestant has dropped and not rejoined")
	ErrPeopleOnly     = errors.New("only people can do that")
	ErrUnknownMove    = errors.New("the partner has no such move")
	ErrUnknownGame    = errors.New("that game is not in the pool")
	ErrSkipOff        = errors.New("skipping is off in this hall")
	ErrTooLateToSkip  = errors.New("too late to skip: the game has begun")
	ErrBadScore       = errors.New("a score runs from 0 to 1")
	ErrAlreadyScored  = errors.New("the contestant already has a minigame score")
	ErrSelfVote       = errors.New("nobody can vote for themselves")
	ErrNotCandidate   = errors.New("no such contestant to vote for")
	ErrAudienceFull   = errors.New("every spectator's seat is taken")
)
