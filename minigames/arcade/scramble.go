package arcade

import (
	_ "embed" // for the word list
	"slices"
	"strings"

	"github.com/contesthall/contesthall/minigames"
)

// wordList has a group of anagrams on each line.
//
//go:embed words.txt
var wordList string

func builtInWords() []string { return strings.Fields(wordList) }

const shortestWord, longestWord = 4, 6

// letterSet counts each letter from a to z. Anagrams have equal sets.
type letterSet [26]uint8

// lettersOf is the empty set for anything but 4 to 6 letters from a to z.
func lettersOf(word string) (set letterSet) {
	if len(word) < shortestWord || len(word) > longestWord {
		return letterSet{}
	}
	for _, letter := range []byte(word) {
		if letter < 'a' || letter > 'z' {
			return letterSet{}
		}
		set[letter-'a']++
	}
	return set
}

// randomScramble scrambles a random word. It prefers one of this length, and then letters that have not
// been dealt. It is empty if no word of the list can be scrambled.
func randomScramble(words []string, length int, dealt []letterSet, rand *minigames.Rand) string {
	const preferredDraws = 40
	for range preferredDraws {
		if word := words[rand.Below(len(words))]; len(word) == length && !slices.Contains(dealt, lettersOf(word)) {
			if mixed := scramble(word, words, rand); mixed != "" {
				return mixed
			}
		}
	}
	from := rand.Below(len(words))
	for _, avoid := range [][]letterSet{dealt, nil} {
		for i := range words {
			if word := words[(from+i)%len(words)]; !slices.Contains(avoid, lettersOf(word)) {
				if mixed := scramble(word, words, rand); mixed != "" {
					return mixed
				}
			}
		}
	}
	return ""
}

// scramble orders a word's letters so that they spell nothing listed and nothing rude; it is empty if it finds no way.
func scramble(word string, words []string, rand *minigames.Rand) string {
	const shuffles = 30
	if lettersOf(word) == (letterSet{}) {
		return ""
	}
	letters := []byte(word)
	for range shuffles {
		rand.Shuffle(len(letters), func(i, j int) { letters[i], letters[j] = letters[j], letters[i] })
		if mixed := string(letters); !slices.Contains(words, mixed) && !rude(mixed) {
			return mixed
		}
	}
	return ""
}

// rude is part of the rules: changing it changes the scrambles of stored runs.
func rude(letters string) bool {
	const fragments = "anal anus arse ass bitch cock crap cum cunt damn dick fag fuc fuk homo nazi nig " +
		"penis piss porn rape semen sex shit slut tit turd twat wank whor"
	for fragment := range strings.FieldsSeq(fragments) {
		if strings.Contains(letters, fragment) {
			return true
		}
	}
	return false
}
