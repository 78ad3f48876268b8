// Package events tells subscribers about results once they are stored.
package events

import "github.com/contesthall/contesthall/internal/storage/store"

// Event is one of this package's types. All subscribers share its slices and pointers, and must not change them.
//
// A process publishes each result once. If it stops while part of its spool is stored, the next process publishes
// that part again, so a subscriber that must act only once should remember the run's or contest's id.
type Event interface{ event() }

// RunFinished reports that a run has been stored.
type RunFinished struct {
	// Run has Finished set, and no Replay or Material. Read those from the store.
	Run store.Run
	// Credit is what the player earned. It is zero for a bot.
	Credit store.Credit
}

// ContestDecided reports that a contest has been stored.
type ContestDecided struct {
	// Contest has Finished set.
	Contest store.Contest
	// Credits has an entry for each person in the standings.
	Credits []store.Credit
}

// TournamentFinished reports that a tournament has been played to its end, and its prizes given.
type TournamentFinished struct {
	// Tournament has each entrant's place and points. Read its facts from the store.
	Tournament store.Tournament
}

func (RunFinished) event()        {}
func (ContestDecided) event()     {}
func (TournamentFinished) event() {}
