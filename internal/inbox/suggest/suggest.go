// Package suggest finds what to look at next, from a question and from the papers that were kept and dismissed.
//
// A round (fetch.go) asks arXiv and Semantic Scholar, and what they give is stored. The candidates
// (candidates.go) are then read from the library alone, and can be ranked again after each decision.
package suggest

import (
	"context"
	"maps"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/inbox/links"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
)

// Suggester is safe for concurrent use.
type Suggester struct {
	config  config.Config
	library *library.Library
	links   *links.Links
	store   *store.Store
}

// New makes no request.
func New(cfg config.Config, l *library.Library, cited *links.Links, s *store.Store) *Suggester {
	return &Suggester{config: cfg, library: l, links: cited, store: s}
}

// Interest is what suggestions go by.
type Interest struct {
	Question        string
	Kept, Dismissed []arxiv.Paper // the latest first

	decided map[string]bool // by id: all that is not to be suggested
	texts   *texts
	// isPublic is set on the result of public, and withheld is the ids of the kept papers that it left out.
	isPublic bool
	withheld []string
}

// Only recent marks are learnt from, since interests move.
const (
	keptLearnt      = 200
	dismissedLearnt = 300
)

// Interest reads the project's question and marks.
func (s *Suggester) Interest(ctx context.Context) (in Interest, err error) {
	project, err := s.store.Project(ctx)
	if err != nil {
		return in, err
	}
	in.Question, in.texts = project.Question, new(texts)
	if in.Kept, err = s.store.LatestMarked(ctx, paper.Kept, keptLearnt); err != nil {
		return in, err
	}
	if in.Dismissed, err = s.store.LatestMarked(ctx, paper.Dismissed, dismissedLearnt); err != nil {
		return in, err
	}
	decided, err := s.store.DecidedIDs(ctx)
	in.decided = setOf(decided)
	return in, err
}

// IsBlank reports that there is nothing to go by.
func (in Interest) IsBlank() bool { return len(in.keywords(in.Question, in.Kept)) == 0 }

// public leaves out the papers with no arXiv id or DOI, which may be unpublished. Whatever is sent
// to a service is chosen by this interest alone, so that such a paper has no effect on it.
func (in Interest) public() Interest {
	isPrivate := func(p arxiv.Paper) bool { return !p.ID.IsArxiv() && p.ID.DOI() == "" }
	for _, p := range in.Kept {
		if isPrivate(p) {
			in.withheld = append(in.withheld, p.ID.Base)
		}
	}
	in.Kept = slices.DeleteFunc(slices.Clone(in.Kept), isPrivate)
	in.Dismissed = slices.DeleteFunc(slices.Clone(in.Dismissed), isPrivate)
	in.decided = maps.Clone(in.decided)
	maps.DeleteFunc(in.decided, func(id string, _ bool) bool { return isPrivate(arxiv.Paper{ID: arxiv.ID{Base: id}}) })
	in.isPublic = true
	return in
}

// keywordCount is how many words stand for an interest in a search for candidates.
const keywordCount = 30

func (in Interest) keywords(question string, papers []arxiv.Paper) []rank.Keyword {
	keywords := rank.Query{Text: question, For: in.texts.of(papers)}.Keywords()
	return first(slices.DeleteFunc(keywords, func(k rank.Keyword) bool { return !words.IsTopical(k.Word) }), keywordCount)
}

// Sources says where a project's Inbox may look for suggestions.
type Sources string

// Semantic Scholar is asked only by the user's choice.
const (
	Off           Sources = "off"
	Words         Sources = "words"
	WithCitations Sources = "citations"
)

// Sources is the user's choice. Until there is one, a project with a question has suggestions by words.
func (s *Suggester) Sources(ctx context.Context) (Sources, error) {
	chosen, err := s.store.SuggestionSources(ctx)
	if chosen != "" || err != nil {
		return Sources(chosen), err
	}
	project, err := s.store.Project(ctx)
	if project.Question == "" {
		return Off, err
	}
	return Words, err
}

// SetSources remembers the choice for the project.
func (s *Suggester) SetSources(ctx context.Context, sources Sources) error {
	return s.store.SetSuggestionSources(ctx, string(sources))
}

func first[T any](all []T, count int) []T { return all[:min(len(all), count)] }

func setOf(ids []string) map[string]bool {
	set := make(map[string]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}
