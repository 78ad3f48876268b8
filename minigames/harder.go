package minigames

import (
	"errors"
	"maps"
	"slices"
)

// Harder returns a setup as a contest plays it so many ranks above Normal, from 0 to 3. It takes each setting's
// [Setting.Harder] value in turn, or lowers the band of a game that has none.
//
// The settings with the fixed keys stay as they are. So does one whose harder value [Definition.Validate] refuses,
// which can happen beside a fixed one.
func (d *Definition) Harder(setup Setup, ranks int, fixed ...string) Setup {
	if !slices.ContainsFunc(d.Settings, func(s Setting) bool { return s.Harder != [3]string{} }) {
		setup.Band = max(setup.Band-ranks, 0)
		return setup
	}
	setup.Settings, _ = d.harderSettings(setup.Settings, ranks, fixed)
	return setup
}

// harderSettings also returns why any values were passed over.
func (d *Definition) harderSettings(settings Settings, ranks int, fixed []string) (_ Settings, refused error) {
	for rank := range min(ranks, len(Setting{}.Harder)) {
		for _, setting := range d.Settings {
			if setting.Harder[rank] == "" || slices.Contains(fixed, setting.Key) {
				continue
			}
			tried := Settings{}
			maps.Copy(tried, settings)
			tried[setting.Key] = setting.Harder[rank]
			complete, err := d.Configure(tried)
			if refused = errors.Join(refused, err); err == nil {
				settings = complete
			}
		}
	}
	return settings, refused
}
