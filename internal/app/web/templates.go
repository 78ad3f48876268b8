package web

import (
	"fmt"
	"hash/crc32"
	"html/template"
	"math"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/directory"
)

func (s *Site) parseTemplates() (*template.Template, error) {
	n := s.names
	return template.New("").Funcs(template.FuncMap{
		"game": n.game, "hasGame": n.hasGame, "inArena": content.RanksArena, "icon": n.icon, "hall": n.hall,
		"category": n.category, "categories": n.categories, "dye": n.dye, "motd": n.motd,
		"rank": n.of("rank"), "partner": n.of("partner"), "achievements": store.Achievements, "badge": badge,
		"achievement": func(a store.Achievement) string { return n.of("achievement")(string(a)) },
		"asset":       func(name string) string { return "assets/" + name + "?v=" + s.assets[name].version },
		"number":      func(n int) string { return grouped(int64(n)) },
		"whole":       func(n float64) string { return grouped(int64(math.Round(n))) },
		"percent":     func(score float64) string { return strconv.Itoa(lang.WholePercent(score)) + "%" },
		"known":       func(id uuid.UUID) bool { return id != uuid.Nil && id != store.ErasedID() },
		"grouped":     grouped, "count": count, "share": share, "clock": clock, "ago": ago, "phase": phase,
		"seconds": screens.Seconds, "face": face, "entries": entries, "segment": url.PathEscape,
		"local": s.options.Store.Calendar().In, "zone": messages.ZoneName,
	}).ParseFS(files, "templates/*.html")
}

// grouped has a comma between thousands.
func grouped(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped(int64(n)) + " " + noun
}

// share is the length of a bar, in percent.
func share(part, whole float64) string {
	if part <= 0 || whole <= 0 {
		return "0%"
	}
	return fmt.Sprintf("%.1f%%", min(part/whole, 1)*100)
}

func clock(ms int64) string { return fmt.Sprintf("%d:%02d.%d", ms/60_000, ms/1000%60, ms/100%10) }

func ago(t time.Time) string {
	const day = 24 * time.Hour
	switch age := time.Since(t); {
	case age < time.Minute:
		return "just now"
	case age < time.Hour:
		return fmt.Sprintf("%d min ago", age/time.Minute)
	case age < day:
		return count(int(age/time.Hour), "hour") + " ago"
	case age < 14*day:
		return count(int(age/day), "day") + " ago"
	}
	return t.Format("2 Jan 2006")
}

// phase describes every phase but the minigame, for which the page shows the game's name.
func phase(c directory.ContestStatus) string {
	switch c.Phase {
	case "registration":
		return "Open to join"
	case "introduction", "presentation":
		return "Meeting the partners"
	case "move-selection", "performance":
		return "Round " + strconv.Itoa(c.Round)
	case "game-vote":
		return "Voting for a game"
	case "judging":
		return "Judging"
	}
	return "Results"
}

// badge is the item that stands for an achievement.
func badge(a store.Achievement) string {
	if item, ok := map[store.Achievement]string{
		store.FirstContest: "name_tag", store.FirstRibbon: "pink_tulip", store.MasterRibbon: "nether_star",
		store.FiveCategories: "beacon",
		store.PerfectScore:   "target", store.FirstWin: "iron_ingot",
		store.TenWins: "gold_ingot", store.HundredWins: "diamond",
	}[a]; ok {
		return item
	}
	return "golden_apple"
}

// avatar is a player's picture. Skins would have to come from outside, so the name decides it.
type avatar struct {
	Hue  uint32
	Path string
}

// face is a mirrored pattern of five by five squares.
func face(name string) avatar {
	bits := crc32.ChecksumIEEE([]byte(strings.ToLower(name)))
	var path strings.Builder
	for cell := range 25 {
		x, y := cell%5, cell/5
		if bits>>(y*3+min(x, 4-x))&1 == 1 {
			fmt.Fprintf(&path, "M%d %dh1v1h-1z", x+1, y+1)
		}
	}
	return avatar{Hue: bits >> 16 % 360, Path: path.String()}
}

// entry is a contest in a list, with the line of the player whose list it is, or else the winner's.
type entry struct {
	store.Contest
	Line store.Standing
	Own  bool
}

// entries takes at most one player.
func entries(contests []store.Contest, of ...store.Player) []entry {
	all := make([]entry, len(contests))
	for i, contest := range contests {
		all[i] = entry{Contest: contest, Line: contest.Standings[0]}
		for _, line := range contest.Standings {
			if len(of) > 0 && !line.Bot && line.Player == of[0].ID {
				all[i].Line, all[i].Own = line, true
			}
		}
	}
	return all
}
