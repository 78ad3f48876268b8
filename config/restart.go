package config

import "reflect"

// NeedsRestart names the keys that differ between two configs and that a reload cannot apply.
func NeedsRestart(running, loaded *Config) []string {
	return changed("", running.declaration().keys(), loaded.declaration().keys())
}

func changed(prefix string, before, after []key) []string {
	var names []string
	for i, k := range after {
		switch {
		case i >= len(before): // the two were loaded with different games
		case k.restart && !reflect.DeepEqual(before[i].show(), k.show()):
			names = append(names, prefix+k.name)
		case !k.restart && k.keys != nil && before[i].name == k.name:
			names = append(names, changed(prefix+k.name+".", before[i].keys(), k.keys())...)
		}
	}
	return names
}
