package moderation

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"golang.org/x/text/unicode/norm"
)

const (
	// splittable is the fewest letters of a word that is blocked however spaces split it. Shorter ones turn up by
	// chance across two innocent words, so they must be spelled out letter by letter.
	splittable = 6
	// stretched is the fewest times that a letter is repeated for emphasis. Twice makes another word: good is not god.
	stretched = 3
)

// wordFilter finds listed words in a line, but not inside longer words.
type wordFilter struct {
	// bySpelling has the entries by their letters, with repeats left out. Longest is the most letters in such a key.
	bySpelling map[string][]blockedWord
	longest    int
}

type blockedWord struct {
	spelling
	splits bool // it is blocked however spaces split it
	prefix bool // it is blocked at the start of a longer word too
}

// spelling is letters, with each run of one letter as that letter and a count.
type spelling struct {
	letters []rune
	counts  []int
}

func (s *spelling) add(letter rune) {
	if last := len(s.letters) - 1; last >= 0 && s.letters[last] == letter {
		s.counts[last]++
	} else {
		s.letters, s.counts = append(s.letters, letter), append(s.counts, 1)
	}
}

// piece is a run of letters in a line.
type piece struct {
	letters []rune
	// spaced says that a space or an apostrophe comes before it, and not just other punctuation.
	spaced bool
}

func newWordFilter(words []string) wordFilter {
	f := wordFilter{bySpelling: map[string][]blockedWord{}}
	for _, word := range words {
		entry, parts, length := blockedWord{prefix: strings.HasSuffix(word, "*")}, pieces(plain(word)), 0
		for _, part := range parts {
			for _, letter := range part.letters {
				entry.add(letter)
			}
			length += len(part.letters)
		}
		entry.splits = length >= splittable || slices.ContainsFunc(parts, func(p piece) bool { return p.spaced })
		key := string(entry.letters)
		f.bySpelling[key], f.longest = append(f.bySpelling[key], entry), max(f.longest, len(entry.letters))
	}
	return f
}

func (f wordFilter) blocks(line string) bool {
	if f.longest == 0 {
		return false
	}
	// Some letters look alike only as capitals, and some only in lower case, so both are tried.
	capitals := latin(line)
	readings := []string{
		plain(line), plain(capitals), plain(unleet(line, 'i')), plain(unleet(capitals, 'l')),
		strings.Join(strings.FieldsFunc(plain(line), unicode.IsDigit), " "),
	}
	slices.Sort(readings)
	for _, reading := range slices.Compact(readings) {
		all := pieces(reading)
		for i := range all {
			if f.startsWithWord(all[i:]) {
				return true
			}
		}
	}
	return false
}

// startsWithWord reports whether the first few pieces, joined, are a blocked word.
func (f wordFilter) startsWithWord(all []piece) bool {
	var said spelling
	spaced, singles := false, true
	for i, p := range all {
		spaced, singles = spaced || i > 0 && p.spaced, singles && len(p.letters) == 1
		for j, letter := range p.letters {
			if said.add(letter); len(said.letters) > f.longest {
				return false
			}
			for _, word := range f.bySpelling[string(said.letters)] {
				if (word.prefix || j == len(p.letters)-1) && (word.splits || !spaced || singles) &&
					slices.EqualFunc(said.counts, word.counts, asOften) {
					return true
				}
			}
		}
	}
	return false
}

func asOften(said, listed int) bool { return said == listed || said > listed && said >= stretched }

// plain is text in lower case, with look-alike letters as one, and without accents and invisible characters.
func plain(text string) string {
	// In Spanish ñ is a letter of its own, and tells innocent words from others.
	parts := strings.Split(norm.NFC.String(strings.ToLower(norm.NFKC.String(text))), "ñ")
	for i, part := range parts {
		parts[i] = strings.Map(func(r rune) rune {
			if r >= '\u0300' && r <= '\u036f' || unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
				return -1
			}
			return unicode.ToLower(r)
		}, latin(norm.NFD.String(part)))
	}
	return strings.Join(parts, "ñ")
}

// latin replaces characters with those that Unicode says they can be taken for. It leaves ASCII alone, where that would
// make one word of burn and bum.
func latin(text string) string {
	var out strings.Builder
	for _, r := range norm.NFKC.String(text) {
		if r < utf8.RuneSelf {
			out.WriteRune(r)
		} else {
			out.WriteString(confusables.Skeleton(string(r)))
		}
	}
	return out.String()
}

// unleet reads digits and signs as the letters that they stand for, and upright strokes as the letter stroke.
func unleet(line string, stroke rune) string {
	const signs, letters = "03457@$", "oeastas"
	fields := strings.Fields(line)
	for i, field := range fields {
		if len(field) > 1 && !strings.ContainsFunc(field, unicode.IsLetter) {
			continue // It is a number or a score.
		}
		fields[i] = strings.Map(func(r rune) rune {
			if at := strings.IndexRune(signs, r); at >= 0 {
				return rune(letters[at])
			}
			if strings.ContainsRune("1!|I", r) {
				return stroke
			}
			return r
		}, strings.TrimRight(field, "!"))
	}
	return strings.Join(fields, " ")
}

// pieces splits a line at all but letters and digits. In scripts that use no spaces, each letter is a piece.
func pieces(line string) (all []piece) {
	inPiece, spaced := false, false
	for _, r := range line {
		if !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) {
			inPiece, spaced = false, len(all) > 0 && (spaced || unicode.IsSpace(r) || r == '\'')
			continue
		}
		alone := r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
		if !inPiece || alone {
			all = append(all, piece{spaced: spaced})
		}
		last := &all[len(all)-1]
		last.letters, inPiece, spaced = append(last.letters, r), !alone, false
	}
	return all
}
