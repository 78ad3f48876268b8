package nbs

// The keys that the game can play, and the MIDI number of key 0.
const (
	lowestPlayable  = naturalKey - 12
	highestPlayable = naturalKey + 12
	midiKeyOffset   = 21
)

// programInstrument is the note block that is most like a General MIDI program, counted from 0.
func programInstrument(program uint8) Instrument {
	switch program {
	case 4, 5: // electric pianos
		return Pling
	case 6, 7, 15: // harpsichord, clavinet, dulcimer
		return Banjo
	case 11, 108, 114: // vibraphone, kalimba, steel drums
		return IronXylophone
	case 12, 13: // marimba, xylophone
		return Xylophone
	case 14, 112: // tubular and tinkle bells
		return Chime
	case 43, 47: // contrabass, timpani
		return Bass
	case 45, 46: // pizzicato, harp
		return Harp
	case 58, 67, 70: // tuba, baritone sax, bassoon
		return Didgeridoo
	case 109, 110, 111: // bagpipe, fiddle, shanai
		return Flute
	case 113: // agogo
		return CowBell
	case 116, 117: // taiko, melodic tom
		return BaseDrum
	case 118, 127: // synth drum, gunshot
		return Snare
	}
	// Programs come in families of eight.
	return [16]Instrument{
		Harp, Bell, Bit, Guitar, // piano, tuned percussion, organ, guitar
		Bass, Flute, Harp, Bit, // bass, strings, ensemble, brass
		Flute, Flute, Bit, Harp, // reed, pipe, synth lead, synth pad
		Pling, Banjo, Hat, Hat, // synth effects, plucked, percussion, sound effects
	}[program/8]
}

// instrumentFor gives the note block and key for a MIDI note. A note outside its instrument's two octaves goes to the
// nearest of bass, guitar, harp and bell that has it. If none does, it is moved by whole octaves.
func instrumentFor(program, midiKey uint8) (Instrument, uint8) {
	own, height := programInstrument(program), int(midiKey)-midiKeyOffset
	lowest, highest := lowestPlayable+Bass.Transposition(), highestPlayable+Bell.Transposition()
	if own.IsDrum() {
		lowest, highest = lowestPlayable, highestPlayable
	}
	for height < lowest {
		height += 12
	}
	for height > highest {
		height -= 12
	}
	candidates := [...]Instrument{own, Bass, Guitar, Harp, Bell}
	if height-own.Transposition() < lowestPlayable {
		candidates = [...]Instrument{own, Bell, Harp, Guitar, Bass}
	}
	for _, i := range candidates {
		if key := height - i.Transposition(); key >= lowestPlayable && key <= highestPlayable {
			return i, uint8(key)
		}
	}
	return own, naturalKey // not reached: the candidates cover every height
}

// drumFor gives the drum and its key for a key of the General MIDI drum kit.
func drumFor(midiKey uint8) (Instrument, uint8) {
	switch midiKey {
	case 35, 36, 86, 87: // bass drums, surdos
		return BaseDrum, 39
	case 41, 43, 45, 47, 48, 50: // toms, from low to high
		return BaseDrum, midiKey + 3
	case 60, 62, 63, 65: // high bongo, congas and timbale
		return BaseDrum, 57
	case 61, 64, 66: // the low ones
		return BaseDrum, 52
	case 38, 40: // snares
		return Snare, 43
	case 39: // clap
		return Snare, 49
	case 46, 49, 52, 55, 57: // open hi-hat, crash cymbals
		return Snare, 56
	case 42, 44, 51, 53, 54, 59, 69, 70, 80, 81, 82: // closed hi-hat, rides, shakers, triangle
		return Hat, 55
	}
	return Hat, naturalKey // sticks, blocks and the rest
}
