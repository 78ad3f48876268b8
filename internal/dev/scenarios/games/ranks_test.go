package games

import (
	"fmt"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

func TestAnAdminSeesAndTestsEachRank(t *testing.T) {
	const halls = "halls: {main: {minigames: {category-mapping: {cute: whack}, balance: {balance-speed: 1}, " +
		"playlist: [cool, cute]}}}"
	scenario(t, adminAda+halls, func(r *servertest.Rig) {
		ada := joinQuietly(r, "Ada")
		info := ada.wantReply("/hall info", "rhythm: difficulty medium / hard / hard / expert, note-speed 1 /",
			"whack: band 3 / 2 / 1 / 0", "balance: the same", "song: cool, cute,")
		lacks(r, "a game that the hall does not play", info, "wave:")
		for command, want := range map[string]string{
			"whack rank=hyper":           "1  false",
			"whack rank=master band=4":   "4  false",
			"stack":                      "3 15 false",
			"stack RANK=Master":          "3 22 true",
			"stack target=2 rank=master": "3 2 true",
		} {
			setup := ada.setupOf("/minigame " + command)
			equal(r, command, fmt.Sprint(setup.Band, " ", setup.Settings["target"], " ", setup.Contest), want)
		}
		ada.wantReply("/minigame stack rank=mastre", "Did you mean master?")
	})
}

func TestTheCloserOfTwoFlawlessRunsLeads(t *testing.T) {
	const config = "lobby: {music: none}\ngames: {timing: {rounds: 1, fill-speed: 10}}"
	scenario(t, config, func(r *servertest.Rig) {
		// The gold zone lasts from 8 s to 10 s after the beam rises. The earlier press would win on time.
		play := func(name string, after time.Duration) *gamePlayer {
			p := joinQuietly(r, name)
			p.start("/play timing")
			for p.look().says("Wait for it...") {
				p.tick()
			}
			r.Pass(after)
			p.press(testclient.Space)
			p.sees("Flawless!")
			contains(r, "the results", p.board.String(), "Off by 0.", "Closer wins a tie.")
			lacks(r, "the results", p.board.String(), "Early")
			p.Hears("pts) off by 0.")
			return p
		}
		play("Ada", 8300*time.Millisecond)
		play("Bob", 9000*time.Millisecond).
			wantReply("/top timing", "1. Bob 100% 150 pts, off by 0.", "2. Ada 100%",
				"In a tie, whoever pressed closest")
	})
}
