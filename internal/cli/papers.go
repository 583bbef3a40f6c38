package cli

import (
	"cmp"
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/tex"
	"github.com/papersift/papersift/internal/words"
)

// paperTable writes a table for a terminal, or a tab-separated line for each
// paper in a pipe. detail gives the last column, which may be empty.
func (p *printer) paperTable(papers []paper.Paper, detail func(index int) string) {
	idWidth, categoryWidth := len("ID"), len("CATEGORY")
	for _, record := range papers {
		idWidth, categoryWidth = max(idWidth, len(record.ID.String())), max(categoryWidth, len(record.PrimaryCategory))
	}
	if p.width > 0 && len(papers) > 0 {
		p.printf("%s", faint.Render(fmt.Sprintf("  %-*s  DATE     %-*s  TITLE", idWidth, "ID", categoryWidth, "CATEGORY")))
	}
	for i, record := range papers {
		title, month := tex.ToUnicode(record.Title), record.Submitted().Format("2006-01")
		authors, last := tex.ToUnicode(paper.Byline(record.Authors, 3)), words.Clean(detail(i))
		if p.width == 0 {
			p.printf("%s", strings.Join([]string{
				record.ID.String(), month, record.PrimaryCategory, string(record.Standing()), string(record.Mark), title, authors, last,
			}, "\t"))
			continue
		}
		glyph := map[paper.Mark]string{paper.Kept: good.Render("★"), paper.Dismissed: "✗", paper.Proposed: warn.Render("?")}[record.Mark]
		margin := idWidth + categoryWidth + 15
		p.printf("%s %-*s  %s  %-*s  %s", cmp.Or(glyph, " "), idWidth, record.ID, month, categoryWidth, record.PrimaryCategory, p.wrapped(margin, strong, title))
		under := func(margin int, style lipgloss.Style, text string) {
			if text != "" {
				p.printf("%*s%s", margin, "", p.wrapped(margin, style, text))
			}
		}
		if record.Standing() == arxiv.Withdrawn {
			under(margin, bad, paper.StandingLabel(arxiv.Withdrawn))
		}
		under(margin, lipgloss.Style{}, authors)
		under(4, faint, last)
	}
}

// record writes all that is known of one paper; view holds the segment asked for.
func (p *printer) record(record paper.Paper, view paper.View) {
	p.printf("%s", p.wrapped(0, strong, tex.ToUnicode(record.Title)))
	p.field("Id", view.ID)
	p.field("Authors", tex.ToUnicode(strings.Join(record.Authors, ", ")))
	p.field("Categories", strings.Join(record.Categories, " "))
	submitted, _, _ := strings.Cut(view.Published, "T")
	p.field("Submitted", cmp.Or(submitted, record.Submitted().Format("2006-01")))
	if revised, _, _ := strings.Cut(view.Updated, "T"); record.ID.Version > 1 {
		p.field("Revised", revised)
	}
	p.field("Standing", paper.StandingLabel(view.Standing))
	p.field("Comment", tex.ToUnicode(record.Comment))
	p.field("Journal", tex.ToUnicode(record.JournalRef))
	p.field("DOI", strings.Join(record.DOIs, " "))
	p.field("Link", view.AbsURL)
	p.field("Mark", string(record.Mark))
	p.field("Tags", strings.Join(record.Tags, ", "))
	p.field("Note", record.Note)
	if view.SegmentsTotal > 1 {
		p.field("Segment", fmt.Sprintf("%d of %d", view.Segment, view.SegmentsTotal))
	}
	p.printf("\n%s", p.wrapped(0, lipgloss.Style{}, strings.TrimSpace(tex.ToUnicode(view.Abstract))))
}

// paperList is the JSON of a command whose result is some papers.
type paperList struct {
	Papers []paper.View `json:"papers"`
}
