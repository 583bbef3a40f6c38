// Package references is the layers that list a paper's references, and the papers that cite it.
package references

import (
	"context"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/fulltext/xref"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
)

// referencesScreen is the layer that lists what a paper cites.
type referencesScreen struct {
	*entryList
	text *fulltext.Text
}

// New returns the list of a text's references, and starts looking them up.
func New(env *kit.Env, text *fulltext.Text) kit.Layer {
	s := &referencesScreen{newEntryList(env, "words of a reference, or a citation"), text}
	s.references = text.References
	s.index = xref.New(text)
	s.byTitle = text.Paper.ID.IsArxiv() // the user's own file may cite what is unpublished
	s.list.Explain = s.explain
	kit.Start(env, &s.task, "looking them up", func(ctx context.Context) (headlines, error) {
		return headlinesOf(ctx, text.References), nil
	}, func(found headlines, _ error) {
		s.headlines = found
		s.lookUp()
	})
	return s
}

// Documents returns a function that reads a text's references for the verifier.
func Documents(text *fulltext.Text) func(context.Context) ([]cite.Document, error) {
	name := "references of " + strings.ReplaceAll(text.Paper.ID.String(), "/", "_")
	return func(ctx context.Context) ([]cite.Document, error) {
		d, err := verify.ReadReferences(ctx, name, text.References)
		return []cite.Document{d}, err
	}
}

// headline is what a row shows of an entry, whose own text may open with more names than fit.
type headline struct{ title, byline string }

type headlines map[fulltext.Reference]headline

// headlinesOf returns the headlines of the entries in which a title can be found.
func headlinesOf(ctx context.Context, references []fulltext.Reference) headlines {
	d, _ := verify.ReadReferences(ctx, "", references) // it fails only when the task is stopped
	all := headlines{}
	for cited := range d.All() {
		title := judge.TitleToFind(*cited)
		if title == "" {
			continue
		}
		year := ""
		if len(cited.Years) > 0 {
			year = strconv.Itoa(cited.Years[len(cited.Years)-1]) // an earlier one may be a page
		}
		all[references[cited.Line-1]] = headline{title, kit.JoinDots(firstCited(cited.Authors), year, cited.Venue)}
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

func (s *referencesScreen) Actions() []action.Action {
	return append(s.entryList.Actions(), action.VerifyReferences)
}

func (s *referencesScreen) Act(a action.Action) {
	if a == action.VerifyReferences {
		s.Send(kit.VerifyReferences{Text: s.text})
	} else {
		s.entryList.Act(a)
	}
}

func (s *referencesScreen) explain(p *paper.Paper) (string, kit.Highlighter) {
	return "Cited as " + s.entries[p.ID.Base].String(), s.list.Highlight
}

func (s *referencesScreen) View(width, height int) kit.Frame {
	counts := words.Count(len(s.references), "reference")
	if s.entries != nil {
		counts = words.Count(len(s.list.All), "paper")
	}
	f := s.frame(width, height, nil, s.Hint(action.VerifyReferences, "verify all"))
	f.Header = s.header(width, "References of", s.text.Paper, counts)
	return f
}
