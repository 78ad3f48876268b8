//go:build linux

package bench

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"runtime"
	"runtime/pprof"
	"time"
)

// runtimeRequest asks the server's process about its Go runtime, over its standard input and output.
type runtimeRequest struct {
	// StartProfile and EndProfile name the profile's file.
	StartProfile, EndProfile string
	// Collect asks for a garbage collection first, so that only the live heap is counted.
	Collect bool
}

// runtimeStats is the answer to a runtimeRequest.
type runtimeStats struct {
	HeapBytes  uint64
	Goroutines int
	Error      string
}

func (c *child) ask(question runtimeRequest) (answer runtimeStats, err error) {
	if err = errors.Join(c.output.SetReadDeadline(time.Now().Add(waitLimit)), c.in.Encode(question)); err == nil {
		err = c.out.Decode(&answer)
	}
	if answer.Error != "" {
		err = errors.New(answer.Error)
	}
	return answer, err
}

func answerRuntimeRequests(in io.Reader, out io.Writer) {
	var profile *os.File
	for questions, answers := json.NewDecoder(in), json.NewEncoder(out); ; {
		var question runtimeRequest
		err := questions.Decode(&question)
		switch {
		case err != nil:
			return
		case question.StartProfile != "":
			if profile, err = os.Create(question.StartProfile); err == nil {
				err = pprof.StartCPUProfile(profile)
			}
		case question.EndProfile != "":
			pprof.StopCPUProfile()
			err = errors.Join(profile.Close(), writeHeapProfile(question.EndProfile+".heap"))
		case question.Collect:
			runtime.GC()
			runtime.GC() // Pools let go only at the second.
		}
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		answer := runtimeStats{HeapBytes: memory.HeapAlloc, Goroutines: runtime.NumGoroutine()}
		if err != nil {
			answer.Error = err.Error()
		}
		if answers.Encode(answer) != nil {
			return
		}
	}
}

func writeHeapProfile(path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	runtime.GC()
	return errors.Join(pprof.WriteHeapProfile(file), file.Close())
}
