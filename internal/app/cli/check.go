package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/minigames"
)

type checkCommand struct {
	File   string `arg:"" optional:"" longhelp:"config"`
	Config string `short:"c" hidden:""`
}

func (checkCommand) Help() string {
	return "Also reads the moves, messages and builds that go with it, and every song and chart in music/. " +
		"With --json it prints the config with every default filled in." +
		examples("check", "check servers/party/halls.yml --json")
}

func (c checkCommand) Run(s *streams, games minigames.List) error {
	if c.File != "" && c.Config != "" {
		return usagef("name one config, not both %s and %s", c.File, c.Config)
	}
	source := configFlag{c.File + c.Config}
	loaded, library, err := source.load(s, games)
	if err != nil {
		return err
	}
	for _, flaw := range library.Flaws() {
		s.warn("in the music folder: " + flaw)
	}
	return s.answer(loaded.Config, func() {
		if path, _ := content.Locate(source.Config); missing(path) {
			s.say("There is no %s here, so this is the built-in example. `contesthall init` writes it out.", path)
		} else {
			s.say("%s has no faults.", path)
		}
		s.say("")
		rows := [][]string{{"HALL", "NAME", "CATEGORIES", "MINIGAME"}}
		for _, hall := range loaded.Config.Halls {
			name, categories := text.Styled(hall.DisplayName).String(), strings.Join(content.CategoryIDs(&hall), ", ")
			if !hall.Enabled {
				name += " (closed)"
			}
			rows = append(rows, []string{hall.ID, name, categories, describeShare(hall)})
		}
		s.table(rows)
		for _, hall := range loaded.Config.Halls {
			if hasFirstReleasePhases(hall.Rules.Times) {
				s.say("")
				s.say("The hall %s has the first release's long phases. For shorter contests, and ranks that get "+
					"harder, delete its phases, skill-band and rhythm.difficulty.", hall.ID)
			}
		}
	})
}

func hasFirstReleasePhases(t contest.Times) bool {
	return t.Registration == 30*time.Second && t.Introduction == 10*time.Second && t.Presentation == 15*time.Second &&
		t.Turn == 4*time.Second && t.Judging == 20*time.Second
}

func describeShare(hall config.Hall) string {
	if hall.Rules.Selection == contest.Disabled {
		return "none: 0% of the total"
	}
	return fmt.Sprintf("weight %g: %s of the total", hall.Rules.ScoreWeight, percent(hall.Share()))
}
