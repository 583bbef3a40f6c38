package agentmode

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/report/view"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

const (
	usualReadChars = 8000
	mostReadChars  = 11_000
	// frameChars is kept for the title, the notes and the lines that say how to go on.
	frameChars = 900
)

func readTool() tool {
	return withHandler(tool{
		Name:  "arxiv_read",
		Title: "Read a paper's body",
		Card:  card{"read", []string{"id"}},
		Description: "Read a paper's full text: its outline, one section, or the best passages for a question. " +
			"The first call for a paper may take 30 s.",
		example: `{"id": "1706.03762", "find": "training time"}`,
		Input: object(fields{
			"id":        field("string", "", "arxiv_id", "paper_id", "url"),
			"section":   field("string", "Number or title, Table 2, Eq. 3, or references"),
			"find":      field("string", "A question, or words", "query", "question"),
			"limit":     field("integer", "Passages to find; 5"),
			"max_chars": field("integer", "Of a segment; 8000"),
			"segment":   field("integer", "From 1"),
		}, "id"),
	}, read, writeReading)
}

func read(trail core.Trail, ctx context.Context, args fulltext.Args) (fulltext.Selection, error) {
	args.MaxChars = min(cmp.Or(args.MaxChars, usualReadChars), mostReadChars)
	if args.MaxChars > 2*frameChars {
		args.MaxChars -= frameChars
	}
	return trail.Service.FullText.Select(ctx, args)
}

func writeReading(p *page, s fulltext.Selection) *view.Reading {
	source := strings.ToUpper(s.Source)
	if s.RankedBy == rank.ByMeaning {
		source += ", ranked by meaning"
	}
	p.line("%s, from its %s.", s.Paper.ID, source)
	p.notes(new(s.Notes))
	p.dataFollows()
	p.quote("Title: ", words.Shorten(tex.ToUnicode(s.Paper.Title), 200))
	text := *s.Text
	text.Notes = nil
	if strings.TrimSpace(s.Asked.Section+s.Asked.Find) != "" {
		s.Selected = p.passages(s)
		text.Sections, text.References = nil, nil
	} else if listed := p.outline(s); !p.whole {
		text.Sections, text.References = listed, nil
	}
	p.record = func(ctx context.Context, trail check.Trail) { trail.ReadBody(ctx, s.Paper, s.Selected) }
	s.Text = &text
	v := view.OfReading(s)
	for i, entry := range v.Outline {
		v.Outline[i].Title = p.shorten(entry.Title, 200)
	}
	return v
}

func (p *page) passages(s fulltext.Selection) (shown []fulltext.Passage) {
	shown = s.Selected[:p.items(len(s.Selected), func(i int) {
		if section := s.Selected[i].Section; section != "" && (i == 0 || section != s.Selected[i-1].Section) {
			p.line("")
			p.quote("Section: ", section)
		}
		for line := range strings.Lines(s.Selected[i].Text) {
			p.quote("", line)
		}
	})]
	switch {
	case len(shown) < len(s.Selected):
		p.warn("Only %d of this segment's %s fit, and the rest do not count as read. Start again with max_chars %d.",
			len(shown), words.Count(len(s.Selected), "passage"), s.Asked.MaxChars/2)
	case s.Segment < s.Segments:
		p.warn("Segment %d of %d; for the next, repeat with segment %d.", s.Segment, s.Segments, s.Segment+1)
	case len(shown) > 0:
	case strings.TrimSpace(s.Asked.Find) == "":
		p.warn("No references were found in its text.")
	default:
		p.warn("No passage has those words. That does not show that the paper is silent: try others, or read a section.")
	}
	return shown
}

// outline leaves out the deepest levels of an outline that is too long, and then its end.
func (p *page) outline(s fulltext.Selection) (listed []fulltext.Section) {
	p.line("\nSections, with their lengths in characters:")
	room := s.Asked.MaxChars
	for _, section := range shallowEnough(s.Text, s.Asked.MaxChars) {
		room -= utf8.RuneCountInString(outlineLine(s.Text, section))
		if room >= 0 {
			listed = append(listed, section)
		}
	}
	listed = listed[:p.items(len(listed), func(i int) { p.WriteString(outlineLine(s.Text, listed[i])) })]
	if !p.whole {
		if len(listed) < len(s.Sections) {
			p.warn("%d more are not listed.", len(s.Sections)-len(listed))
		}
		p.warn("\nIt has %s. Repeat with section or find to read.", words.Count(len(s.References), "reference"))
	}
	return listed
}

func outlineLine(t *fulltext.Text, s fulltext.Section) string {
	name := words.Shorten(words.Clean(s.Name()), 200)
	return fmt.Sprintf("> %s%s (%s)\n", strings.Repeat("  ", s.Level-1), name, words.Number(t.Chars(s)))
}

func shallowEnough(t *fulltext.Text, maxChars int) []fulltext.Section {
	const deepest = 5
	sections := slices.Clone(t.Sections)
	for level := deepest; level > 1; level-- {
		size := 0
		for _, s := range sections {
			size += utf8.RuneCountInString(outlineLine(t, s))
		}
		if size > maxChars {
			sections = slices.DeleteFunc(sections, func(s fulltext.Section) bool { return s.Level >= level })
		}
	}
	return sections
}
