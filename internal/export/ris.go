package export

import (
	"bytes"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

type risWriter struct{ bytes.Buffer }

// line keeps a value on one line, so that none can pose as a tag.
func (w *risWriter) line(tag, value string) {
	if value = words.Clean(value); value != "" {
		w.WriteString(tag + "  - " + value + "\r\n")
	}
}

var risTag = lazyregexp.New(`^[A-Z][A-Z0-9] {1,2}-`)

// asWritten keeps the lines of a value that came from RIS.
func (w *risWriter) asWritten(tag, value string) {
	w.WriteString(tag + "  - ")
	for i, line := range strings.Split(words.Printable(value), "\n") {
		if risTag.MatchString(strings.TrimSpace(line)) {
			w.WriteString(" ")
		} else if i > 0 {
			w.WriteString("\r\n      ")
		}
		w.WriteString(line)
	}
	w.WriteString("\r\n")
}

func (w *risWriter) location(l paper.Location) {
	first, last := l.PageRange()
	w.line("VL", l.Volume)
	w.line("IS", l.Issue)
	w.line("SP", first)
	w.line("EP", last)
}

func (w *risWriter) finish(note string, tags, files []string) {
	for _, tag := range tags {
		w.line("KW", tag)
	}
	for paragraph := range strings.SplitSeq(note, "\n\n") {
		w.line("N1", paragraph)
	}
	for _, path := range files {
		w.line("L1", path)
	}
	w.WriteString("ER  - \r\n\r\n")
}

func renderRIS(papers []paper.Paper, o Options) []byte {
	w := &risWriter{}
	line := w.line
	for _, p := range papers {
		if own := entriesOf(p, paper.FromRIS, o); own != nil {
			for _, e := range own {
				e.writeRIS(w)
			}
			continue
		}
		line("TY", risType(p))
		line("ID", p.Key)
		line("TI", tex.ToUnicode(title(p)))
		for _, n := range names.OfRecord(p.Authors) {
			line("AU", risName(n))
		}
		line("PY", year(p))
		line("DA", date(p, "/"))
		if p.Publication != nil {
			line("T2", p.Publication.Venue)
			w.location(p.Publication.Location)
		} else {
			line("T2", "arXiv:"+p.ID.Base)
			line("PB", "arXiv")
		}
		line("AN", "arXiv:"+p.ID.Base)
		line("DO", doi(p))
		line("UR", p.ID.AbsURL())
		line("AB", tex.ToUnicode(p.Abstract))
		w.finish(tex.ToUnicode(remark(p, o))+"\n\n"+p.Note, p.Tags, p.Files)
	}
	return w.Bytes()
}

func risType(p paper.Paper) string {
	switch {
	case p.Publication == nil, p.Publication.Type == paper.InJournal: // RIS has no type for preprints
		return "JOUR"
	case p.Publication.Type == paper.InBook:
		return "CHAP"
	}
	return "CPAPER"
}

func risName(n names.Author) string {
	switch {
	case n.Literal != "":
		return strings.ReplaceAll(n.Literal, ",", " ") // a comma would make it a person
	case n.Given == "":
		return n.Family
	case n.Suffix != "":
		return n.Family + ", " + n.Given + ", " + n.Suffix
	}
	return n.Family + ", " + n.Given
}
