package config

import (
	"strconv"
	"strings"
)

// A Fault is one thing wrong in a file.
type Fault struct {
	File    string `json:"file"`
	Line    int    `json:"line,omitempty"` // from 1; 0 when the fault is about the whole file
	Key     string `json:"key,omitempty"`
	Message string `json:"message"`
}

// String gives file:line: key: message.
func (f Fault) String() string {
	place := f.File
	if f.Line > 0 {
		place += ":" + strconv.Itoa(f.Line)
	}
	if f.Key != "" {
		place += ": " + f.Key
	}
	return place + ": " + f.Message
}

// Faults are in the order of their files and lines.
type Faults []Fault

// Error gives one fault a line.
func (f Faults) Error() string {
	lines := make([]string, len(f))
	for i, fault := range f {
		lines[i] = fault.String()
	}
	return strings.Join(lines, "\n")
}
