package ui

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	blocks "github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
)

// referencesScreen is the layer that lists what a paper cites.
type referencesScreen struct {
	*entryList
	text *fulltext.Text
}

func (s *shell) hasReferences(text *fulltext.Text) bool {
	if len(text.References) == 0 {
		s.say("No list of references was found in this text")
	}
	return len(text.References) > 0
}

func (s *shell) listReferences(text *fulltext.Text) tea.Cmd {
	if !s.hasReferences(text) {
		return nil
	}
	r := &referencesScreen{newEntryList(s), text}
	r.references = text.References
	r.list.explain = r.explain
	r.filter = wordFilter{list: r.list, field: newInput("words of a reference, or its [number]")}
	s.push(r)
	return r.lookUp()
}

// verifyReferences leaves the Verify tab as it is, and opens a layer like it.
func (s *shell) verifyReferences(text *fulltext.Text) tea.Cmd {
	if !s.hasReferences(text) {
		return nil
	}
	v := newVerifyScreen(s)
	s.push(v)
	name := "references of " + strings.ReplaceAll(text.Paper.ID.String(), "/", "_")
	return v.load(func(ctx context.Context) ([]cite.Document, error) {
		d, err := citationsIn(ctx, name, text.References...)
		return []cite.Document{d}, err
	})
}

// citationsIn reads each reference as an entry of a bibliography, whose line is its place in the list.
func citationsIn(ctx context.Context, name string, references ...fulltext.Reference) (cite.Document, error) {
	var source blocks.Document
	for i, r := range references {
		r.Label = ""
		source.Blocks = append(source.Blocks, blocks.Block{Kind: blocks.Entry, Place: blocks.Place{Line: i + 1}, Text: r.String()})
	}
	return cite.Of(ctx, name, source)
}

func (s *referencesScreen) tab() (string, int) { return "Full text", 0 }

func (s *referencesScreen) actions() []action {
	return append(s.entryList.actions(), actVerifyReferences)
}

func (s *referencesScreen) act(a action) tea.Cmd {
	if a == actVerifyReferences {
		return s.verifyReferences(s.text)
	}
	return s.entryList.act(a)
}

func (s *referencesScreen) explain(p *paper.Paper) (string, highlighter) {
	return "Cited as " + s.entries[p.ID.Base].String(), s.list.highlight
}

func (s *referencesScreen) view(width, height int) frame {
	counts := words.Count(len(s.references), "reference")
	if s.entries != nil {
		counts = words.Count(len(s.list.all), "paper")
	}
	f := s.frame(width, height, nil, s.keys.hint(actVerifyReferences, "verify all"))
	f.header = s.header(width, "References of", s.text.Paper, counts)
	return f
}
