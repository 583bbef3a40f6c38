package cli

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// widestID is that of the column. A longer id, as a DOI may be, gets a line of its own.
const widestID = 20

// paperTable writes a table for a terminal, or a tab-separated line for each
// paper in a pipe. detail gives a column, which may be empty; and
// matched, if not nil, one more.
func (p *printer) paperTable(papers []paper.Paper, detail func(index int) string, matched func(paper.Paper) string) {
	idWidth, categoryWidth := len("ID"), len("CATEGORY")
	for _, record := range papers {
		idWidth = max(idWidth, min(len(record.ID.String()), widestID))
		categoryWidth = max(categoryWidth, len(record.PrimaryCategory))
	}
	if p.width > 0 && len(papers) > 0 {
		p.printf("%s", faint.Render(fmt.Sprintf("  %-*s  DATE     %-*s  TITLE", idWidth, "ID", categoryWidth, "CATEGORY")))
	}
	for i, record := range papers {
		title := tex.ToUnicode(record.Title)
		month := paper.Date(record.Paper, "2006-01")
		authors := tex.ToUnicode(paper.Byline(record.Authors, 3))
		last := words.Clean(detail(i))
		var how []string
		if matched != nil {
			how = append(how, matched(record))
		}
		if p.width == 0 {
			fields := []string{record.ID.String(), month, record.PrimaryCategory, string(record.Standing()), string(record.Mark), title, authors, last}
			p.row(append(fields, how...)...)
			continue
		}
		margin := idWidth + categoryWidth + 15
		glyph, id := markGlyph(record.Mark), record.ID.String()
		if len(id) > idWidth {
			p.printf("%s %s", glyph, id)
			glyph, id = " ", ""
		}
		p.printf(
			"%s %-*s  %-7s  %-*s  %s",
			glyph,
			idWidth,
			id,
			month,
			categoryWidth,
			record.PrimaryCategory,
			p.wrapped(margin, strong, title),
		)
		if record.Standing() == arxiv.Withdrawn {
			p.paragraph(margin, bad, paper.StandingLabel(arxiv.Withdrawn))
		}
		p.paragraph(margin, plain, authors)
		p.paragraph(margin, faint, record.Venue())
		if record.BibKey != "" {
			p.paragraph(margin, good, "in your bibliography as "+record.BibKey)
		}
		p.paragraph(margin, good, record.KeptElsewhere())
		p.paragraph(margin, faint, strings.Join(how, ""))
		p.paragraph(4, faint, last)
	}
}

func markGlyph(mark paper.Mark) string {
	switch mark {
	case paper.Kept:
		return good.Render("★")
	case paper.Dismissed:
		return "✗"
	case paper.Proposed:
		return warn.Render("?")
	}
	return " "
}

// record writes all that is known of one paper, with one segment of its abstract.
func (p *printer) record(record paper.Paper, segment library.Segment) {
	p.printf("%s", p.wrapped(0, strong, tex.ToUnicode(record.Title)))
	p.field("Id", record.ID.String())
	p.field("Authors", tex.ToUnicode(strings.Join(record.Authors, ", ")))
	p.field("Categories", strings.Join(record.Categories, " "))
	if !record.ID.IsArxiv() {
		p.field("Year", paper.Date(record.Paper, ""))
	} else if record.Published.IsZero() {
		p.field("Submitted", record.Submitted().Format("2006-01"))
	} else {
		p.field("Submitted", record.Published.UTC().Format(time.DateOnly))
	}
	if record.ID.Version > 1 && !record.Updated.IsZero() {
		p.field("Revised", record.Updated.UTC().Format(time.DateOnly))
	}
	p.field("Standing", paper.StandingLabel(record.Standing()))
	p.field("Comment", tex.ToUnicode(record.Comment))
	p.field("Journal", cmp.Or(tex.ToUnicode(record.JournalRef), record.EntryVenue))
	p.field("DOI", strings.Join(record.DOIs, " "))
	p.field("Link", record.URL())
	p.field("Files", strings.Join(record.Files, "\n"))
	p.field("Mark", string(record.Mark))
	p.field("Kept in", strings.Join(record.KeptIn, ", "))
	p.field("Cited as", record.BibKey)
	p.field("Tags", strings.Join(record.Tags, ", "))
	p.field("Note", record.Note)
	if segment.Total > 1 {
		p.field("Segment", fmt.Sprintf("%d of %d", segment.Number, segment.Total))
	}
	p.printf("\n%s", p.wrapped(0, plain, strings.TrimSpace(tex.ToUnicode(segment.Text))))
}

// markCited gives papers their keys in the user's bibliography. A list is still of use without them.
func (a *app) markCited(service *core.Service, papers []paper.Paper) {
	index, err := service.Bibliography.Index()
	if err != nil {
		a.out.notef("note: The papers in your bibliography are not marked: %v.", err)
	}
	for i, p := range papers {
		papers[i].BibKey = index.Find(p)
	}
}
