package content

import (
	"errors"
	"fmt"
	"slices"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames"
)

// CheckGames returns every reason why a server could not run these games, joined, or nil.
// It adds what depends on the commands and on Minecraft to [config.CheckGames].
func CheckGames(games minigames.List) error {
	if err := config.CheckGames(games); err != nil {
		return err
	}
	// Commands such as /top, /play and simulate take these words in the place of a game's name.
	reserved := []string{"contest", "contests", "points", "calibrate", "game"}
	oldest := protocol.NewVersions().All()[0]
	var faults []error
	for _, game := range games {
		refuse := func(format string, args ...any) {
			faults = append(faults, fmt.Errorf("the game %q: %s", game.ID, fmt.Sprintf(format, args...)))
		}
		for _, word := range reserved {
			if name, taken := suggest.Exact(word, append([]string{game.ID, game.Name}, game.Aliases...)); taken {
				refuse("the name %q is a word that commands use; choose another", name)
			}
		}
		if !oldest.HasItem(game.Icon) {
			refuse("its Icon %q is no item in Minecraft %s; use one such as apple", game.Icon, oldest.Releases[0])
		}
		for _, lacking := range missingSongSettings(game) {
			refuse("it is Charted, so its Settings need %s", lacking)
		}
	}
	return errors.Join(faults...)
}

// missingSongSettings describes the settings that a Charted game lacks, of those that its chart is made from.
func missingSongSettings(game *minigames.Definition) []string {
	if !game.Charted {
		return nil
	}
	var missing []string
	for _, needed := range []struct {
		key         string
		kind        minigames.SettingKind
		description string
	}{
		{music.SongSetting, minigames.SongSetting, "a SongSetting"},
		{music.DifficultySetting, minigames.ChoiceSetting, "a ChoiceSetting among easy, medium, hard and expert"},
		{music.LanesSetting, minigames.WholeSetting, "a WholeSetting"},
		{music.BPMSetting, minigames.DecimalSetting, "a DecimalSetting in which 0 is the song's own tempo"},
	} {
		matches := func(s minigames.Setting) bool { return s.Key == needed.key && s.Kind == needed.kind }
		if !slices.ContainsFunc(game.Settings, matches) {
			missing = append(missing, fmt.Sprintf("%q, %s", needed.key, needed.description))
		}
	}
	return missing
}
