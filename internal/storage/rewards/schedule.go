package rewards

import (
	"fmt"
	"time"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// ForSchedule returns the Discord announcement of an event that opens at a time. With the command that joins it, the
// event is open; with none, it is yet to come.
func ForSchedule(id, title string, at time.Time, command string) store.Delivery {
	e := event{Type: scheduleEvent, Source: id, Title: title, Opens: at.Unix(), Command: command}
	return Action{Kind: Discord, Target: string(Discord)}.newDelivery(store.Player{}, e)
}

// scheduleAnnouncement has Discord's timestamps, which show each reader their own time and stay true if it is late.
func (e event) scheduleAnnouncement(language *lang.Language) string {
	title := lang.String("event", escapeMarkdown(e.Title))
	relative := lang.String("relative", fmt.Sprintf("<t:%d:R>", e.Opens))
	if e.Command != "" {
		return cut(language.Say("discord.event-open", title, relative, lang.String("command", e.Command)).String())
	}
	full := lang.String("time", fmt.Sprintf("<t:%d:F>", e.Opens))
	return cut(language.Say("discord.event-coming", title, relative, full).String())
}
