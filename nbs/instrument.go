package nbs

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// Instrument is one of the game's note block instruments, by its id in a song.
type Instrument uint8

// The instruments. Trumpets need song version 6 and Minecraft 26.1.
const (
	Harp Instrument = iota
	Bass
	BaseDrum
	Snare
	Hat
	Guitar
	Flute
	Bell
	Chime
	Xylophone
	IronXylophone
	CowBell
	Didgeridoo
	Bit
	Banjo
	Pling
	Trumpet
	TrumpetExposed
	TrumpetWeathered
	TrumpetOxidized
)

// String is the last part of the game's sound name, such as "iron_xylophone".
func (i Instrument) String() string {
	if i > TrumpetOxidized {
		i = Harp
	}
	return [...]string{
		"harp", "bass", "basedrum", "snare", "hat", "guitar", "flute", "bell", "chime", "xylophone",
		"iron_xylophone", "cow_bell", "didgeridoo", "bit", "banjo", "pling",
		"trumpet", "trumpet_exposed", "trumpet_weathered", "trumpet_oxidized",
	}[i]
}

// IsDrum reports whether the instrument has no pitch to speak of.
func (i Instrument) IsDrum() bool { return i >= BaseDrum && i <= Hat }

// Transposition is how many semitones above the harp the instrument sounds.
func (i Instrument) Transposition() int {
	switch i {
	case Bass, Didgeridoo:
		return -24
	case Guitar:
		return -12
	case Flute, CowBell:
		return 12
	case Bell, Chime, Xylophone:
		return 24
	}
	return 0
}

// voice is how an instrument id of one song is played.
type voice struct {
	instrument Instrument
	effect     string
	transpose  int
	silent     bool
}

// voices has an entry for every id. Undefined ones play as harp, as in Studio.
func (s *Song) voices() (voices [256]voice) {
	for id := range voices {
		switch custom := id - s.FirstCustom; {
		case custom < 0 && id <= int(TrumpetOxidized):
			voices[id].instrument = Instrument(id)
		case custom >= 0 && custom < len(s.Custom):
			voices[id] = s.Custom[custom].voice()
		}
	}
	return voices
}

// voice finds the nearest thing to the instrument that an unmodified client has.
func (c CustomInstrument) voice() voice {
	if c.isControl() {
		return voice{silent: true}
	}
	v := voice{transpose: int(c.Key) - naturalKey}
	name := strings.TrimSuffix(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(c.Name)), "minecraft:"), ".ogg")
	folder, file := path.Split(strings.ToLower(strings.ReplaceAll(c.File, `\`, "/")))
	file = strings.TrimSuffix(file, path.Ext(file))
	for _, text := range []string{name, file} {
		if v.effect = effectNamed(text); v.effect != "" {
			v.instrument = Hat
			return v
		}
	}
	for _, text := range []string{name, file} {
		if instrument, ok := instrumentNamed(text); ok {
			v.instrument = instrument
			return v
		}
	}
	// Studio plays nothing without a file, and the game's own files are mostly
	// noises, for which a harp would play wrong notes.
	v.silent = file == ""
	if strings.HasPrefix(folder, "minecraft/") {
		v.instrument = Hat
	}
	return v
}

func (c CustomInstrument) isControl() bool {
	switch c.Name {
	case tempoChanger, "Sound Stopper", "Toggle Rainbow", "Toggle Background Accent", "Show Save Popup":
		return true
	}
	return strings.Contains(strings.ToLower(c.Name), "change color to #")
}

// effectNamed gives the sound id if name has the form of one of the game's short
// sound effects. A client ignores an unknown id, but disconnects on a malformed one.
func effectNamed(name string) string {
	const longestID = 64
	if name == "fizz" {
		return "minecraft:block.fire.extinguish"
	}
	family, rest, _ := strings.Cut(name, ".")
	if !slices.Contains([]string{"block", "entity", "item", "ui", "enchant"}, family) ||
		rest == "" || len(name) > longestID || strings.HasPrefix(rest, "note") ||
		strings.Trim(rest, "abcdefghijklmnopqrstuvwxyz0123456789_.") != "" {
		return ""
	}
	// Many songs use these names from before Minecraft 1.13.
	renamed := strings.NewReplacer("entity.firework.", "entity.firework_rocket.", "block.cloth.", "block.wool.")
	return "minecraft:" + renamed.Replace(name)
}

// instrumentNamed finds the instrument that free text names or resembles.
func instrumentNamed(text string) (Instrument, bool) {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	mentions := func(name string) bool {
		parts := strings.Split(name, "_")
		return slices.Contains(words, strings.Join(parts, "")) ||
			!slices.ContainsFunc(parts, func(part string) bool { return !slices.Contains(words, part) })
	}
	for _, alike := range []struct {
		instrument Instrument
		names      string
	}{
		{BaseDrum, "bass_drum base_drum kick bd tom explode explosion boom"},
		{Snare, "clap sdrum drum rim firework blast"},
		{Hat, "hihat cymbal crash ride shaker tambourine click sand"},
	} {
		if slices.ContainsFunc(strings.Fields(alike.names), mentions) {
			return alike.instrument, true
		}
	}
	// Later names contain earlier ones, as cow_bell does bell.
	for i := int(TrumpetOxidized); i >= 0; i-- {
		if mentions(Instrument(i).String()) {
			return Instrument(i), true
		}
	}
	return Harp, false
}
