package minigames

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// SettingKind is the type of a setting's value.
type SettingKind int

// The kinds of setting.
const (
	WholeSetting SettingKind = iota
	DecimalSetting
	// MillisSetting is a whole number of milliseconds.
	MillisSetting
	ChoiceSetting
	// SongSetting names a song.
	SongSetting
)

// Setting declares one thing that admins can change. A dot in the key nests it in YAML.
type Setting struct {
	Key, Help string
	Kind      SettingKind
	// Default is spelt as [Definition.Configure] would return it.
	Default string
	// Min and Max bound a number, inclusively.
	Min, Max float64
	Choices  []string
	// Harder replaces Default in Super, Hyper and Master contests, unless the hall sets the key. An empty value keeps
	// that of the rank below. A game that has none plays each of those ranks one skill band lower instead.
	Harder [3]string
	// Added marks a setting that came after the game's release, and whose Default plays as the game did before. The
	// game then keeps its leaderboards.
	Added bool
}

// canonical returns the one spelling of value that is stored and compared, or says what is allowed.
func (s Setting) canonical(value string) (string, error) {
	switch s.Kind {
	case SongSetting:
		return value, nil
	case ChoiceSetting:
		if choice := strings.ToLower(value); slices.Contains(s.Choices, choice) {
			return choice, nil
		}
		return "", fmt.Errorf("%s is %q; use one of %s", s.Key, value, strings.Join(s.Choices, ", "))
	}
	number, err := strconv.ParseFloat(value, 64)
	inRange := err == nil && number >= s.Min && number <= s.Max
	if s.Kind == DecimalSetting && !inRange {
		return "", fmt.Errorf("%s is %q; use a number from %g to %g", s.Key, value, s.Min, s.Max)
	}
	if s.Kind != DecimalSetting && (!inRange || number != math.Trunc(number)) {
		return "", fmt.Errorf("%s is %q; use a whole number from %g to %g", s.Key, value, s.Min, s.Max)
	}
	return strconv.FormatFloat(number, 'f', -1, 64), nil
}

// Settings are a game's values by key.
type Settings map[string]string

// Int is a whole setting.
func (s Settings) Int(key string) int { return int(s.Float(key)) }

// Millis is a time setting.
func (s Settings) Millis(key string) Millis { return Millis(s.Int(key)) }

// Float is a decimal setting.
func (s Settings) Float(key string) float64 {
	number, _ := strconv.ParseFloat(s[key], 64) // Configure has checked it.
	return number
}

// Configure checks the given settings, which may be nil, and returns them complete and canonical.
func (d *Definition) Configure(given Settings) (_ Settings, err error) {
	defer d.recoverInto(&err)
	complete := make(Settings, len(d.Settings))
	for _, setting := range d.Settings {
		value, ok := given[setting.Key]
		if !ok {
			value = setting.Default
		}
		canonical, err := setting.canonical(value)
		if err != nil {
			return nil, err
		}
		complete[setting.Key] = canonical
	}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if _, known := complete[key]; !known {
			return nil, fmt.Errorf("%s has no setting %q", d.ID, key)
		}
	}
	if d.Validate != nil {
		if err := d.Validate(complete); err != nil {
			return nil, err
		}
	}
	return complete, nil
}
