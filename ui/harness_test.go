package ui

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/ui/internal/kit"
)

const patience = 3 * time.Minute // under the race detector, compiling the PDF reader can take a minute

// harness runs the real model as Bubble Tea would: commands on their own
// goroutines, Update and then View on the test's. Every frame must fit the terminal.
type harness struct {
	tb            testing.TB
	service       *core.Service
	model         *model // only the harness looks inside
	watch         func() // sends the bibliography if it has changed
	width, height int
	desktop       desktop
	messages      chan tea.Msg
	ctx           context.Context
	pending       int    // commands that have not returned
	styled        string // the last frame
	quit          bool
}

// desktop records what would have reached the browser and the clipboard.
type desktop struct {
	sync.Mutex
	opened, copied []string
	browserErr     error
}

func (d *desktop) open(url string) error {
	d.Lock()
	defer d.Unlock()
	d.opened = append(d.opened, url)
	return d.browserErr
}

func (d *desktop) copy(text string) error {
	d.Lock()
	defer d.Unlock()
	d.copied = append(d.copied, text)
	return nil
}

// returned is a command's message, on its way back to the loop.
type returned struct{ msg tea.Msg }

// launch starts the interface at 80×24, and waits until it has nothing left to do.
func launch(tb testing.TB, service *core.Service, o Options) *harness {
	tb.Helper()
	return launchAtOnce(tb, service, o).idle()
}

// launchAtOnce is launch without the wait.
func launchAtOnce(tb testing.TB, service *core.Service, o Options) *harness {
	tb.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	h := &harness{tb: tb, service: service, messages: make(chan tea.Msg), ctx: ctx}
	o.OpenURL, o.Copy = h.desktop.open, h.desktop.copy
	var err error
	h.model, err = newModel(ctx, service, o, h.post)
	if err != nil {
		cancel()
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		cancel()
		h.close()
	})
	h.watch = h.model.bibliographyWatcher(h.deliver)
	h.run(h.model.Init())
	h.watch()
	h.deliver(tea.WindowSizeMsg{Width: 80, Height: 24})
	return h
}

// close does what Run does when the program ends.
func (h *harness) close() {
	if err := h.model.close(); err != nil {
		h.tb.Error(err)
	}
}

// pulse does what Run does four times a second.
func (h *harness) pulse() {
	h.watch()
	h.deliver(kit.Pulse{})
}

func (h *harness) post(msg tea.Msg) {
	select {
	case h.messages <- msg:
	case <-h.ctx.Done():
	}
}

func (h *harness) run(cmd tea.Cmd) {
	if cmd != nil {
		h.pending++
		go func() { h.post(returned{cmd()}) }()
	}
}

func (h *harness) deliver(msg tea.Msg) {
	h.tb.Helper()
	switch msg := msg.(type) {
	case nil:
	case returned:
		h.pending--
		h.deliver(msg.msg)
	case tea.BatchMsg:
		for _, cmd := range msg {
			h.run(cmd)
		}
	case tea.QuitMsg:
		h.quit = true
	default:
		if size, ok := msg.(tea.WindowSizeMsg); ok {
			h.width, h.height = size.Width, size.Height
		}
		_, cmd := h.model.Update(msg)
		h.run(cmd)
		h.draw()
	}
}

func (h *harness) draw() {
	h.tb.Helper()
	h.styled = h.model.View().Content
	width, height := h.width, h.height
	rows := strings.Split(h.styled, "\n")
	if width > 0 && height > 0 && len(rows) != height {
		h.tb.Fatalf("%d rows at %d×%d:\n%s", len(rows), width, height, h.frame())
	}
	if i := slices.IndexFunc(rows, func(row string) bool { return ansi.StringWidth(row) > width }); i >= 0 {
		h.tb.Fatalf("row %d is too wide at %d×%d:\n%s", i, width, height, h.frame())
	}
}

// until lets time pass, as pulses, until done holds.
func (h *harness) until(what string, done func() bool) *harness {
	h.tb.Helper()
	return h.deliverUntil(what, done, func() {
		if h.saved() {
			h.pulse()
		}
	})
}

// deliverUntil delivers messages until done holds, and calls quiet while there are none.
func (h *harness) deliverUntil(what string, done func() bool, quiet func()) *harness {
	h.tb.Helper()
	deadline := time.After(patience)
	for !done() {
		select {
		case msg := <-h.messages:
			h.deliver(msg)
		case <-time.After(time.Millisecond): // done may turn true with no message
			quiet()
		case <-deadline:
			h.tb.Fatalf("gave up waiting for %s:\n%s", what, h.frame())
		}
	}
	return h
}

func (h *harness) saved() bool {
	q := h.model.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.waiting) == 0
}

// send delivers a message, and waits for the library but not for the network.
func (h *harness) send(msg tea.Msg) *harness {
	h.tb.Helper()
	h.deliver(msg)
	return h.deliverUntil("the library", h.saved, func() {})
}

// idle waits for the network as well.
func (h *harness) idle() *harness {
	h.tb.Helper()
	return h.deliverUntil("all work to end", func() bool { return h.pending == 0 && h.saved() }, func() {})
}

// frame is the screen as plain text.
func (h *harness) frame() string {
	rows := strings.Split(ansi.Strip(h.styled), "\n")
	for i, row := range rows {
		rows[i] = strings.TrimRight(row, " ")
	}
	return strings.Join(rows, "\n") + "\n"
}

func (h *harness) waitFor(text string) *harness {
	h.tb.Helper()
	return h.until("“"+text+"”", func() bool { return strings.Contains(h.frame(), text) })
}

func (h *harness) shows(texts ...string) *harness {
	h.tb.Helper()
	for _, text := range texts {
		if !strings.Contains(h.frame(), text) {
			h.tb.Fatalf("the screen lacks %q:\n%s", text, h.frame())
		}
	}
	return h
}

func (h *harness) lacks(texts ...string) *harness {
	h.tb.Helper()
	for _, text := range texts {
		if strings.Contains(h.frame(), text) {
			h.tb.Fatalf("the screen shows %q:\n%s", text, h.frame())
		}
	}
	return h
}

// showsInOrder checks where each text first occurs.
func (h *harness) showsInOrder(texts ...string) *harness {
	h.tb.Helper()
	frame := h.shows(texts...).frame()
	if !slices.IsSortedFunc(texts, func(a, b string) int { return strings.Index(frame, a) - strings.Index(frame, b) }) {
		h.tb.Fatalf("not in the order %q:\n%s", texts, frame)
	}
	return h
}

// selects checks the first row that has the cursor.
func (h *harness) selects(text string) *harness {
	h.tb.Helper()
	_, rest, _ := strings.Cut(h.frame(), "▌")
	row, _, _ := strings.Cut(rest, "\n")
	row, _, _ = strings.Cut(row, "│")
	if !strings.Contains(row, text) {
		h.tb.Fatalf("the cursor is not on %q:\n%s", text, h.frame())
	}
	return h
}
