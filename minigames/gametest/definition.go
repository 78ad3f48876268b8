package gametest

import (
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames"
)

// oldestVersion is the Minecraft version with the fewest items.
func oldestVersion() *protocol.Version { return protocol.NewVersions().All()[0] }

func releaseName(version *protocol.Version) string {
	return "Minecraft " + version.Releases[len(version.Releases)-1]
}

func (s *suite) checkDefinition() {
	s.must(minigames.List{s.game}.Check())
	if version := oldestVersion(); !version.HasItem(s.game.Icon) {
		s.t.Errorf("the Icon %q is not an item in %s; use an id such as apple", s.game.Icon, releaseName(version))
	}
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
	if s.game.Charted {
		s.checkChartSettings()
	}
	s.checkControls(s.start(s.setup(0, nil)).Controls())
}

func (s *suite) checkChartSettings() {
	for _, key := range []string{"nbs-file", "difficulty", "lane-count", "bpm"} {
		if !slices.ContainsFunc(s.game.Settings, func(setting minigames.Setting) bool { return setting.Key == key }) {
			s.t.Errorf("a Charted game needs the setting %q, which a server makes its chart by; add it", key)
		}
	}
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
