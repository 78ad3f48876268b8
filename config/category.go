package config

import (
	"cmp"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// Category is a kind of contest that a hall offers.
type Category struct {
	contest.Category
	// Colour is one of Minecraft's 16 dyes, such as light_blue.
	Colour string
}

const maxCategories = 64

func dyeColours() []string {
	return []string{
		"white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray",
		"light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black",
	}
}

func builtInCategories() []Category {
	colours := map[string]string{"cool": "red", "beauty": "blue", "cute": "pink", "clever": "green", "tough": "yellow"}
	var categories []Category
	for _, category := range contest.Categories() {
		categories = append(categories, Category{category, colours[category.ID]})
	}
	return categories
}

// newCategory returns the built-in category with this id, or else a plain one in a bright colour that the id decides.
func newCategory(id string) Category {
	if category, ok := findCategory(builtInCategories(), id); ok {
		return category
	}
	bright := [...]string{"orange", "magenta", "light_blue", "lime", "cyan", "purple"}
	colour := bright[crc32.ChecksumIEEE([]byte(id))%uint32(len(bright))]
	return Category{contest.Category{ID: id, Name: title(id)}, colour}
}

func findCategory(categories []Category, id string) (Category, bool) {
	matches := func(c Category) bool { return suggest.Fold(c.ID) == suggest.Fold(id) }
	if i := slices.IndexFunc(categories, matches); i >= 0 {
		return categories[i], true
	}
	return Category{}, false
}

func categoryIDs(categories []Category) []string {
	ids := make([]string, len(categories))
	for i, category := range categories {
		ids[i] = category.ID
	}
	return ids
}

// categoryList declares a hall's categories. They depend on its other keys, so finishCategories reads them.
func categoryList(h *Hall) value {
	return value{
		read:    func(*yamlread.Node) {},
		show:    func() any { return categoryIDs(h.Categories) },
		schema:  func() object { return typed("array", "string").with("items", typed("string")).with("minItems", 1) },
		allowed: "list: categories",
	}
}

func (l *loader) customCategories(h *Hall) value {
	idOf := func(c Category) string { return c.ID }
	return named(&h.ownCategories, "CATEGORY", newCategory, idOf, func(c *Category) value {
		colour := declare("colour", choice(&c.Colour, dyeColours()...), "Of its banners. By default, chosen by the id.")
		colour.aliases = []string{"color"}
		return section(
			declare("display-name", displayName(&c.Name), nameHelp),
			declare("related", words(l, &c.Related, maxEntries, categoryID), "Their moves and stats count in part."),
			colour,
		)
	})
}

func categoryID(field *string) value {
	return single(field, "categories", typed("string"), func(n *yamlread.Node) (string, bool) {
		if word, ok := n.Word(); ok {
			return readID(n, word, "-")
		}
		return "", false
	})
}

// finishCategories reads a hall's categories, checks the keys that name one, and gives each a game and a song.
func (l *loader) finishCategories(h *Hall, n *yamlread.Node) {
	builtIn := categoryIDs(builtInCategories())
	known := slices.Concat(builtIn, categoryIDs(h.ownCategories), slices.Sorted(maps.Keys(l.config.Games.Activities)))
	if listed := n.Get("categories"); len(listed.Words()) > 0 {
		known = l.readCategories(h, listed, known)
	} else if listed.IsList() {
		listed.Errorf("a hall needs at least one category, such as: %s", strings.Join(builtIn, ", "))
	} else {
		h.Categories = nil
		for _, id := range slices.Concat(builtIn, categoryIDs(h.ownCategories)) {
			h.offer(id)
		}
	}
	respell(h.Rules.Mapping, n.Get("minigames").Get("category-mapping"), known)
	respell(h.Music.Appeal, n.Get("music").Get("appeal"), known)
	for _, own := range h.ownCategories {
		at := n.Get("custom-categories").Get(own.ID)
		for i, id := range own.Related {
			own.Related[i] = knownCategory(at.Get("related"), id, known)
		}
		if _, offered := findCategory(h.Categories, own.ID); !offered && at != nil {
			at.Warnf("this category is not on offer; add it to the hall's categories")
		}
	}
	for _, category := range h.Categories {
		game, isActivity := l.config.Games.Activities[category.ID]
		if isActivity && h.Rules.Mapping[category.ID] == "" {
			h.Rules.Mapping[category.ID] = game
		}
	}
	// With an empty pool, MappedGame would fall back on a built-in game, which the list may lack.
	withPool := h.Rules
	withPool.Pool = slices.Concat(h.Rules.Pool, defaultRules(l.Games).Pool)
	for _, category := range h.Categories {
		h.Rules.Mapping[category.ID] = withPool.MappedGame(category.Category)
		for _, id := range slices.Concat([]string{category.ID}, category.Related, builtIn) {
			if song, ok := h.Music.Appeal[id]; ok {
				h.Music.Appeal[category.ID] = song
				break
			}
		}
	}
}

// readCategories returns known with the names that the list adds. A new name needs only a game to be a category.
func (l *loader) readCategories(h *Hall, listed *yamlread.Node, known []string) []string {
	h.Categories = nil
	items := listed.Words()
	if len(items) > maxCategories {
		listed.Errorf("this list has %d items; use at most %d", len(items), maxCategories)
		return known
	}
	mapped := slices.Collect(maps.Keys(h.Rules.Mapping))
	for _, item := range items {
		var id string
		if categoryID(&id).read(item); id == "" {
			continue
		}
		if id = spelling(id, known); !slices.Contains(known, id) {
			_, isMapped := suggest.Exact(id, mapped)
			_, isTypo := suggest.Nearest(id, known)
			if !isMapped && (isTypo || h.Rules.Selection == contest.CategoryBased) {
				item.Errorf("%s is not a category%s; use %s or an activity, "+
					"or make it your own under category-mapping or custom-categories",
					yamlread.Quote(id), yamlread.DidYouMean(id, known),
					strings.Join(categoryIDs(builtInCategories()), ", "))
			}
			known = append(known, id)
		}
		if !h.offer(id) {
			item.Warnf("%s is listed twice", id)
		}
	}
	if !slices.ContainsFunc(items, func(item *yamlread.Node) bool { return !item.IsEmpty() }) {
		listed.Errorf("a hall needs at least one category")
	}
	return known
}

// offer adds a category to the hall's menu, unless it is there.
func (h *Hall) offer(id string) bool {
	if _, offered := findCategory(h.Categories, id); offered {
		return false
	}
	category, isOwn := findCategory(h.ownCategories, id)
	if !isOwn {
		category = newCategory(id)
	}
	category.ID = id
	h.Categories = append(h.Categories, category)
	return true
}

// respell checks that the keys of a section are categories, and gives them their known spelling.
func respell[T any](byCategory map[string]T, n *yamlread.Node, known []string) {
	for _, written := range slices.Sorted(maps.Keys(byCategory)) {
		v := byCategory[written]
		delete(byCategory, written)
		byCategory[knownCategory(n.Get(written), written, known)] = v
	}
}

func knownCategory(at *yamlread.Node, id string, known []string) string {
	if id = spelling(id, known); !slices.Contains(known, id) && at != nil {
		at.Errorf("%s is not a category%s; use %s or an activity, or add it to the hall's categories",
			yamlread.Quote(id), yamlread.DidYouMean(id, known), strings.Join(categoryIDs(builtInCategories()), ", "))
	}
	return id
}

// warnOfCategoriesWithoutMoves names each category on offer in which no partner has a move that earns a bonus.
func (l *loader) warnOfCategoriesWithoutMoves(halls *yamlread.Node) {
	if l.report.Errors() > 0 { // the roster or a category may be incomplete
		return
	}
	roster := l.config.Roster
	known := map[string]bool{} // by category: true if a partner has one of its moves, false if none has
	for _, move := range roster.Moves {
		known[move.Category] = known[move.Category] || slices.ContainsFunc(roster.Partners,
			func(s contest.Species) bool { return slices.Contains(s.Moves, move.ID) })
	}
	for _, hall := range l.config.Halls {
		n := halls.Get(hall.ID)
		for _, category := range hall.Categories {
			if known[category.ID] || slices.ContainsFunc(category.Related, func(id string) bool { return known[id] }) {
				continue
			}
			at := cmp.Or(n.Get("custom-categories").Get(category.ID), n.Get("categories"), n)
			switch _, hasMove := known[category.ID]; {
			case at == nil:
			case hasMove:
				at.Warnf("no partner has a move of the category %s, so none earns its bonus; "+
					"in moves.yml, list one in a partner's moves", category.ID)
			default:
				at.Warnf("no move suits the category %s, so none earns its bonus; under custom-categories, write "+
					"%[1]s: {related: [clever]} or another built-in category, or give a partner a move of it in "+
					"moves.yml", category.ID)
			}
		}
	}
}
