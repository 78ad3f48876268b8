package web

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/directory"
)

// visit is a browser on three sites. Each is under a path, as behind a proxy, so a link that is not relative breaks.
type visit struct {
	*browser
	url                  string
	busy, empty, changed *fixture
	// pages are the busy site's.
	pages map[string]string
	// down drops every request, as a stopped server does.
	down atomic.Bool
}

func (v *visit) open(path string) {
	v.t.Helper()
	v.awaited = v.loads
	v.send("Page.navigate", fmt.Sprintf(`{"url":%q}`, v.url+path))
	v.loaded()
}

// reads checks that the page has each phrase or, for one that starts with !, that it does not.
func (v *visit) reads(phrases ...string) {
	v.t.Helper()
	page := strings.Join(strings.Fields(v.text("document.body.innerText")), " ")
	for _, phrase := range phrases {
		if phrase, absent := strings.CutPrefix(phrase, "!"); strings.Contains(page, phrase) == absent {
			v.t.Errorf("%s has %q: %t\n%s", v.text("location.href"), phrase, absent, page)
		}
	}
}

func (v *visit) click(selector string) {
	v.t.Helper()
	v.follow(fmt.Sprintf("document.querySelector(%q).click()", selector))
}

// screenshotFolder, unless it is empty, is where pictures of every page are saved.
func screenshotFolder() string { return os.Getenv("CONTESTHALL_SCREENSHOTS") }

func TestInChromium(t *testing.T) {
	t.Parallel()
	v := &visit{browser: openBrowser(t)}
	v.newTab(screenshotFolder() != "")
	v.busy, v.empty = newFixture(t, "server.address: play.example.org\ndaily.pool: [timing]"), newFixture(t, "")
	v.changed = newFixture(t, "server.language: es\ngames: {merge: {vip-only: true, target: 512}, sudoku: false}")
	v.pages = v.busy.withoutTimeLimits().fillAsBusy()
	v.empty.openSeason()
	routes := http.NewServeMux()
	for name, f := range map[string]*fixture{"/busy": v.busy, "/empty": v.empty, "/changed": v.changed} {
		routes.Handle(name+"/", http.StripPrefix(name, f.withoutTimeLimits()))
		routes.Handle(name+"/games/{game}/picture.png", http.StripPrefix(name, v.busy)) // Each is drawn once.
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if v.down.Load() {
			panic(http.ErrAbortHandler)
		}
		routes.ServeHTTP(w, r)
	}))
	defer server.Close()
	v.url = server.URL
	for _, part := range []struct {
		name string
		run  func()
	}{
		{"every page fits", v.everyPageFits}, {"links", v.linksLeadOn}, {"settings", v.settingsShow},
		{"keyboard", v.keyboardIsEnough}, {"voided", v.voidedIsHidden},
		{"replays", v.replaysWait}, {"live", v.livePageRecovers},
	} {
		t.Run(part.name, func(t *testing.T) { v.t = t; part.run() })
	}
}

// findFaults lists what did not load, came from elsewhere, sticks out of the screen or cannot be read aloud.
const findFaults = `(async () => {
	const faults = [], all = selector => [...document.querySelectorAll(selector)];
	const fault = (what, element) => faults.push(what + ": " + element.outerHTML.slice(0, 100));
	all("img[loading]").forEach(image => image.loading = "eager");
	await Promise.all(all("img").map(image => image.decode().catch(() => fault("broken", image))));
	await document.fonts.ready;
	if (![...document.fonts].some(font => font.status == "loaded")) faults.push("no font");
	for (const {name} of performance.getEntriesByType("resource"))
		if (!name.startsWith(document.baseURI)) faults.push("from elsewhere: " + name);
	if (innerWidth != %d) faults.push("the window is " + innerWidth);
	if (all("h1").length != 1) faults.push("not one h1");
	faults.push(...document.documentElement.outerHTML.match(/\bweb\.[a-z-]+|\{[a-z]+\}/g) ?? []);
	for (const element of all("a, button, input"))
		if (!element.textContent.trim() && !element.ariaLabel) fault("no name", element);
	for (const tab of all("nav a")) if (tab.scrollWidth > tab.clientWidth + 1) fault("overflows", tab);
	if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
	for (const element of all("body *"))
		if (element.getBoundingClientRect().right > innerWidth + 1 &&
			!element.parentElement.closest(".what, .name, .figure")) fault("too wide", element);
	return faults.join("\n");
})()`

func (v *visit) everyPageFits() {
	pages := map[string]string{}
	for name, path := range v.pages {
		pages["busy-"+name] = "/busy" + path
	}
	for _, section := range v.empty.sections() {
		for _, place := range section.Pages {
			pages["empty-"+place.ID] = "/empty/" + strings.TrimPrefix(place.Path, "./")
		}
	}
	pages["empty-board"], pages["empty-missing"] = "/empty/games/sudoku", "/empty/players/nobody"
	v.empty.save(0, store.Change{Visit: new(storetest.Player("Newcomer"))})
	pages["empty-player"] = "/empty/players/Newcomer"
	pages["spanish-live"], pages["spanish-guide"] = "/changed/", "/changed/guide"
	pages["spanish-board"] = "/changed/games/merge"
	widths := []int{360, 1280}
	for _, name := range slices.Sorted(maps.Keys(pages)) {
		slices.Reverse(widths) // A page starts at the width at which the last ended.
		v.complaints = nil
		v.open(pages[name])
		for _, width := range widths {
			v.resize(width, "800")
			if faults := v.text(fmt.Sprintf(findFaults, width)); faults != "" {
				v.t.Errorf("%s at %d px: %s", name, width, faults)
			}
			v.photograph(name, width)
		}
		isOwnStatus := func(line string) bool { return strings.HasSuffix(line, v.url+pages[name]) }
		if complaints := slices.DeleteFunc(v.complaints, isOwnStatus); len(complaints) > 0 {
			v.t.Errorf("%s: %q", name, complaints)
		}
	}
	for scheme, want := range map[string]string{"light": "rgb(246, 239, 223)", "dark": "rgb(19, 17, 31)"} {
		if v.prefer(scheme); v.text("getComputedStyle(document.body).backgroundColor") != want {
			v.t.Errorf("the page is not %s", scheme)
		}
	}
}

func (v *visit) photograph(name string, width int) {
	folder := screenshotFolder()
	if folder == "" {
		return
	}
	v.resize(width, v.text("String(document.documentElement.scrollHeight)"))
	for _, scheme := range []string{"light", "dark"} {
		v.prefer(scheme)
		file := filepath.Join(folder, fmt.Sprintf("%s-%d-%s.png", name, width, scheme))
		if err := os.WriteFile(file, v.call("Page.captureScreenshot", `{}`).Result.Data, 0o644); err != nil {
			v.t.Error(err)
		}
	}
}

func (v *visit) linksLeadOn() {
	v.open("/empty/")
	v.reads("Season 1 Ends in ", "Nobody is on", "The stage is free")
	v.open("/busy/")
	v.reads("play.example.org", "Java Edition 1.21 to ", "37 online", "ender_ella", "and 29 more",
		"Today's challenge", "Saturday Final", "tied on 450", "WWWWWWWWWWWWWWWW ender_ella",
		v.busy.names.botName("Bot_Pebble"), "!Bot_")
	v.click(".stage a")
	v.reads("Perform your moves", "20% of a perfect total")
	v.open("/busy" + v.pages["run.contest"])
	v.click(`main a[href^="contests/"]`)
	v.reads("mossy_fox LEFT", "!Bot_")
	if v.text(`location.pathname`) != "/busy"+v.pages["contest"] {
		v.t.Error("a run leads to another contest")
	}
	v.open("/busy/games/")
	v.click(`a[href="games/fishing"]`)
	v.reads("Click at the bite", "Diamond: 100%")
	v.open("/busy/top")
	v.reads("Most wins")
	v.open("/busy/contests?page=9")
	v.reads("does not have that many pages", "!No contests yet")
	v.click("main .button")
	v.click("[rel=next]")
	v.reads("Page 2")
}

func (v *visit) settingsShow() {
	v.changed.saved(v.empty.play("Ann", "merge", bots.Hard, 1))
	v.changed.saved(v.empty.play("Ann", "merge", bots.Hard, 2))
	v.changed.saved(v.changed.play("Bobby", "merge", bots.Hard, 1))
	v.open("/changed/games")
	v.reads("Juegos", "SOLO VIP", "!Sudoku")
	v.click(`a[href="games/merge"]`)
	v.reads("Bobby", "!Ann", "SOLO VIP")
	if language := v.text("document.documentElement.lang"); language != "es" {
		v.t.Errorf("the page is in %s", language)
	}
}

func (v *visit) keyboardIsEnough() {
	tabTo := func(selector string) {
		for range 12 {
			v.press("Tab")
			if v.text("getComputedStyle(document.activeElement).outlineStyle") != "solid" {
				v.t.Errorf("the focus cannot be seen on %s", v.text("document.activeElement.outerHTML"))
			}
			if v.text(fmt.Sprintf("String(document.activeElement.matches(%q))", selector)) == "true" {
				return
			}
		}
		v.t.Fatalf("Tab does not reach %s", selector)
	}
	v.open("/busy/")
	tabTo(".skip")
	v.press("Enter")
	v.until(`document.activeElement.id == "main"`)
	tabTo("button")
	// The page's next refresh puts the button's label back, so the change is noted as it happens.
	v.text(`void new MutationObserver(() => window.copied ||= document.activeElement.textContent == "Copied!")
		.observe(document.activeElement, {characterData: true, subtree: true})`)
	v.press("Enter")
	v.until(`window.copied && getSelection() == "play.example.org"`)
	v.open("/busy/top/wins")
	tabTo("input")
	v.call("Input.insertText", `{"text":" OSSY"}`)
	v.press("Enter")
	v.loaded()
	v.reads("mossy_fox", "!PixelPanda")
	tabTo("main .row")
	v.press("Enter")
	v.loaded()
	v.reads("mossy_fox", "Ribbons")
}

func (v *visit) voidedIsHidden() {
	voided, erased := v.empty.play("Cheat", "timing", bots.Hard, 1), v.empty.play("Gone", "timing", bots.Hard, 2)
	page := v.empty.saved(voided)
	v.empty.saved(erased)
	v.open("/empty/games/timing")
	v.reads("Cheat", "Gone")
	v.empty.save(0, store.Change{Review: &store.Review{Verdict: store.Void, RunID: voided.ID}})
	must(v.empty.store.Erase(v.t.Context(), erased.Player, nil, time.Now()))
	for _, path := range []string{"/games/timing", "/top/points", "/players?search=on", page} {
		v.open("/empty" + path)
		v.reads("!Cheat", "!Gone")
	}
}

// hurry makes the timers of later pages twenty times as fast.
func (v *visit) hurry() {
	const script = `for (const name of ["setTimeout", "setInterval"]) {
		const real = window[name];
		window[name] = (run, ms) => real(run, ms / 20);
	}`
	v.call("Page.addScriptToEvaluateOnNewDocument", `{"source":%q}`, script)
}

func (v *visit) replaysWait() {
	v.hurry()
	run := v.empty.play("Ann", "spot", bots.Hard, 1)
	page, queue := v.empty.saved(run), v.empty.drawings.admitted
	for range cap(queue) { // As when many replays are open at once.
		queue <- struct{}{}
	}
	v.open("/empty" + page)
	v.text(`document.querySelector(".film").loading = "eager"`) // An unpainted tab never comes to a lazy image.
	v.until(`getComputedStyle(document.querySelector(".screen img")).visibility == "hidden"`)
	v.reads("being drawn")
	for range cap(queue) {
		<-queue
	}
	v.until(`[...document.querySelectorAll(".screen img")].every(image =>
		image.naturalWidth && getComputedStyle(image).visibility == "visible")`)

	run.ID, run.Kind = store.NewID(), store.ContestRun
	v.open("/empty" + v.empty.saved(run))
	v.reads("or was called off", "an hour after the run")
}

func (v *visit) livePageRecovers() {
	shows := func(players int) {
		v.t.Helper()
		v.empty.now.Store(&directory.VenueStatus{Players: players})
		v.empty.venue.mu.Lock()
		v.empty.venue.taken = time.Time{}
		v.empty.venue.mu.Unlock()
		v.until(fmt.Sprintf(`document.body?.innerText.includes("%d online")`, players))
	}
	v.newTab(true) // No other keeps a page in memory, to resume after Back.
	v.hurry()
	v.open("/empty/")
	shows(1)
	v.text(`document.querySelector(".stage a").focus()`) // As a real click does, and it is still there after Back.
	v.click(".stage a")
	v.send("Runtime.evaluate", `{"expression":"history.back()"}`)
	back := v.await(func(m devtoolsMessage) bool { return m.Method == "Page.frameNavigated" })
	v.t.Log("going back was a", back.Params.Type)
	shows(2)
	shows(3)
	v.down.Store(true)
	v.until(`document.body.innerText.includes("The connection is lost")`)
	v.down.Store(false)
	shows(4)
	v.until(`!document.body.innerText.includes("The connection is lost")`)
}
