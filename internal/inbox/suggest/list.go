package suggest

import (
	"cmp"
	"context"
	"fmt"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
)

// Listed is the most suggestions that a list holds.
const Listed = store.MaxCandidates

// Suggestions is what to look at next in a project.
type Suggestions struct {
	library.SearchResult
	Likely int // as in Ranking
	Yield  Yield
}

// Suggest makes a round for the project, with citations, and waits a while for the encoder.
func (s *Suggester) Suggest(ctx context.Context, limit int) (Suggestions, error) {
	if limit < 1 || limit > Listed {
		return Suggestions{}, fault.Inputf("the limit must be from 1 to %d", Listed)
	}
	in, err := s.Interest(ctx)
	if err != nil {
		return Suggestions{}, err
	}
	if in.IsBlank() {
		return Suggestions{}, fault.Inputf("there is nothing to go by yet: keep a paper with papersift shortlist add ID, or start from a question with papersift project new NAME --question TEXT")
	}
	round, err := s.Fetch(ctx, in, WithCitations)
	if err != nil {
		return Suggestions{}, err
	}
	found, err := s.list(ctx, in, round, library.Paging{Limit: limit})
	if err != nil {
		return found, err
	}
	s.Shown(ctx, store.BaseIDs(paper.Records(found.Papers)))
	found.Yield, err = s.Yield(ctx)
	return found, err
}

// LikeArgs name some papers, to be taken as the kept ones of a project.
type LikeArgs struct {
	IDs           []string
	Question      string
	Limit, Offset int
	// WholeRound makes every request that Suggest does, to Semantic Scholar too. Without it, arXiv is searched once.
	WholeRound bool
	// ForScreen does not wait for the encoder, and leaves it to a screen to settle the result's pool.
	ForScreen bool
}

// Like finds the papers that are most like some examples, whatever their marks.
func (s *Suggester) Like(ctx context.Context, args LikeArgs) (library.SearchResult, error) {
	examples, err := s.library.Examples(ctx, args.IDs)
	if err != nil {
		return library.SearchResult{}, err
	}
	ids := store.BaseIDs(examples)
	in := Interest{Question: words.Clean(args.Question), Kept: examples, decided: setOf(ids), texts: new(texts)}
	if in.IsBlank() {
		return library.SearchResult{}, fault.Inputf("%s: no word in the title or abstract says what it is about; name another paper", words.Some(ids))
	}
	var round Round
	if args.WholeRound {
		round, err = s.fetch(ctx, in.public(), WithCitations)
	} else {
		round, err = s.search(ctx, in.public(), 1)
	}
	if err != nil {
		return library.SearchResult{}, err
	}
	limit := min(max(cmp.Or(args.Limit, s.config.Limit), 1), library.MaxLimit)
	found, err := s.list(ctx, in, round, library.Paging{Offset: args.Offset, Limit: limit, ForScreen: args.ForScreen})
	found.Query = "similar to " + words.Some(ids)
	return found.SearchResult, err
}

// list fails if arXiv did and the library has nothing either.
func (s *Suggester) list(ctx context.Context, in Interest, round Round, paging library.Paging) (Suggestions, error) {
	candidates, err := s.Gather(ctx, in, round, nil)
	if err != nil {
		return Suggestions{}, err
	}
	ranking := candidates.Rank(in)
	best := first(ranking.Papers, Listed)
	if len(best) == 0 && round.Outage != nil {
		return Suggestions{}, round.Outage
	}
	result := library.SearchResult{
		SearchQuery:   round.SearchQuery,
		Strategy:      library.StrategyRanked,
		Source:        round.Source,
		Offset:        paging.Offset,
		Notes:         round.Notes,
		AbstractChars: s.config.AbstractChars,
		ByExample:     true,
		Pool:          ranking.Pool,
		Why:           map[string][]string{},
	}
	for _, r := range best {
		result.Why[r.ID.Base] = r.Why
	}
	err = s.library.SetPage(ctx, &result, papersOf(best), paging)
	result.Total = result.Offset + len(result.Papers)
	return Suggestions{SearchResult: result, Likely: ranking.Likely}, err
}

// Shown records papers as suggested, for the yield. A library that cannot be written only goes without that.
func (s *Suggester) Shown(ctx context.Context, ids []string) { _ = s.store.AddSuggested(ctx, ids) }

// Yield is how many suggestions were kept: of the first few that were decided, and of as many of the last.
type Yield struct {
	Decided   int `json:"decided"`
	Kept      int `json:"kept"`
	Window    int `json:"window"` // 0 until there are enough to compare
	KeptFirst int `json:"kept_of_first"`
	KeptLast  int `json:"kept_of_last"`
}

// Yield counts the project's decisions on suggestions.
func (s *Suggester) Yield(ctx context.Context) (Yield, error) {
	const narrowest, widest = 10, 20
	kept, err := s.store.SuggestionsKept(ctx)
	y := Yield{Decided: len(kept), Kept: countTrue(kept)}
	if len(kept) >= 2*narrowest {
		y.Window = min(len(kept)/2, widest)
		y.KeptFirst = countTrue(kept[:y.Window])
		y.KeptLast = countTrue(kept[len(kept)-y.Window:])
	}
	return y, err
}

// String is "" before the first decision.
func (y Yield) String() string {
	switch {
	case y.Decided == 0:
		return ""
	case y.Window == 0:
		return fmt.Sprintf("kept %d of %d so far", y.Kept, y.Decided)
	}
	return fmt.Sprintf("kept %d of the first %d, %d of the last %[2]d", y.KeptFirst, y.Window, y.KeptLast)
}

func countTrue(all []bool) (count int) {
	for _, is := range all {
		if is {
			count++
		}
	}
	return count
}
