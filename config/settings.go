package config

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/input/yamlread"
	"github.com/contesthall/contesthall/minigames"
)

func defaultSettings(definition *minigames.Definition) minigames.Settings {
	settings := minigames.Settings{}
	for _, setting := range definition.Settings {
		settings[setting.Key] = setting.Default
	}
	return settings
}

// settings declares a game's section: the keys given, and then the game's own settings. It calls written with
// the key of each setting that the file has.
func (l *loader) settings(
	definition *minigames.Definition, values minigames.Settings, written func(key string), first ...key,
) value {
	keys := slices.Concat(first, l.settingKeys(definition, values, written, ""))
	return l.ifValid(section(keys...), func(n *yamlread.Node) {
		complete, err := definition.Configure(values)
		if err != nil {
			n.Errorf("%v", err)
		}
		maps.Copy(values, complete)
	})
}

// settingKeys declares the settings whose keys start with prefix. A dot in a key makes a section.
func (l *loader) settingKeys(
	definition *minigames.Definition, values minigames.Settings, written func(key string), prefix string,
) []key {
	var keys []key
	for _, setting := range definition.Settings {
		rest, ok := strings.CutPrefix(setting.Key, prefix)
		name, _, nested := strings.Cut(rest, ".")
		report := func(n *yamlread.Node) {
			if !n.IsEmpty() {
				written(setting.Key)
			}
		}
		switch {
		case !ok || slices.ContainsFunc(keys, func(k key) bool { return k.name == name }):
		case nested:
			inner := section(l.settingKeys(definition, values, written, prefix+name+".")...)
			keys = append(keys, declare(name, inner, title(name)+"."))
		case definition.Family == minigames.Arcade && setting.Key == "target":
			keys = append(keys, declare(name, l.target(definition, setting, values).then(report), setting.Help))
		default:
			keys = append(keys, declare(name, l.setting(setting, values).then(report), setting.Help))
		}
	}
	return keys
}

// setting declares one of a game's settings, which are held as text.
func (l *loader) setting(s minigames.Setting, values minigames.Settings) value {
	held := func(v value, text func() string) value {
		return v.then(func(*yamlread.Node) { values[s.Key] = text() })
	}
	switch s.Kind {
	case minigames.WholeSetting:
		number := values.Int(s.Key)
		return held(whole(&number, int(s.Min), int(s.Max)), func() string { return strconv.Itoa(number) })
	case minigames.DecimalSetting:
		number := values.Float(s.Key)
		return held(decimal(&number, s.Min, s.Max), func() string { return yamlread.FormatNumber(number) })
	case minigames.MillisSetting:
		length := time.Duration(values.Int(s.Key)) * time.Millisecond
		return held(duration(&length, time.Duration(s.Min)*time.Millisecond, time.Duration(s.Max)*time.Millisecond),
			func() string { return strconv.FormatInt(length.Milliseconds(), 10) })
	case minigames.ChoiceSetting:
		name := values[s.Key]
		return held(choice(&name, s.Choices...), func() string { return name })
	default:
		name := values[s.Key]
		return held(l.song(&name, false), func() string { return name })
	}
}

// target declares an arcade game's target. One that the game cannot use gives way to the default, with a warning.
func (l *loader) target(definition *minigames.Definition, s minigames.Setting, values minigames.Settings) value {
	v := l.setting(s, values)
	read := v.read
	v.read = func(n *yamlread.Node) {
		n = n.Forgiving("the default, " + s.Default + ", is used")
		read(n)
		if _, err := definition.Configure(minigames.Settings{s.Key: values[s.Key]}); err != nil {
			n.Errorf("%v (the range is %s)", err, v.allowed)
			values[s.Key] = s.Default
		}
	}
	return v
}
