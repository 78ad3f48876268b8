package config

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// parseLocale gives a locale as Minecraft spells it.
func parseLocale(name string) (string, bool) {
	locale := strings.ReplaceAll(strings.ToLower(name), "-", "_")
	return locale, regexp.MustCompile(`^[a-z]{2,3}(_[a-z0-9]{2,4})?$`).MatchString(locale)
}

// findMessages parses each messages/LOCALE.yml. Their keys are read later, once the roster is known.
func (l *loader) findMessages() {
	dir := filepath.Join(l.config.Dir, "messages")
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		l.fail(dir, "", "cannot list this folder: "+err.Error())
	}
	l.messageFiles = map[string]*yamlread.Node{}
	for _, entry := range entries {
		name, _, _ := strings.Cut(strings.ToLower(entry.Name()), ".")
		if entry.IsDir() || name == "" || !yamlread.Spells(entry.Name(), name+".yml") {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		locale, ok := parseLocale(name)
		switch _, repeated := l.messageFiles[locale]; {
		case !ok:
			l.ignore(path, "name it after a locale, such as en.yml or pt_br.yml")
		case repeated:
			l.fail(path, "", "another file here is also for "+locale+"; keep one of the two")
		default:
			data, _ := l.readOptional(path)
			l.messageFiles[locale] = yamlread.Parse(path, data, &l.report)
		}
	}
}

func (l *loader) readMessages(rosterAtFault bool) {
	l.config.Messages = map[string]map[string]string{}
	if len(l.messageFiles) == 0 {
		return
	}
	r := l.newMessageReader(rosterAtFault)
	for _, locale := range slices.Sorted(maps.Keys(l.messageFiles)) {
		l.config.Messages[locale] = r.readFile(l.messageFiles[locale])
	}
}

// knownMessages adds the keys of the roster's names to the built-in messages. It is nil if those are not given.
func (l *loader) knownMessages() map[string]string {
	if l.Messages == nil {
		return nil
	}
	known := map[string]string{}
	for _, move := range l.config.Roster.Moves {
		known["move."+move.ID] = ""
	}
	for _, partner := range l.config.Roster.Partners {
		known["partner."+partner.ID] = ""
	}
	maps.Copy(known, l.Messages)
	return known
}

// A messageReader reads the locales' files, one after another.
type messageReader struct {
	builtIn     map[string]string
	keys        []string          // of builtIn, sorted
	spellings   map[string]string // builtIn's keys by their folded form
	placeholder *regexp.Regexp
	// rosterAtFault says that builtIn may lack the admin's own moves and partners.
	rosterAtFault bool

	// These are of the file being read.
	texts   map[string]string
	setAt   map[string]*yamlread.Node
	unknown int
}

func (l *loader) newMessageReader(rosterAtFault bool) *messageReader {
	known := l.knownMessages()
	r := &messageReader{
		builtIn: known, keys: slices.Sorted(maps.Keys(known)), spellings: map[string]string{},
		placeholder: placeholders(), rosterAtFault: rosterAtFault,
	}
	for _, key := range r.keys {
		r.spellings[suggest.Fold(key)] = key
	}
	return r
}

func (r *messageReader) readFile(file *yamlread.Node) map[string]string {
	r.texts, r.setAt, r.unknown = map[string]string{}, map[string]*yamlread.Node{}, 0
	r.readSection(file, "")
	return r.texts
}

func (r *messageReader) readSection(n *yamlread.Node, prefix string) {
	for _, entry := range n.Entries() {
		written := prefix + entry.Key()
		key, known := r.spellings[suggest.Fold(written)]
		if _, exact := r.builtIn[written]; exact { // Two ids in the roster may fold alike.
			key = written
		}
		switch {
		case entry.IsSection() &&
			(!known || slices.ContainsFunc(r.keys, func(k string) bool { return strings.HasPrefix(k, key+".") })):
			r.readSection(entry, written+".")
		case known:
			r.readText(entry, key)
		case suggest.Fold(written) == "version":
			formatVersion(version).read(entry)
		case r.builtIn == nil:
			r.readText(entry, written)
		case r.rosterAtFault && isRosterKey(written):
		case !entry.IsTemplate() && !entry.IsEmpty():
			r.warnUnknown(entry, written)
		}
	}
}

func isRosterKey(written string) bool {
	kind, _, _ := strings.Cut(suggest.Fold(written), ".")
	return kind == "move" || kind == "partner"
}

func (r *messageReader) warnUnknown(n *yamlread.Node, written string) {
	const mostHints = 50 // each one compares with every built-in key
	hint := ""
	if r.unknown++; r.unknown <= mostHints {
		hint = yamlread.DidYouMean(written, r.keys)
	}
	n.Warnf("there is no message with this key%s, so it is never shown", hint)
}

// releasedPlaceholders are still filled in, for admins' own texts, though the built-in one no longer has them.
func releasedPlaceholders(key string) []string {
	return map[string][]string{"contest.how": {"{category}"}, "phase.performance": {"{round}", "{rounds}"}}[key]
}

func (r *messageReader) readText(n *yamlread.Node, key string) {
	if first := r.setAt[key]; first != nil {
		n.Repeats(first)
		return
	}
	r.setAt[key] = n
	words, ok := joinLines(n)
	if !ok {
		return
	}
	known := append(r.placeholder.FindAllString(r.builtIn[key], -1), releasedPlaceholders(key)...)
	known = slices.Compact(slices.Sorted(slices.Values(known)))
	checkStyled(n, words)
	if r.builtIn != nil {
		names := make([]string, len(known))
		for i, name := range known {
			names[i] = strings.Trim(name, "{}")
		}
		checkTextPlaceholders(n, words, names)
	}
	r.texts[key] = r.placeholder.ReplaceAllStringFunc(strings.TrimRight(words, "\n"), func(written string) string {
		switch name, isKnown := suggest.Exact(written, known); {
		case isKnown:
			return name
		case r.builtIn == nil:
		case len(known) == 0:
			n.Warnf("unknown placeholder %s; this message has none", yamlread.Quote(written))
		default:
			n.Warnf("unknown placeholder %s%s; this message has: %s", yamlread.Quote(written),
				yamlread.DidYouMean(written, known), strings.Join(known, ", "))
		}
		return written
	})
}
