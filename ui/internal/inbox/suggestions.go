package inbox

import (
	"context"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/inbox/suggest"
	"github.com/papersift/papersift/internal/pace"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
)

// suggesting is the state of fetching candidates, which happens only while the tab is showing.
type suggesting struct {
	round     *suggest.Round // the last one; nil until there is something to suggest from
	fetching  *kit.Task
	opening   *kit.Task // the first round, all of which is put in order
	due       bool
	decisions int // since the last round began
	failure   error
}

// A round is due after so many decisions, and after each keep once fewer likely papers than that are left.
const decisionsInRound = 10

func (s *screen) isSuggested(p *paper.Paper) bool {
	item := s.reasons[p.ID.Base]
	return item != nil && item.Suggested
}

func (s *screen) countDecisions(edited triage.MarksEdited) {
	s.decisions += len(edited.Papers)
	runsLow := s.listing.Likely >= 0 && s.listing.Likely < decisionsInRound || s.list.Count() < decisionsInRound
	hasKeep := slices.ContainsFunc(edited.Papers, func(p paper.Paper) bool { return p.Mark == paper.Kept })
	s.due = s.due || s.decisions >= decisionsInRound || runsLow && hasKeep
}

// recordShown records the suggestion that an action is for, so that a paper decided elsewhere is not counted in the yield.
func (s *screen) recordShown(a action.Action) {
	if p := s.list.Selected(); p != nil && s.isSuggested(p) && !slices.Contains(action.ForPane, a) {
		id := p.ID.Base
		s.Enqueue(func(ctx context.Context) kit.Outcome {
			s.Service.Suggestions.Shown(ctx, []string{id})
			return kit.Outcome{}
		})
	}
}

// remark adds the yield to what the list says beside the position.
func (s *screen) remark(lists func() string) func() string {
	return func() string {
		if yield := s.listing.Yield.String(); yield != "" {
			return " · " + yield + lists()
		}
		return lists()
	}
}

func (s *screen) suggestIfDue() {
	if s.listing.Sources != suggest.Off && s.fetching == nil && (s.due || s.opening == nil) {
		s.Send(kit.IfShown{Screen: s, Do: s.fetchRound})
	}
}

func (s *screen) fetchRound() {
	if s.fetching != nil || s.listing.Sources == suggest.Off {
		return
	}
	s.due, s.decisions = false, 0
	// The library's own candidates are shown meanwhile, unless a first search is all there is to go by.
	if s.round == nil && s.listing.HasKept {
		s.round = &suggest.Round{}
		s.load()
	}
	sources, suggester := s.listing.Sources, s.Service.Suggestions
	kit.Start(s.Env, &s.fetching, "finding suggestions", func(ctx context.Context) (suggest.Round, error) {
		interest, err := suggester.Interest(ctx)
		if err != nil {
			return suggest.Round{}, err
		}
		return suggester.Fetch(pace.InBackground(ctx), interest, sources)
	}, func(round suggest.Round, err error) {
		s.round, s.failure = &round, err
		kit.Stop(&s.loading)
		s.load()
	})
	if s.opening == nil {
		s.opening, s.afresh = s.fetching, !s.moved
	}
}

// missing says what the suggestions lack, or returns "".
func (s *screen) missing() string {
	switch {
	case s.round == nil || s.listing.Sources == suggest.Off:
		return ""
	case s.failure != nil:
		return "No more suggestions could be fetched: " + kit.ErrorText(s.failure) + "."
	}
	return words.Clean(strings.Join(s.round.Notes, " "))
}

// divider stands where the likely papers end.
func (s *screen) divider(index int) string {
	if index != s.listing.Likely || s.filter.narrows() || s.list.ByCitations {
		return ""
	}
	return "less like what you kept"
}

func (s *screen) askSources() {
	offer := func(sources suggest.Sources, label string) kit.Option {
		if sources == s.listing.Sources {
			label += " (now)"
		}
		return kit.Option{Label: label, Choose: func() { s.setSources(sources) }}
	}
	options := []kit.Option{
		offer(suggest.WithCitations, "by words and citations: "+catalog.Scholar+" is sent ids"),
		offer(suggest.Words, "by words alone"),
		offer(suggest.Off, "none"),
	}
	s.Send(s.NewChoice("Suggest papers from this project's question and marks? arXiv is sent key words.", options...))
}

func (s *screen) setSources(sources suggest.Sources) {
	s.Enqueue(func(ctx context.Context) kit.Outcome {
		return kit.Outcome{Err: s.Service.Suggestions.SetSources(ctx, sources), Reply: kit.Reply(func() {
			kit.Stop(&s.fetching)
			contents := *s.listing.Contents
			contents.Sources = sources
			s.listing.Contents, s.due = &contents, true
			s.arrange()
		})}
	})
}
