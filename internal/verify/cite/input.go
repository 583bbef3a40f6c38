package cite

import (
	"context"
	"fmt"
	"strings"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/verify/tagger"
)

// Inputs returns what the tagger would be given for each citation in a text, and for each
// block that cites nothing. The tagger is trained on these, so that it meets the same in use.
func Inputs(ctx context.Context, name, text string) (all []tagger.Input, err error) {
	source, err := document.ReadText(ctx, name, text)
	r := newReader(&Document{})
	var passages []*passage
	for i := range source.Blocks {
		passages = append(passages, r.prepare(&source.Blocks[i]))
	}
	for i, p := range passages {
		scopes := scopesAt(passages, i)
		if len(p.ids) == 0 {
			scopes = []*scope{entryScope(passages, i)}
		}
		for _, s := range scopes {
			all = append(all, s.input(s.fields()))
		}
	}
	return all, err
}

var (
	spanStyles = map[document.SpanKind]tagger.Style{document.Emphasis: tagger.Emphasis, document.Strong: tagger.Strong, document.Link: tagger.Link}
	roleStyles = map[document.Role]tagger.Style{document.Title: tagger.OfWork, document.Work: tagger.OfWork, document.Authors: tagger.OfAuthors}
)

// input builds what the tagger reads. A link's title goes on a line after the text.
func (s *scope) input(fields []field) tagger.Input {
	in := tagger.Input{Text: s.text, Kind: fmt.Sprint(s.kind), Own: tagger.Range{Start: s.Start, End: s.End}}
	mark := func(start, end int, style tagger.Style) {
		in.Marks = append(in.Marks, tagger.Mark{Range: tagger.Range{Start: start, End: end}, Style: style})
	}
	mark(0, s.headEnd, tagger.Heading)
	for _, span := range s.spans {
		if style, known := spanStyles[span.Kind]; known {
			mark(span.Start, span.End, style)
		}
	}
	for _, f := range fields {
		if style, known := roleStyles[f.role]; known {
			mark(f.start, f.end, style)
		} else if f.role != document.Other {
			mark(f.start, f.end, tagger.OfRemark)
		}
	}
	if s.link != nil && s.link.Title != "" {
		in.Text += "\n" + s.link.Title
		mark(len(s.text), len(in.Text), tagger.Tooltip)
	}
	return in
}

// field is the text after a label, or a cell under a header.
type field struct {
	textRange
	role document.Role
}

// label opens a field, at the start of a line or after punctuation.
var label = lazyregexp.New(`(?:^|[\n\t|]|[.,;] )[^\pL\n\t]{0,8}(\pL[\pL ()]{1,24}?)"?:`)

func (s *scope) fields() (fields []field) {
	start := 0
	for _, header := range s.header {
		cell, _, more := strings.Cut(s.text[start:], "\t")
		fields = append(fields, field{textRange{start, start + len(cell)}, document.RoleOf(header)})
		if start += len(cell) + 1; !more {
			break
		}
	}
	if len(fields) > 0 || s.kind == document.Entry || !strings.Contains(s.text, ":") || len(s.text) > 4*reach {
		return fields
	}
	for _, at := range label.FindAllStringSubmatchIndex(s.text, maxGroup) {
		role := document.RoleOf(s.text[at[2]:at[3]])
		if role == document.Other || len(strings.Fields(s.text[at[2]:at[3]])) > 3 {
			continue
		}
		if last := len(fields) - 1; last >= 0 {
			fields[last].end = max(min(fields[last].end, at[0]), fields[last].start)
		}
		line, _, _ := strings.Cut(s.text[at[1]:], "\n")
		fields = append(fields, field{textRange{at[1], at[1] + len(line)}, role})
	}
	return fields
}
