package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// seed is that of every test run. The same seed here gives the same game, so a bot can plan the inputs.
const seed = 7

// populate has the players leave behind what the tests look for.
func populate(s *server) {
	root := s.join("Root")
	root.do("beatmap generate contest_rhythm", "Saved")
	dropLastNote(filepath.Join(s.dir, "music", "contest_rhythm.medium.yml"))
	root.do("hall reload", "")
	root.do("beatmap list", "edited")
	library := music.NewLibrary(filepath.Join(s.dir, "music"))
	plan := func(game *minigames.Definition, level bots.Level) script {
		setup, _, err := library.Prepare(game, minigames.Setup{Seed: seed, Band: minigames.DefaultBand})
		check(err)
		run := must(bots.Play(game, setup, level, seed)).Run
		return script{run.Controls(), run.Replay().Inputs}
	}
	games := all.Games()
	// A chart does not depend on the seed, so these two also fit contests and free play.
	strong, weak := plan(games.Find("rhythm"), bots.Perfect), plan(games.Find("rhythm"), bots.Medium)

	ada, bo, cy, di := s.join("Ada"), s.join("Bo"), s.join("Cy"), s.join("Di")
	s.join("Mallory")
	root.do("op Ada", "now an admin")
	root.do("vip Bo", "now a VIP")
	root.do("allow Cy", "on the allow-list")
	root.do("ban Mallory griefing", "is banned")
	root.do("ban Unseen spam", "is banned")
	root.do("points give Cy 500 for the build", "They now have")
	root.do("points booster 2 24h Ada", "pay x2")
	ada.do("partner fox", "Your partner is now")
	ada.do("music", "Music is off")

	var players sync.WaitGroup
	players.Go(func() { compete("main cool", map[*player]script{ada: strong, bo: weak}) })
	players.Go(func() { compete("duel cute", map[*player]script{cy: strong, di: weak}) })
	players.Wait()
	for _, p := range []*player{ada, bo} {
		players.Go(func() { p.play("play merge", slideInCircles()); p.hears("You earned") })
	}
	players.Go(func() { cy.play("play rhythm", strong) })
	players.Go(func() {
		di.play("calibrate", tapLate())
		di.play("play word", script{inputs: []minigames.Input{{At: 1000, Kind: minigames.Typed, Text: "tree"}}})
	})
	players.Wait()

	for _, game := range games {
		name, inputs := "Plays_"+game.ID, plan(game, bots.Expert)
		root.do("op "+name, "now an admin")
		players.Go(func() { s.join(name).play(fmt.Sprintf("minigame %s seed=%d", game.ID, seed), inputs) })
	}
	players.Wait()
}

// dropLastNote edits a saved chart, as an owner might.
func dropLastNote(path string) {
	chart := strings.TrimSpace(string(must(os.ReadFile(path))))
	check(os.WriteFile(path, []byte(chart[:strings.LastIndex(chart, "\n")+1]), 0o644))
}

// compete plays one contest to its end.
func compete(hallAndCategory string, entrants map[*player]script) {
	for p := range entrants {
		p.do("contest join "+hallAndCategory, "You entered")
	}
	var playing sync.WaitGroup
	for p, inputs := range entrants {
		playing.Go(func() {
			since := time.Now()
			p.Command("contest start")
			p.follow(inputs, since)
			p.hears("Final standings")
			p.hears("You earned")
			p.do("leave", "")
			time.Sleep(3 * time.Second)
		})
	}
	playing.Wait()
}

// slideInCircles reaches a low target at merge whatever the seed.
func slideInCircles() script {
	keys := []minigames.Button{minigames.ButtonW, minigames.ButtonA, minigames.ButtonS, minigames.ButtonD}
	s := script{controls: minigames.Controls{Lanes: keys}}
	for i := range 60 {
		at := minigames.Millis(500 + 300*i)
		s.inputs = append(s.inputs, minigames.Input{At: at, Kind: minigames.Lane, Lane: i % 4})
	}
	return s
}

// tapLate presses a little after each of the calibration's beats.
func tapLate() (s script) {
	for beat := range 16 {
		s.inputs = append(s.inputs, minigames.Input{At: minigames.Millis(2040 + 750*beat), Kind: minigames.Press})
	}
	return s
}
