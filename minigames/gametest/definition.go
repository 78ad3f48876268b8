package gametest

import (
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames"
)

// oldestVersion is the Minecraft version with the fewest items.
func oldestVersion() *protocol.Version { return protocol.NewVersions().All()[0] }

func releaseName(version *protocol.Version) string {
	return "Minecraft " + version.Releases[len(version.Releases)-1]
}

func (s *suite) checkDefinition() {
	s.must(content.CheckGames(minigames.List{s.game}))
	for _, text := range []struct{ name, says string }{
		{"goal", "what the player is trying to do"},
		{"controls", "which keys to use"},
		{"scoring", "what earns points"},
		{"hint", "what to do, in a few words that stay under the field"},
	} {
		if strings.TrimSpace(s.game.Texts[text.name]) == "" {
			s.t.Errorf("Texts has no %q; add one that says %s", text.name, text.says)
		}
	}
	s.checkControls(s.start(s.setup(0, nil)).Controls())
}

func (s *suite) checkControls(c minigames.Controls) {
	if !c.Press && !c.Hold && !c.Point && !c.Typed && len(c.Lanes) == 0 {
		s.t.Errorf("Controls takes no input; set Press, Hold, Lanes, Point or Typed")
	}
	if slices.ContainsFunc(c.Lanes, func(button minigames.Button) bool { return button > minigames.ButtonSpace }) {
		s.t.Errorf("Controls.Lanes is %v; use only the minigames.Button constants", c.Lanes)
	}
	if len(c.LaneAreas) > 0 && len(c.LaneAreas) != len(c.Lanes) {
		s.t.Errorf("Controls has %d Lanes and %d LaneAreas; give an area for each lane, or none",
			len(c.Lanes), len(c.LaneAreas))
	}
}
