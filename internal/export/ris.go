package export

import (
	"bytes"
	"cmp"
	"strconv"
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

// describe writes the fields that a record has before its notes. The entry gives those that d has no place for.
func (w *risWriter) describe(d paper.Details, e paper.Entry) {
	w.line("TY", paper.TypesFor(d.Type).RIS)
	w.line("ID", d.Key)
	w.line("TI", d.Title)
	for _, n := range d.Authors {
		w.line("AU", risName(n))
	}
	for _, n := range d.Editors {
		w.line("A2", risName(n))
	}
	if d.Date.Year > 0 {
		w.line("PY", strconv.Itoa(d.Date.Year))
		w.line("DA", strings.ReplaceAll(d.Date.String(), "-", "/"))
	}
	w.line("T2", d.Venue)
	w.line("VL", d.Volume)
	w.line("IS", d.Issue)
	first, last := d.PageRange()
	w.line("SP", first)
	w.line("EP", last)
	w.line("PB", d.Publisher)
	for _, f := range paper.MoreFields {
		if f.RIS != "" {
			w.line(f.RIS, e.Text(f.BibTeX))
		}
	}
	if d.Arxiv != "" {
		w.line("AN", "arXiv:"+d.Arxiv)
	}
	w.line("DO", d.DOI)
	w.line("UR", d.URL)
	w.line("AB", d.Abstract)
	w.line("N1", e.Text("note"))
}

// original writes the fields of an entry that came from RIS.
func (w *risWriter) original(e paper.Entry) {
	w.line("TY", cmp.Or(e.Original[0].Value, "GEN"))
	w.line("ID", e.Key)
	for _, f := range e.Original[1:] {
		if f.Name != "ID" {
			w.asWritten(f.Name, f.Value)
		}
	}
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
	for _, p := range papers {
		for _, e := range entriesOf(p, paper.FromRIS, o) {
			if e.Origin == paper.FromRIS {
				w.original(e.Entry)
			} else {
				w.describe(e.DetailsWith(e.record), e.Entry)
			}
			w.finish(e.note, e.tags, e.files)
		}
		if p.Entry == nil {
			d := detailsOf(p)
			if p.Publication == nil { // RIS has no type for preprints, so arXiv stands for a journal
				d.Venue = "arXiv:" + d.Arxiv
			}
			w.describe(d, paper.Entry{})
			w.finish(tex.ToUnicode(remark(p, o))+"\n\n"+p.Note, p.Tags, p.Files)
		}
	}
	return w.Bytes()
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
