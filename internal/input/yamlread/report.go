package yamlread

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/contesthall/contesthall/internal/input/suggest"
)

// A Fault is one thing wrong in a file.
type Fault struct {
	File    string
	Line    int    // from 1; 0 when the fault is about the whole file
	Key     string // dotted path; empty when no key is at fault
	Message string
	Warning bool // the file can still be used
}

// maxFaults stops a file that is not YAML at all from filling the screen.
const maxFaults = 200

// A Report gathers the faults of any number of files. The zero value is ready to use.
type Report struct {
	Faults []Fault
	errors int
}

// Add records a fault, once however many aliases lead to its line.
func (r *Report) Add(fault Fault) {
	if !fault.Warning {
		r.errors++
	}
	alike := 0
	for _, known := range r.Faults {
		if known.Warning != fault.Warning {
			continue
		}
		samePlace := known.File == fault.File && known.Line == fault.Line
		if samePlace && known.Message == fault.Message && lastKey(known.Key) == lastKey(fault.Key) {
			return
		}
		alike++
	}
	switch {
	case alike < maxFaults:
		r.Faults = append(r.Faults, fault)
	case alike == maxFaults:
		message := fmt.Sprintf("only the first %d are listed; mend them and check again", maxFaults)
		r.Faults = append(r.Faults, Fault{File: fault.File, Message: message, Warning: fault.Warning})
	}
}

// Errors counts the faults added so far that were not warnings, repeats included.
func (r *Report) Errors() int { return r.errors }

// tooManyErrors tells whether there are many more errors than can be listed.
func (r *Report) tooManyErrors() bool { return r.errors > 5*maxFaults }

func lastKey(key string) string { return key[strings.LastIndexByte(key, '.')+1:] }

// DidYouMean returns ` (did you mean "name"?)`, or nothing when no name is close to word.
func DidYouMean(word string, among []string) string {
	if name, ok := suggest.Nearest(word, among); ok {
		return fmt.Sprintf(" (did you mean %q?)", name)
	}
	return ""
}

// Quote shows a piece of a file in a message: in quotes, escaped, and cut short if long.
func Quote(text string) string { return strconv.Quote(shorten(text)) }

// shorten cuts text to fit one line of a message.
func shorten(text string) string {
	const most = 60
	count := 0
	for at, r := range text {
		if count++; count > most || unicode.IsControl(r) && r != '\t' {
			return text[:at] + "…"
		}
	}
	return text
}
