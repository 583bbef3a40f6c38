package agentmode

import (
	"cmp"
	"context"
	"strings"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/exit"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/view"
)

const (
	usualReadChars = 8000
	// mostReadChars fits a page even in a script of three bytes a character.
	mostReadChars = (maxTextBytes - footerBytes) / 3
	// frameChars is kept for the lines around the passages.
	frameChars = 900
)

func readTool() tool {
	return running(tool{
		name:        "arxiv_read",
		title:       "Read a paper's body",
		card:        card{"read", []string{"id"}},
		description: "Read a paper's full text: its outline, one section, or the best passages for a question. The first call for a paper may take 30 s.",
		example:     `{"id": "1706.03762", "find": "training time"}`,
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
		trail.ReadBody(ctx, s.Paper, s.Selected)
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
	if len(s.Selected) == 0 {
		p.warn("No passage has those words. That does not show that the paper is silent: try others, or read a section.")
	}
	if s.Segment < s.Segments {
		p.warn("Segment %d of %d; for the next, repeat with segment %d.", s.Segment, s.Segments, s.Segment+1)
	}
	return exit.Done
}

// outlineText leaves out the deepest levels of an outline that is too long.
func outlineText(p *page, s fulltext.Selection) {
	const lineChars = 20
	sizes := map[int]int{}
	for _, section := range s.Sections {
		sizes[section.Level] += len(section.Name()) + lineChars
	}
	deepest := 1
	for size := sizes[1] + sizes[2]; size <= s.Asked.MaxChars && deepest < 6; size += sizes[deepest+1] {
		deepest++
	}
	p.line("\nSections, with their lengths in characters:")
	p.items(len(s.Sections), func(i int) {
		if section := s.Sections[i]; section.Level <= deepest {
			p.quote(strings.Repeat("  ", section.Level-1), section.Name()+" ("+words.Number(s.Chars(section))+")")
		}
	})
	p.line("\nIt has %s. Repeat with section or find to read.", words.Count(len(s.References), "reference"))
}
