package moderation

import (
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/content/messages"
)

func TestTheFilterSeesThroughTricksAndSparesInnocentWords(t *testing.T) {
	filter := newWordFilter([]string{
		"ass", "hell", "Bum", "god", "idiot", "loser", "moron", "scam*", "free coins", "ano", "дурак", "馬鹿", "badword",
		"nowhere", "spam.example", "donut",
	})
	for _, line := range []string{
		"ass", "you ASS!", "a s s", "a.s.s", "a-ss", "@ss", "a$$", "4ss", "asssss", "ｉｄｉｏｔ", "1d10t", "id!ot!", "ídïot",
		"id\u200biot", "іdіоt", "𝐢𝐝𝐢𝐨𝐭", "ⓘⓓⓘⓞⓣ", "Ioser", "1oser", "НELL", "МORON", "𝐦oron", "mоrоn", "scammers",
		"FREE   coins", "freecoins", "ДУРАК", "お前は馬鹿だ", "bad word", "idiot's", "goood", "visit spam . example", "bum",
		"IDÍOT", "id.iot", "idiooot", "idiot1", "99idiot123",
	} {
		if !filter.blocks(line) {
			t.Errorf("%q got through", line)
		}
	}
	for _, line := range []string{
		"", "class", "assassin", "pass it", "as", "as soon", "hello", "shell", "he'll win", "he’ll win", "burn", "good",
		"oxymoron", "closer", "455", "4-5-5", "free", "coins are free", "año", "AÑO", "piano", "an o", "go do it",
		"do nut", "idiotic", "id iot", "miscamera", "дураки", strings.Repeat("a ", 128),
	} {
		if filter.blocks(line) {
			t.Errorf("%q was blocked", line)
		}
	}
}

func TestTimeLeftIsRoundedUpToTwoUnits(t *testing.T) {
	for span, want := range map[time.Duration]string{
		0: "1s", 90 * time.Second: "1m 30s", time.Hour - time.Millisecond: "1h", 25*time.Hour + time.Minute: "1d 2h",
		7*24*time.Hour - time.Second: "7d",
	} {
		if got := messages.Span(span); got != want {
			t.Errorf("%v is %q, want %q", span, got, want)
		}
	}
}
