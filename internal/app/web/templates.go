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
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func (s *Site) parseTemplates() (*template.Template, error) {
	n, local := s.names, s.options.Store.Calendar().In
	return template.New("").Funcs(template.FuncMap{
		"game": n.game, "hasGame": n.hasGame, "inArena": content.RanksArena, "icon": n.icon, "hall": n.hall,
		"category": n.category, "categories": n.categories, "dye": n.dye, "site": n.site, "tagline": n.tagline,
		"rank": n.of("rank"), "partner": n.of("partner"), "achievements": store.Achievements, "badge": badge,
		"achievement": func(a store.Achievement) string { return n.of("achievement")(string(a)) },
		"asset":       func(name string) string { return "assets/" + name + "?v=" + s.assets[name].version },
		"number":      func(number int) string { return n.grouped(int64(number)) },
		"whole":       func(number float64) string { return n.grouped(int64(math.Round(number))) },
		"percent":     percent,
		"known":       func(id uuid.UUID) bool { return id != uuid.Nil && id != store.ErasedID() },
		"date":        func(t time.Time) string { return n.date("web.date", local(t)) },
		"dateTime":    func(t time.Time) string { return n.date("web.date-time", local(t)) },
		"ago":         func(t time.Time) string { return n.ago(local(t)) },
		"t":           n.t, "hint": n.hint, "count": n.count, "grouped": n.grouped, "locale": n.locale,
		"offersGame": n.offersGame, "share": share, "clock": clock, "left": left,
		"seconds": screens.Seconds, "face": face, "segment": url.PathEscape, "periods": s.periods,
	}).Funcs(n.resultFuncs()).ParseFS(files, "templates/*.html")
}

// share is the length of a bar, in percent.
func share(part, whole float64) string {
	if part <= 0 || whole <= 0 {
		return "0%"
	}
	return fmt.Sprintf("%.1f%%", min(part/whole, 1)*100)
}

func percent(score float64) string { return strconv.Itoa(lang.WholePercent(score)) + "%" }

func clock(ms int64) string { return fmt.Sprintf("%d:%02d.%d", ms/60_000, ms/1000%60, ms/100%10) }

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
