package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/words"
)

// liveArea is the passing lines at the foot of a terminal. Any other output erases them.
type liveArea struct {
	sync.Mutex
	above  []string
	status func() (text string, isCounting bool)
	rows   int         // that are on the screen
	next   *time.Timer // of a redraw, or of lines that are held back from a log
	held   []logLine
	logged map[string]bool // by key
}

type logLine struct {
	key, text string
	isStage   bool // only the latest is worth writing
}

// status shows a passing line on a terminal.
func (p *printer) status(text string) {
	p.showStatus(func() (string, bool) { return text, false })
}

// showStatus calls text again each second while it is counting down.
func (p *printer) showStatus(text func() (string, bool)) {
	p.live.Lock()
	defer p.live.Unlock()
	p.live.status = text
	p.drawLive()
}

// showAboveStatus shows as many of the last lines as fit.
func (p *printer) showAboveStatus(lines []string) {
	p.live.Lock()
	defer p.live.Unlock()
	p.live.above = lines
	p.drawLive()
}

func (p *printer) drawLive() {
	width, height, err := term.GetSize(int(p.stderr.Fd()))
	if err != nil {
		return
	}
	lines := append([]string{}, p.live.above[max(len(p.live.above)-max(height-2, 1), 0):]...)
	if p.live.status != nil {
		text, isCounting := p.live.status()
		lines = append(lines, words.Clean(text))
		if isCounting {
			p.live.after(time.Second, p.drawLive)
		}
	}
	for i, line := range lines {
		lines[i] = ansi.Truncate(line, max(width-1, 20), "…") + ansi.EraseLineRight
	}
	styled := &colorprofile.Writer{Forward: p.stderr, Profile: max(colorprofile.Env(os.Environ()), colorprofile.ASCII)}
	fmt.Fprint(styled, p.live.toTop()+strings.Join(lines, "\n")+ansi.EraseScreenBelow)
	p.live.rows = len(lines)
}

func (l *liveArea) toTop() string {
	if l.rows > 1 {
		return "\r" + ansi.CursorUp(l.rows-1)
	}
	return "\r"
}

// after calls do under the lock, unless it is replaced or the area is cleared first.
func (l *liveArea) after(wait time.Duration, do func()) {
	if l.next != nil {
		l.next.Stop()
	}
	var timer *time.Timer
	timer = time.AfterFunc(wait, func() {
		l.Lock()
		defer l.Unlock()
		if l.next == timer {
			do()
		}
	})
	l.next = timer
}

// logAfter writes lines to a log no sooner than at, and not at all if the result comes first.
// A line replaces one of the same key that is still held back, and is dropped if one has been written.
func (p *printer) logAfter(at time.Time, lines ...logLine) {
	p.live.Lock()
	defer p.live.Unlock()
	for _, line := range lines {
		if !p.live.logged[line.key] {
			p.live.held = slices.DeleteFunc(p.live.held, func(held logLine) bool { return held.key == line.key || held.isStage && line.isStage })
			p.live.held = append(p.live.held, line)
		}
	}
	p.live.after(time.Until(at), func() {
		for _, line := range p.live.held {
			p.live.logged[line.key] = true
			p.log(ansi.Strip(line.text))
		}
		p.live.held = nil
	})
}

func (p *printer) clearStatus() {
	p.live.Lock()
	defer p.live.Unlock()
	if p.live.rows > 0 {
		fmt.Fprint(p.stderr, p.live.toTop()+ansi.EraseScreenBelow)
	}
	p.live.above, p.live.status, p.live.rows, p.live.next, p.live.held = nil, nil, 0, nil, nil
}

// progressLine puts into words what long work reports, from any goroutine.
type progressLine struct {
	*printer
	sync.Mutex
	start, stepped time.Time
	step           progress.Step
	logged         map[string]bool
}

// showProgress keeps a terminal's last line up to date. A log gets a line for each unusual wait, and for each stage of long work.
func (p *printer) showProgress(ctx context.Context) context.Context {
	line := &progressLine{printer: p, start: time.Now(), logged: map[string]bool{}}
	return progress.OnWait(progress.OnStep(ctx, line.reached), line.waiting)
}

func (l *progressLine) reached(step progress.Step) {
	l.Lock()
	defer l.Unlock()
	l.step, l.stepped = step, time.Now()
	if isTerminal(l.stderr) {
		l.show("")
	} else if step.Left > 0 {
		l.logAfter(l.start.Add(progress.Noticeable), logLine{step.Stage, step.String(), true})
	}
}

func (l *progressLine) waiting(wait progress.Wait) {
	const longWait = 10 * time.Second // such as for a paper, and not for a search or a catalog
	l.Lock()
	defer l.Unlock()
	onTerminal := isTerminal(l.stderr)
	switch {
	case wait.For != "" && onTerminal:
		l.show("waiting for " + wait.For)
	case wait.For != "" && !l.logged[wait.For]:
		l.logged[wait.For] = true
		l.log("waiting for " + wait.For)
	case l.step.Left > 0 && onTerminal: // the time left has the usual gaps in it
		l.show("")
	case wait.Expected > longWait && !onTerminal:
		l.log(fmt.Sprintf("waiting %.0f s, as arXiv asks", wait.Expected.Seconds()))
	case wait.Expected > time.Second/4 && onTerminal:
		l.show(fmt.Sprintf("waiting %.0f s, as arXiv asks", max(wait.Expected.Seconds(), 1)))
	}
}

func (l *progressLine) show(wait string) {
	step, since := l.step, l.stepped
	l.showStatus(func() (string, bool) {
		now := step
		now.Left -= time.Since(since)
		return strings.Trim(now.String()+": "+wait, ": ") + "…", now.Left > 0
	})
}
