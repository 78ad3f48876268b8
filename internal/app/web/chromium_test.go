package web

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"testing"
	"time"
)

// browser drives one tab of headless Chromium over the DevTools pipe.
type browser struct {
	t        *testing.T
	commands *os.File
	pipe     *os.File
	answers  *bufio.Reader
	session  string
	sent     int
	// loads counts the pages that have loaded, and awaited those that the test has waited for.
	loads, awaited int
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
		"--disable-features=SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
		"--disable-extensions", "--kiosk", "--hide-scrollbars", "--remote-debugging-pipe",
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
	return &browser{t: t, commands: commands, pipe: answers, answers: bufio.NewReader(answers)}
}

// newTab makes a tab and drives it from now on. One that is not painted is far quicker, and still lays pages out.
func (b *browser) newTab(painted bool) {
	b.session = ""
	target := b.call("Target.createTarget", `{"url":"about:blank","hidden":%t,"background":%[1]t}`, !painted).
		Result.TargetID
	b.session = b.call("Target.attachToTarget", `{"targetId":%q,"flatten":true}`, target).Result.SessionID
	b.call("Page.enable", `{}`)
	b.call("Log.enable", `{}`)
	b.call("Emulation.setFocusEmulationEnabled", `{"enabled":true}`)
	b.until(`document.readyState == "complete"`) // Or the blank page's load could pass for the next page's.
}

type devtoolsMessage struct {
	ID     int
	Method string
	Params struct {
		Type  string
		Entry struct{ Text, URL string }
	}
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
	_ = b.pipe.SetReadDeadline(time.Now().Add(3 * time.Minute))
	for {
		var m devtoolsMessage
		line, err := b.answers.ReadBytes(0)
		if err == nil {
			err = json.Unmarshal(line[:len(line)-1], &m)
		}
		if err != nil || m.Error != nil || m.Result.ExceptionDetails != nil {
			b.t.Fatalf("chromium: %v %s", err, line)
		}
		switch m.Method {
		case "Log.entryAdded":
			b.complaints = append(b.complaints, m.Params.Entry.Text+" "+m.Params.Entry.URL)
		case "Page.loadEventFired":
			b.loads++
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
	b.awaited = b.loads
	b.send("Runtime.evaluate", fmt.Sprintf(`{"expression":%q,"userGesture":true}`, script))
	b.loaded()
}

// loaded waits for a page that has been asked for.
func (b *browser) loaded() {
	b.t.Helper()
	if b.loads == b.awaited {
		b.await(func(m devtoolsMessage) bool { return m.Method == "Page.loadEventFired" })
	}
	b.awaited = b.loads
}

func (b *browser) text(script string) string {
	b.t.Helper()
	return b.call("Runtime.evaluate", `{"expression":%q,"awaitPromise":true}`, script).Result.Result.Value
}

// until waits for a script's expression to be true.
func (b *browser) until(expression string) {
	b.t.Helper()
	const poll = `(async () => {
		for (const end = Date.now() + 60000; Date.now() < end; await new Promise(go => setTimeout(go, 10)))
			if (%s) return "";
		return "[" + document.body.innerText + "]";
	})()`
	if page := b.text(fmt.Sprintf(poll, expression)); page != "" {
		b.t.Fatalf("never true: %s\n%s", expression, page)
	}
}

// press takes Tab or Enter.
func (b *browser) press(key string) {
	code, typed := 9, ""
	if key == "Enter" {
		code, typed = 13, "\r"
	}
	b.call("Input.dispatchKeyEvent", `{"type":"keyDown","key":%q,"windowsVirtualKeyCode":%d,"text":%q}`,
		key, code, typed)
}

func (b *browser) resize(width int, height string) {
	b.call("Emulation.setDeviceMetricsOverride",
		`{"width":%d,"height":%s,"deviceScaleFactor":1,"mobile":false}`, width, height)
}

func (b *browser) prefer(scheme string) {
	b.call("Emulation.setEmulatedMedia", `{"features":[{"name":"prefers-color-scheme","value":%q}]}`, scheme)
}
