package rewards

import (
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/storage/store"
)

func TestAScheduleIsAnnouncedInEachReadersTime(t *testing.T) {
	for command, want := range map[string]string{
		"":           `**\@everyone \*Cup** opens <t:1800000000:R>, on <t:1800000000:F>.`,
		"/cup quick": "**\\@everyone \\*Cup** opened <t:1800000000:R>. To join, type `/cup quick` in the game.",
	} {
		queued := store.Queued{Delivery: ForSchedule("show", "@everyone *Cup", time.Unix(1800000000, 0), command)}
		b, err := decode(queued)
		got := b.announcement(speaking("en"))
		if err != nil || got != want || Describe(queued) != "announcement of show" {
			t.Errorf("got %s (%v), described as %s", got, err, Describe(queued))
		}
	}
}
