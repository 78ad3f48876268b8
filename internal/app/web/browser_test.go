package web

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/venue/directory"
)

// browser drives one tab of headless Chromium over the DevTools pipe.
type browser struct {
	t        *testing.T
	commands *os.File
	answers  *bufio.Reader
	session  string
	sent     int
	// complaints are what the console showed, such as a blocked or missing resource.
	complaints []string
}

func openBrowser(t *testing.T) *browser {
	if testing.Short() {
		t.Skip("a browser takes too long for -short")
	}
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil || runtime.GOOS == "windows" {
		t.Skip("needs chromium on the PATH of a Unix system")
	}
	// Chromium's children may write here for a moment after it ends, which would fail t.TempDir.
	profile := must(os.MkdirTemp("", "chromium"))
	chromium := exec.Command(path, "--headless", "--disable-gpu", "--disable-quic",
		"--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--disable-dev-shm-usage",
		"--hide-scrollbars", "--remote-debugging-pipe",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--user-data-dir="+profile)
	if os.Geteuid() == 0 {
		chromium.Args = append(chromium.Args, "--no-sandbox")
	}
	pipe := func() (read, write *os.File) {
		read, write, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		return read, write
	}
	in, commands := pipe()
	answers, out := pipe()
	chromium.ExtraFiles = []*os.File{in, out}
	if err := chromium.Start(); err != nil {
		t.Fatal(err)
	}
	in.Close()
	out.Close()
	t.Cleanup(func() {
		commands.Close() // Chromium ends with its pipe.
		defer time.AfterFunc(10*time.Second, func() { _ = chromium.Process.Kill() }).Stop()
		_ = chromium.Wait()
		answers.Close()
		os.RemoveAll(profile)
	})
	_ = answers.SetReadDeadline(time.Now().Add(5 * time.Minute))
	b := &browser{t: t, commands: commands, answers: bufio.NewReader(answers)}
	target := b.call("Target.createTarget", `{"url":"about:blank"}`).Result.TargetID
	b.session = b.call("Target.attachToTarget", `{"targetId":%q,"flatten":true}`, target).Result.SessionID
	b.call("Page.enable", `{}`)
	b.call("Log.enable", `{}`)
	return b
}

type devtoolsMessage struct {
	ID     int
	Method string
	Params struct{ Entry struct{ Text, URL string } }
	Error  json.RawMessage
	Result struct {
		TargetID, SessionID string
		Data                []byte
		Result              struct{ Value string }
		ExceptionDetails    json.RawMessage
	}
}

func (b *browser) await(wanted func(devtoolsMessage) bool) devtoolsMessage {
	b.t.Helper()
	for {
		var m devtoolsMessage
		line, err := b.answers.ReadBytes(0)
		if err == nil {
			err = json.Unmarshal(line[:len(line)-1], &m)
		}
		if err != nil || m.Error != nil || m.Result.ExceptionDetails != nil {
			b.t.Fatalf("chromium: %v %s", err, line)
		}
		if m.Method == "Log.entryAdded" {
			b.complaints = append(b.complaints, m.Params.Entry.Text+" "+m.Params.Entry.URL)
		}
		if wanted(m) {
			return m
		}
	}
}

func (b *browser) send(method, params string) {
	b.sent++
	fmt.Fprintf(b.commands, `{"id":%d,"sessionId":%q,"method":%q,"params":%s}`+"\x00",
		b.sent, b.session, method, params)
}

func (b *browser) call(method, params string, args ...any) devtoolsMessage {
	b.t.Helper()
	b.send(method, fmt.Sprintf(params, args...))
	return b.await(func(m devtoolsMessage) bool { return m.ID == b.sent })
}

// follow runs a script that leaves the page, and waits for the next.
func (b *browser) follow(script string) {
	b.t.Helper()
	b.send("Runtime.evaluate", fmt.Sprintf(`{"expression":%q,"userGesture":true}`, script))
	b.await(func(m devtoolsMessage) bool { return m.Method == "Page.loadEventFired" })
}

func (b *browser) text(script string) string {
	b.t.Helper()
	return b.call("Runtime.evaluate", `{"expression":%q,"awaitPromise":true}`, script).Result.Result.Value
}

// findFaults lists what sticks out of the screen or did not load.
const findFaults = `(async () => {
	const faults = [];
	await Promise.all([...document.images].map(image =>
		image.decode().catch(() => faults.push("broken " + image.src))));
	await document.fonts.ready;
	if (![...document.fonts].some(font => font.status == "loaded")) faults.push("no font");
	for (const element of document.querySelectorAll("body *"))
		if (element.getBoundingClientRect().right > screen.width + 1 && !element.parentElement.closest(".what, .name"))
			faults.push("too wide: " + element.outerHTML.slice(0, 80));
	return faults.join("\n");
})()`

// With CONTESTHALL_SCREENSHOTS set to a folder, this also saves a picture of each page there.
func TestPagesWorkInChromium(t *testing.T) {
	t.Parallel()
	b := openBrowser(t)
	f := newFixture(t, "").withoutTimeLimits()
	pages := f.fillWithSamples()
	// Under a path, as behind a proxy, a link that is not relative breaks.
	server := httptest.NewServer(http.StripPrefix("/hall", f))
	defer server.Close()
	visit := func(path string) { b.follow(fmt.Sprintf("location = %q", server.URL+"/hall"+path)) }
	folder := os.Getenv("CONTESTHALL_SCREENSHOTS")
	widths := []int{320, 1280}
	if folder != "" {
		widths = append(widths, 390)
		pages["missing"], pages["empty"] = "/players/nobody", "/games/sudoku"
	}
	for _, width := range widths {
		resize := func(height string) {
			b.call("Emulation.setDeviceMetricsOverride",
				`{"width":%d,"screenWidth":%[1]d,"height":%s,"screenHeight":%[2]s,"deviceScaleFactor":1,"mobile":%t}`,
				width, height, width < 800)
		}
		for name, path := range pages {
			resize("800")
			visit(path)
			if faults := b.text(findFaults); faults != "" || len(b.complaints) > 0 && name != "missing" {
				t.Errorf("%s at %d px: %s %q", path, width, faults, b.complaints)
			}
			b.complaints = nil
			if folder != "" {
				resize(b.text("String(document.documentElement.scrollHeight)"))
				shot := b.call("Page.captureScreenshot", `{}`).Result.Data
				file := filepath.Join(folder, fmt.Sprintf("%s-%d.png", name, width))
				if err := os.WriteFile(file, shot, 0o644); err != nil {
					t.Error(err)
				}
			}
		}
	}

	visit("/contests")
	for _, step := range []struct{ script, heading string }{
		{`document.querySelector("[rel=next]").click()`, "Contests"},
		{`document.querySelector("main li:last-child a").click()`, "Cool Contest"},
		{`document.querySelector(".prizes .button").click()`, "Rhythm Challenge"},
		{`document.forms[0].elements[0].value = " MOSSY_fox"; document.forms[0].requestSubmit()`, "mossy_fox"},
		{`document.querySelector(".logo").click()`, "Take the stage"},
	} {
		b.follow(step.script)
		if heading := b.text(`document.querySelector("h1").textContent`); heading != step.heading {
			t.Fatalf("after %s the heading is %q, want %q", step.script, heading, step.heading)
		}
	}

	f.now.Store(&directory.VenueStatus{Players: 38})
	// Virtual time brings the page's timer forward.
	for range 1000 {
		b.call("Emulation.setVirtualTimePolicy", `{"policy":"pauseIfNetworkFetchesPending","budget":4000}`)
		b.await(func(m devtoolsMessage) bool { return m.Method == "Emulation.virtualTimeBudgetExpired" })
		if strings.Contains(b.text("document.body.innerText"), "38 online") {
			return
		}
	}
	t.Error("the front page did not refresh itself")
}
