package medals

import (
	"strconv"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// Name fills a message's {medal}.
func Name(medal store.Medal) lang.Arg { return lang.Nested("medal", "medal."+medal.String(), "") }

func seconds(ms int) lang.Arg {
	return lang.String("seconds", strconv.FormatFloat(float64(ms)/1000, 'f', -1, 64))
}

// Asks words a medal's mark.
func (s Scale) Asks(l *lang.Language, medal store.Medal) text.Text {
	mark := s.Marks[medal-1]
	words := l.Say("medal.asks", Name(medal), lang.Int("percent", mark.Percent))
	if mark.Points > 0 {
		words = text.Join(words, l.Say("medal.asks-points"+s.ifSong(), lang.Int("points", mark.Points)))
	}
	if mark.MS > 0 {
		words = text.Join(words, l.Say("medal.asks-"+screens.TieBreakName(s.Game), seconds(mark.MS)))
	}
	return words
}

// Distance words the first thing that a result lacks for the medal above the one held. It is nil if there is none.
func (s Scale) Distance(l *lang.Language, held store.Medal, result store.Best) text.Text {
	if int(held) >= len(s.Marks) {
		return nil
	}
	switch short, next := s.Short(held+1, result), Name(held+1); {
	case short.Percent > 0:
		return l.Say("medal.short", next, lang.Int("percent", short.Percent))
	case short.Points > 0:
		return l.Say("medal.short-points"+s.ifSong(), next, lang.Int("points", short.Points))
	case short.MS > 0:
		return l.Say("medal.short-"+screens.TieBreakName(s.Game), next, seconds(short.MS))
	}
	return nil
}

func (s Scale) ifSong() string {
	if s.Game.Charted {
		return "-song"
	}
	return ""
}
