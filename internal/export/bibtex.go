package export

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
)

func renderBibTeX(papers []paper.Paper, o Options) []byte {
	keys, referredTo := map[string]bool{}, map[string]bool{}
	own := make([][]ownEntry, len(papers))
	for i, p := range papers {
		own[i] = entriesOf(p, paper.FromBibTeX, o)
		for _, e := range own[i] {
			keys[strings.ToLower(e.Key)], referredTo[strings.ToLower(e.Value("crossref"))] = true, true
		}
	}
	// BibTeX needs an entry to come after those that refer to it.
	var entries, last, preambles, made []string
	for i, p := range papers {
		if own[i] == nil {
			entry := bibEntry(p, o)
			entries, made = append(entries, entry), append(made, entry)
		}
		for _, e := range own[i] {
			if e.Origin != paper.FromBibTeX {
				made = append(made, e.BibTeX())
			}
			if preambles = append(preambles, e.Preamble...); referredTo[strings.ToLower(e.Key)] {
				last = append(last, e.bibTeX(keys))
			} else {
				entries = append(entries, e.bibTeX(keys))
			}
		}
	}
	body := strings.Join(append(entries, last...), "\n")

	var b bytes.Buffer
	if o.Demo {
		b.WriteString("% These are invented demo papers.\n\n")
	}
	for i, preamble := range preambles {
		if slices.Index(preambles, preamble) == i {
			b.WriteString("@preamble{" + preamble + "}\n\n")
		}
	}
	if definitions := tex.Preamble(strings.Join(made, "")); len(definitions) > 0 {
		b.WriteString(BibTeXPreamble(definitions))
	}
	b.WriteString(body)
	return b.Bytes()
}

// BibTeXPreamble is the entry that gives LaTeX some definitions, and a blank line.
func BibTeXPreamble(definitions []string) string {
	return fmt.Sprintf("@preamble{\"%s\"}\n\n", strings.Join(definitions, "\n  "))
}

// maxEntryAuthors keeps a collaboration's entry short enough for a model to copy.
const maxEntryAuthors = 100

// Entry is the BibTeX for someone else to use: it has none of the user's notes and tags.
func Entry(p paper.Paper, o Options) string {
	o.WithNotes = false
	if p.Entry != nil {
		p.Entry = &p.Entry.All()[0] // so that it is written under one key
	}
	if len(p.Authors) <= maxEntryAuthors || p.Entry != nil {
		return string(Render(BibTeX, []paper.Paper{p}, o))
	}
	p.Authors = p.Authors[:maxEntryAuthors]
	listed := BibTeXAuthors(p.Authors)
	return strings.Replace(string(Render(BibTeX, []paper.Paper{p}, o)), listed, listed+" and others", 1)
}

// bibEntry writes a paper that is cited by arXiv's record.
func bibEntry(p paper.Paper, o Options) string {
	e := paper.Entry{Type: "misc", Key: p.Key}
	e.Add("title", BibTeXTitle(title(p)))
	if authors := BibTeXAuthors(p.Authors); authors != "" {
		e.Add("author", authors)
	} else {
		e.Add("key", tex.Escape(p.Key)) // what styles sort by when there is no author
	}
	e.Add("year", year(p))
	if date(p).Month > 0 {
		e.Fields = append(e.Fields, paper.Field{Name: "month", Written: strings.ToLower(p.Submitted().UTC().Format("Jan"))})
	}
	if at := p.Publication; at != nil {
		e.Type = at.Type
		e.Add(paper.VenueField(at.Type), tex.Escape(at.Venue))
		e.Fields = append(e.Fields, at.Location.Fields()...)
	} else {
		e.Add("howpublished", "arXiv:"+p.ID.Base) // the classic styles ignore eprint
	}
	e.Add("eprint", p.ID.Base)
	e.Add("archivePrefix", "arXiv")
	e.Add("primaryClass", tex.Escape(p.PrimaryCategory))
	e.Add("doi", doi(p))
	e.Add("url", p.ID.AbsURL())
	e.Add("note", tex.Portable(remark(p, o)))
	addPrivateFields(&e, p.Note, p.Tags, p.Files)
	return e.BibTeX()
}

// BibTeXTitle is the value of a title field.
func BibTeXTitle(title string) string { return paper.Protect(tex.Portable(title)) }

// BibTeXAuthors is the value of an author field.
func BibTeXAuthors(authors []string) string {
	return paper.BibTeXNames(names.OfRecord(authors), tex.Escape)
}
