package ui

import (
	"context"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	blocks "github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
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
	return start(s, &r.task, "looking them up", func(ctx context.Context) (headlines, error) {
		return headlinesOf(ctx, text.References), nil
	})
}

func (s *referencesScreen) receive(msg tea.Msg) tea.Cmd {
	r, ok := msg.(reply[headlines])
	if !ok || !r.settles(&s.task) {
		return s.entryList.receive(msg)
	}
	s.headlines = r.value
	return s.lookUp()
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

// headline is what a row shows of an entry, whose own text may open with more names than fit.
type headline struct{ title, byline string }

type headlines map[fulltext.Reference]headline

// headlinesOf leaves out an entry in which no title stands out.
func headlinesOf(ctx context.Context, references []fulltext.Reference) headlines {
	d, _ := citationsIn(ctx, "", references...) // it fails only when the task is stopped
	all := headlines{}
	for _, cited := range slices.Concat(d.References, d.WithoutID) {
		title := judge.TitleToFind(cited)
		if title == "" {
			continue
		}
		year := ""
		if len(cited.Years) > 0 {
			year = strconv.Itoa(cited.Years[len(cited.Years)-1]) // an earlier one may be a page
		}
		all[references[cited.Line-1]] = headline{title, dotted(firstCited(cited.Authors), year, cited.Venue)}
	}
	return all
}

func firstCited(authors names.List) string {
	switch {
	case len(authors.Names) == 0:
		return ""
	case len(authors.Names) == 1 && !authors.EtAl:
		return authors.Names[0].Text
	}
	return authors.Names[0].Text + " et al."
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
