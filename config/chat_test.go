package config

import (
	"reflect"
	"strings"
	"testing"
	"time"
)

func TestChatLimitsAndWords(t *testing.T) {
	const section = "chat: {blocked-words: [Free Coins, scam*, 1488, no], interval: off, repeat-after: 1m, burst: 2}"
	want := Chat{
		BlockedWords: []string{"Free Coins", "scam*", "1488", "no"}, Burst: 2, RepeatAfter: time.Minute,
		ReportInterval: 2 * time.Minute,
	}
	if got := (folder{"halls.yml": section}).clean(t, Options{}).Chat; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	for keys, fault := range map[string]string{
		"repeat-after: 30": "did you mean 30s", `blocked-words: ['b[a4]d']`: "looks like a pattern",
		`blocked-words: ['*bad*']`: "looks like a pattern", `blocked-words: ['*']`: "would block nothing",
	} {
		_, _, faults := folder{"halls.yml": "chat: {" + keys + "}"}.load(t, Options{})
		if len(faults) != 1 || !strings.Contains(faults[0].Message, fault) {
			t.Errorf("%s: got %v, want %q", keys, faults, fault)
		}
	}
}
