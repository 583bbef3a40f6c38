package cli

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/text/plainjson"
	"github.com/papersift/papersift/internal/text/words"
)

// printer sends results to stdout and remarks to stderr. It never asks the
// terminal a question, since one that does not answer would stall the command.
type printer struct {
	stdout, stderr *os.File
	width          int // of the terminal; 0 in a pipe
	demo           bool

	wrote bool
	err   error // the first failure to write a result
	live  liveArea
}

// The terminal's own palette suits its background, whichever that is.
var (
	plain  = lipgloss.NewStyle()
	strong = lipgloss.NewStyle().Bold(true)
	faint  = lipgloss.NewStyle().Faint(true)
	good   = lipgloss.NewStyle().Foreground(lipgloss.Green)
	warn   = lipgloss.NewStyle().Foreground(lipgloss.Magenta)
	bad    = lipgloss.NewStyle().Foreground(lipgloss.Red).Bold(true)
)

func newPrinter(stdout, stderr *os.File) *printer {
	p := &printer{stdout: stdout, stderr: stderr}
	p.live.logged = map[string]bool{}
	if isTerminal(stdout) {
		p.width, _, _ = term.GetSize(int(stdout.Fd()))
		if p.width < 40 {
			p.width = 80
		}
	}
	return p
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// raw writes a result exactly as it is, except that a terminal is shown control characters, and does not obey them.
func (p *printer) raw(data []byte) {
	if p.width > 0 {
		data = []byte(words.Visible(string(data)))
	}
	p.write(p.stdout, data)
}

func (p *printer) write(w io.Writer, data []byte) {
	p.clearStatus()
	p.wrote = true
	if _, err := w.Write(data); p.err == nil {
		p.err = err
	}
}

// printf writes a line of a result for a person; its styles are dropped in a pipe.
func (p *printer) printf(format string, args ...any) {
	text := fmt.Sprintf(format, args...) + "\n"
	if p.demo && !p.wrote {
		text = warn.Render("# "+config.DemoNotice) + "\n" + text
	}
	profile := colorprofile.NoTTY
	if p.width > 0 {
		profile = colorprofile.Env(os.Environ())
	}
	p.write(&colorprofile.Writer{Forward: p.stdout, Profile: profile}, []byte(text))
}

// row writes a tab-separated line, which is what a pipe gets in place of a table.
func (p *printer) row(fields ...string) { p.printf("%s", strings.Join(fields, "\t")) }

// paragraph writes text under a margin, wrapped to the terminal's width, unless it is empty.
func (p *printer) paragraph(margin int, style lipgloss.Style, text string) {
	if text != "" {
		p.printf("%*s%s", margin, "", p.wrapped(margin, style, text))
	}
}

// json writes an object, which in the demo gains "demo": true.
func (p *printer) json(object any) { p.raw(p.marshal(object)) }

func (p *printer) marshal(object any) []byte {
	data := plainjson.Indented(object)
	if p.demo && !bytes.Contains(data, []byte("\n  \"demo\": ")) {
		data = bytes.Replace(data, []byte("{\n"), []byte("{\n  \"demo\": true,\n"), 1)
	}
	return data
}

// notef writes a remark that is no part of the result.
func (p *printer) notef(format string, args ...any) {
	p.clearStatus()
	p.log(fmt.Sprintf(format, args...))
}

func (p *printer) log(line string) { fmt.Fprintln(p.stderr, words.Printable(line)) }

func (p *printer) notes(notes []string) {
	for _, note := range notes {
		p.notef("note: %s", note)
	}
}

// wrapped breaks text to the terminal's width under a margin; a pipe gets one line.
func (p *printer) wrapped(margin int, style lipgloss.Style, text string) string {
	if p.width == 0 {
		return text
	}
	lines := strings.Split(ansi.Wrap(text, max(min(p.width, 120)-margin-1, 20), ""), "\n")
	for i, line := range lines {
		lines[i] = style.Render(line)
	}
	return strings.Join(lines, "\n"+strings.Repeat(" ", margin))
}

// field writes a labelled value, unless it is empty.
func (p *printer) field(label, value string) {
	const margin = 12
	if value != "" {
		p.printf("%s%s", faint.Render(fmt.Sprintf("%-*s", margin, label)), p.wrapped(margin, plain, value))
	}
}
