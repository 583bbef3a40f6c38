package export

import (
	"bytes"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

func renderRIS(papers []paper.Paper, o Options) []byte {
	var b bytes.Buffer
	// A value stays on one line, so that none can pose as a tag.
	line := func(tag, value string) {
		value = words.Clean(value)
		if value != "" {
			b.WriteString(tag + "  - " + value + "\r\n")
		}
	}
	for _, p := range papers {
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
			first, last := p.Publication.PageRange()
			line("VL", p.Publication.Volume)
			line("IS", p.Publication.Issue)
			line("SP", first)
			line("EP", last)
		} else {
			line("T2", "arXiv:"+p.ID.Base)
			line("PB", "arXiv")
		}
		line("AN", "arXiv:"+p.ID.Base)
		line("DO", doi(p))
		line("UR", p.ID.AbsURL())
		line("AB", tex.ToUnicode(p.Abstract))
		for _, tag := range p.Tags {
			line("KW", tag)
		}
		line("N1", tex.ToUnicode(remark(p, o)))
		for paragraph := range strings.SplitSeq(p.Note, "\n\n") {
			line("N1", paragraph)
		}
		b.WriteString("ER  - \r\n\r\n")
	}
	return b.Bytes()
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
	case n.Suffix != "":
		return n.Family + ", " + n.Given + ", " + n.Suffix
	}
	return n.Family + ", " + n.Given
}
