package console

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
)

// recorder completes the last word from a few names, and echoes each command.
type recorder struct{ lines []string }

func (r *recorder) Command(line string, reply func(string)) {
	r.lines = append(r.lines, line)
	reply("did " + line)
}

func (r *recorder) Complete(line string) (from int, matches []string) {
	from = strings.LastIndex(line, " ") + 1
	for _, word := range []string{"stop", "stats", "hall", "reload", "café", "cafè"} {
		if strings.HasPrefix(word, line[from:]) {
			matches = append(matches, word)
		}
	}
	return from, matches
}

func TestPlainLinesRunAndTheirEndStopsNothing(t *testing.T) { synctest.Test(t, plainLines) }

func plainLines(t *testing.T) {
	var out, log bytes.Buffer
	var commands recorder
	typed := "\ufeffop\tAda\r\n\n  /hall list \n" + strings.Repeat("x", 3*maxLine) + "\nst\x1bats"
	c := Open(strings.NewReader(typed), &out, &log)
	c.Start(&commands)
	synctest.Wait()
	fmt.Fprintln(c.Log(), "logged")
	c.Print("\x1b[2Jone\r\ntwo\u009b\n")
	c.Close()
	c.Print("too late")

	if want := []string{"op Ada", "hall list", "stats"}; !slices.Equal(commands.lines, want) {
		t.Errorf("ran %q, want %q", commands.lines, want)
	}
	want := "did op Ada\ndid hall list\nThat line was ignored: a command must be under 4096 bytes.\n" +
		"did stats\n[2Jone\ntwo\n"
	if out.String() != want || log.String() != "logged\n" {
		t.Errorf("printed %q and logged %q", &out, &log)
	}
	if len(c.Interrupts()) > 0 {
		t.Error("the end of the input asked the server to stop")
	}
}

func TestAStalledReaderHoldsNobodyUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		from, to := io.Pipe()
		c := Open(strings.NewReader(""), io.Discard, to)
		fmt.Fprintln(c.Log(), "first")
		synctest.Wait()
		line := strings.Repeat("x", 1023) + "\n"
		for range maxBacklog/len(line) + 7 {
			fmt.Fprint(c.Log(), line)
		}
		c.Close()
		go func() {
			<-c.log.done
			to.Close()
		}()
		read, _ := io.ReadAll(from)
		want := "first\n" + strings.Repeat(line, maxBacklog/len(line)) +
			"(7 lines were dropped, because nothing was reading this output)\n"
		if string(read) != want {
			t.Errorf("read %d bytes ending %q", len(read), read[max(0, len(read)-80):])
		}
	})
}

func TestCompletion(t *testing.T) {
	for typed, want := range map[string]string{
		"ha": "hall |", "/ha": "/hall |", "hall r": "hall reload |", "s": "st|",
		"st": "st|stop stats", "c": "caf|", "zz": "zz|",
	} {
		extended, choices := complete(&recorder{}, typed)
		if got := extended + "|" + strings.Join(choices, " "); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}
