package ui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

func (t *theme) markGlyph(mark paper.Mark) string {
	switch mark {
	case paper.Kept:
		return t.good.Render("★")
	case paper.Dismissed:
		return t.dim.Render("✗")
	case paper.Proposed:
		return t.warn.Render("?")
	}
	return " "
}

// listItem is the shape of every entry in every list.
type listItem struct {
	glyph, title string
	detail       string // styled; under the title
	brief        string // styled; beside the title on a single row
	faded        bool
	highlight    highlighter
}

func (t *theme) item(it listItem, width int, selected, compact bool) []string {
	style := t.plain
	if selected {
		style = t.title
	} else if it.faded {
		style = t.dim
	}
	var spans []span
	if !it.faded {
		spans = it.highlight.spans(it.title, t.match.Bold(selected))
	}
	if compact {
		return []string{it.glyph + " " + spread(paint(it.title, 0, len(it.title), style, spans), it.brief, width-2)}
	}
	rows := indent("  ", append(atMost(wrap(it.title, width-2, style, spans...), 2, width-2), fit(it.detail, width-2)))
	rows[0] = it.glyph + rows[0][1:]
	return rows
}

// paperItem ends each line with what matters least, since the end may be cut.
func (t *theme) paperItem(p *paper.Paper, impact *catalog.Impact, highlight highlighter) listItem {
	author := words.Shorten(tex.ToUnicode(paper.FirstAuthor(p.Authors)), 24)
	venue := words.Shorten(cmp.Or(paper.Venue(p.Paper), shortVenue(impact)), 28)
	briefVenue := venue
	if ansi.StringWidth(venue) > 21 { // a name cut short could lose its "workshop"
		briefVenue = ""
	}
	var own []string
	if p.BibKey != "" {
		own = append(own, "in bib")
	}
	if p.Note != "" {
		own = append(own, "note")
	}
	facts := dotted(author, p.Submitted().Format("Jan 2006"), venue)
	brief := strings.TrimSuffix(author, " et al.") + p.Submitted().Format(" 2006")
	it := listItem{
		glyph:     t.markGlyph(p.Mark),
		title:     tex.ToUnicode(words.Shorten(p.Title, 400)),
		faded:     p.Mark == paper.Dismissed,
		highlight: highlight,
		brief:     t.dim.Render(dotted(briefVenue, brief)),
		detail:    t.dim.Render(dotted(facts, p.PrimaryCategory)),
	}
	if marks := dotted(append(own, paper.HashTags(p.Tags))...); marks != "" {
		it.detail = t.dim.Render(facts+" · ") + t.accent.Render(marks)
	}
	if p.BibKey != "" {
		it.brief = it.brief + t.accent.Render(" in bib")
	}
	t.addCount(&it, impact)
	if p.Standing() == arxiv.Withdrawn {
		it.brief = t.bad.Render("withdrawn?")
		it.detail = it.brief + " " + it.detail
	}
	return it
}

// labelled wraps text under a hanging label; nothing for empty text.
func (t *theme) labelled(label, text string, width int, spans ...span) []string {
	return t.hanging(label, wrap(text, width-labelWidth, t.plain, spans...))
}

const labelWidth = 9

func (t *theme) hanging(label string, lines []string) []string {
	if len(lines) == 0 {
		return nil
	}
	return columns([]string{t.dim.Render(label)}, lines, labelWidth, "")
}

// byline names as many authors as fit one row, and reports whether that is all of them.
func byline(authors []string, width int) (line string, whole bool) {
	for most := min(len(authors), 12); ; most-- {
		line = tex.ToUnicode(paper.Byline(authors, most))
		if most <= 1 || ansi.StringWidth(line) <= width {
			return line, len(authors) <= most+1
		}
	}
}

// paperHead is a record's title, authors and standing.
func (t *theme) paperHead(p *paper.Paper, highlight highlighter, width int) []string {
	title := tex.ToUnicode(p.Title)
	head := wrap(title, width, t.strong, highlight.spans(title, t.match)...)
	if line, _ := byline(p.Authors, width); line != "" {
		head = append(head, fit(line, width))
	}
	date := p.Submitted().Format("Jan 2006")
	if !p.Published.IsZero() {
		date = p.Published.Format("2 Jan 2006")
	}
	standing, style := p.Standing(), t.dim
	if standing == arxiv.Withdrawn {
		style = t.bad.Bold(true)
	}
	record := dotted(p.ID.String(), strings.Join(p.Categories[:min(len(p.Categories), 3)], " "), date)
	facts := t.dim.Render(record + " · ")
	mark := ""
	if p.Mark != paper.Unmarked {
		mark = t.markGlyph(p.Mark) + " " + string(p.Mark)
	}
	appearance := style.Render(paper.Appearance(p.Paper))
	if ansi.StringWidth(facts+appearance+"  "+mark) > width {
		return append(head, spread(t.dim.Render(record), mark, width), fit(appearance, width))
	}
	return append(head, spread(facts+appearance, mark, width))
}

func (t *theme) paperDocument(p *paper.Paper, highlight highlighter, width int) document {
	d := document{head: t.paperHead(p, highlight, width), prose: tex.ToUnicode(p.Abstract)}
	d.draw = func(segment string, _ int) []string {
		return wrap(segment, width, t.plain, highlight.spans(segment, t.match)...)
	}
	if p.Mark == paper.Proposed {
		d.head = append(d.head, t.labelled("Reason", p.Reason, width)...)
	}
	cited := ""
	if p.BibKey != "" {
		cited = "in your bibliography as " + words.Clean(p.BibKey)
	}
	d.head = append(d.head, atMost(wrap(dotted(paper.HashTags(p.Tags), cited), width, t.accent), 2, width)...)
	if p.Note != "" {
		note := t.hanging("Note", t.markdown(p.Note, width-labelWidth))
		filled := slices.DeleteFunc(slices.Clone(note), func(row string) bool { return strings.TrimSpace(ansi.Strip(row)) == "" })
		d.head = append(d.head, atMost(filled, 2, width)...)
		if len(filled) > 2 {
			d.tail = note
		}
	}
	revised, authors := "", ""
	if p.ID.Version > 1 && !p.Updated.IsZero() {
		revised = p.Updated.Format("2 Jan 2006")
	}
	if _, whole := byline(p.Authors, width); !whole {
		authors = tex.ToUnicode(paper.Byline(p.Authors, 60))
	}
	d.tail = slices.Concat(d.tail,
		t.labelled("Comment", tex.ToUnicode(p.Comment), width), t.labelled("Journal", tex.ToUnicode(p.JournalRef), width),
		t.labelled("DOI", strings.Join(p.DOIs, " "), width), t.labelled("Revised", revised, width), t.labelled("Authors", authors, width))
	return d
}
