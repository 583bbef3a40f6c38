package agentmode

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/exit"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/view"
)

const (
	usualReadChars = 8000
	// mostReadChars fits a page even in a script of four bytes a character, as maths has.
	mostReadChars = (maxTextBytes - footerBytes) / 4
	// frameChars is kept for the title, the notes and the lines that say how to go on.
	frameChars = 900
)

func readTool() tool {
	return running(tool{
		name:  "arxiv_read",
		title: "Read a paper's body",
		card:  card{"read", []string{"id"}},
		description: "Read a paper's full text: its outline, one section, or the best passages for a question. " +
			"The first call for a paper may take 30 s.",
		example: `{"id": "1706.03762", "find": "training time"}`,
		input: object(fields{
			"id":        field("string", "", "arxiv_id", "paper_id", "url"),
			"section":   field("string", "Number or title, or references"),
			"find":      field("string", "A question, or words", "query", "question"),
			"limit":     field("integer", "Passages to find; 5"),
			"max_chars": field("integer", "Of a segment; 8000"),
			"segment":   field("integer", "From 1"),
		}, "id"),
	}, read, readText, func(s fulltext.Selection) *view.Reading {
		v := view.OfReading(s)
		if !isOutline(s.Asked) { // some clients give the model this form
			v.Outline, v.References = v.Outline[:0], v.References[:0]
		}
		return v
	})
}

func isOutline(args fulltext.Args) bool { return strings.TrimSpace(args.Section+args.Find) == "" }

func read(trail core.Trail, ctx context.Context, args fulltext.Args) (fulltext.Selection, error) {
	args.MaxChars = min(cmp.Or(args.MaxChars, usualReadChars), mostReadChars)
	if args.MaxChars > 2*frameChars {
		args.MaxChars -= frameChars
	}
	s, err := trail.Service.FullText.Select(ctx, args)
	if err == nil {
		trail.ReadBody(ctx, s.Paper, s.Selected) // a call's trail only holds them, so there are no notes yet
	}
	return s, err
}

func readText(p *page, s fulltext.Selection) exit.Status {
	p.line("%s, from its %s.", s.Paper.ID, strings.ToUpper(s.Source))
	p.notes(s.Notes)
	p.dataFollows()
	p.quote("Title: ", words.Shorten(tex.ToUnicode(s.Paper.Title), 200))
	if isOutline(s.Asked) {
		outlineText(p, s)
		return exit.Done
	}
	section := ""
	for _, passage := range s.Selected {
		if passage.Section != section {
			section = passage.Section
			p.line("")
			p.quote("Section: ", section)
		}
		for line := range strings.Lines(passage.Text) {
			p.quote("", line)
		}
	}
	switch {
	case len(s.Selected) > 0:
	case strings.TrimSpace(s.Asked.Find) == "":
		p.warn("No references were found in its text.")
	default:
		p.warn("No passage has those words. That does not show that the paper is silent: try others, or read a section.")
	}
	if s.Segment < s.Segments {
		p.warn("Segment %d of %d; for the next, repeat with segment %d.", s.Segment, s.Segments, s.Segment+1)
	}
	return exit.Done
}

// outlineText leaves out the deepest levels of an outline that is too long, and then its end.
func outlineText(p *page, s fulltext.Selection) {
	p.line("\nSections, with their lengths in characters:")
	sections := shallowEnough(s.Text, s.Asked.MaxChars)
	room := s.Asked.MaxChars
	shown := 0
	for _, section := range sections {
		room -= utf8.RuneCountInString(outlineLine(s.Text, section))
		if room >= 0 {
			p.WriteString(outlineLine(s.Text, section))
			shown++
		}
	}
	if shown < len(s.Sections) {
		p.line("%d more are not listed.", len(s.Sections)-shown)
	}
	p.line("\nIt has %s. Repeat with section or find to read.", words.Count(len(s.References), "reference"))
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
