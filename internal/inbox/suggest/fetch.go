package suggest

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/text/words"
)

// A round makes these searches at most, and one more request for the records of cited works.
const (
	searchesInRound = 3
	citedInRound    = 100
)

// Round is what one round of requests brought, and what it lacks.
type Round struct {
	Source      library.Source
	SearchQuery string   // the first that was sent
	Notes       []string // whole sentences
	Outage      error    // of arXiv

	papers []arxiv.Paper // for a library that could not store them
}

// Fetch makes at most four requests to arXiv and, with citations, two to Semantic Scholar.
// An outage of either is no error. With the same marks, a second round finds all in the cache.
func (s *Suggester) Fetch(ctx context.Context, in Interest, sources Sources) (_ Round, err error) {
	in = in.public()
	// An unpublished paper may have pushed another out of those that are learnt from.
	if in.Kept, err = s.store.LatestPublic(ctx, paper.Kept, keptLearnt); err != nil {
		return Round{}, err
	}
	if in.Dismissed, err = s.store.LatestPublic(ctx, paper.Dismissed, dismissedLearnt); err != nil {
		return Round{}, err
	}
	return s.fetch(ctx, in, sources)
}

// fetch takes a public interest, as do search and fetchCited.
func (s *Suggester) fetch(ctx context.Context, in Interest, sources Sources) (Round, error) {
	round, err := s.search(ctx, in, searchesInRound)
	if err != nil || s.config.Offline {
		return round, err
	}
	withCitations := sources == WithCitations && len(in.Kept) > 0 && round.noteScholar(s.links.Ask(ctx, in.Kept))
	if err := s.fetchCited(ctx, in, &round); err != nil || !withCitations {
		return round, cmp.Or(err, ctx.Err())
	}
	candidates, err := s.Gather(ctx, in, round, nil)
	if err != nil {
		return round, err
	}
	// The best candidates' own references show which of them cite the kept papers.
	round.noteScholar(s.links.Ask(ctx, papersOf(first(candidates.Rank(in).Papers, citersSought))))
	return round, ctx.Err()
}

const citersSought = 80

// noteScholar reports whether the service answered.
func (r *Round) noteScholar(err error) bool {
	if err != nil {
		r.Notes = append(r.Notes, fmt.Sprintf("Some citation links are missing: %v.", err))
	}
	return err == nil
}

// search makes up to a number of searches. One whose page is largely decided is followed by its next page.
func (s *Suggester) search(ctx context.Context, in Interest, most int) (Round, error) {
	round := Round{Source: library.FromLibrary}
	if s.config.Offline {
		round.Notes = []string{library.OfflineNote}
		return round, nil
	}
	subjects := in.subjects()
	if len(in.withheld) > 0 {
		round.Notes = []string{fmt.Sprintf("What has no arXiv id or DOI (%s) may be unpublished, so its words are not sent.", words.Some(in.withheld))}
		if len(subjects) == 0 {
			round.Notes = append(round.Notes, "Only the papers seen before were searched, not arXiv.")
		}
	}
	for offset := 0; len(subjects) > 0 && most > 0; {
		batch, err := s.library.FetchBatch(ctx, subjects[0], offset)
		if arxiv.Unavailable(err) {
			round.noteOutage(err)
			break
		} else if err != nil {
			return round, err
		}
		round.add(batch)
		offset += len(batch.Papers)
		if offset >= batch.Total || !in.isLargelyDecided(batch.Papers) {
			subjects, offset = subjects[1:], 0
		}
		if offset == 0 || batch.Source == library.FromArxiv {
			most--
		}
	}
	return round, nil
}

// subjects lists the searches: for all the kept papers together, for the question, and for each of the latest kept.
func (in Interest) subjects() [][]rank.Keyword {
	subjects := [][]rank.Keyword{in.keywords("", in.Kept), in.keywords(in.Question, nil)}
	for i := 0; len(in.Kept) > 1 && i < min(len(in.Kept), searchesInRound); i++ {
		subjects = append(subjects, in.keywords("", in.Kept[i:i+1]))
	}
	return slices.DeleteFunc(subjects, func(keywords []rank.Keyword) bool { return len(keywords) == 0 })
}

// isLargelyDecided reports whether the user has decided on a quarter of a page.
func (in Interest) isLargelyDecided(page []arxiv.Paper) bool {
	decided := 0
	for _, p := range page {
		if in.decided[p.ID.Base] {
			decided++
		}
	}
	return len(page) > 0 && 4*decided >= len(page)
}

func (r *Round) add(b library.Batch) {
	if r.Source != library.FromArxiv {
		r.Source = b.Source
	}
	r.SearchQuery = cmp.Or(r.SearchQuery, b.SearchQuery)
	r.papers = append(r.papers, b.Papers...)
	for _, note := range b.Notes {
		if !slices.Contains(r.Notes, note) {
			r.Notes = append(r.Notes, note)
		}
	}
}

func (r *Round) noteOutage(err error) {
	r.Outage = err
	if r.Source == library.FromLibrary {
		r.Notes = append(r.Notes, library.OutageNote(err))
	} else {
		r.Notes = append(r.Notes, fmt.Sprintf("Some candidates are missing, since arXiv stopped answering: %v.", err))
	}
}

// fetchCited gets the records of the works that most kept papers cite, where the library lacks them.
func (s *Suggester) fetchCited(ctx context.Context, in Interest, round *Round) error {
	cites, err := s.links.Cited(ctx, in.Kept)
	if err != nil || round.Outage != nil {
		return err
	}
	_, lacking, err := s.mostCited(ctx, in, cites)
	if err != nil {
		return err
	}
	resolution, err := s.library.Resolve(ctx, "fetching cited papers", lacking, library.ResolveOptions{})
	for _, id := range lacking {
		if found, has := resolution.Found[id]; has {
			round.papers = append(round.papers, found.Paper)
		}
	}
	if resolution.Outage != nil {
		round.noteOutage(resolution.Outage)
	}
	return err
}

// mostCited returns the undecided arXiv papers that most kept ones cite: those that the library has, and those that it lacks.
func (s *Suggester) mostCited(ctx context.Context, in Interest, cites map[string][]string) (stored []arxiv.Paper, lacking []arxiv.ID, err error) {
	counts := map[string]int{}
	for _, cited := range cites {
		for _, id := range cited {
			if !in.decided[id] && (arxiv.ID{Base: id}).IsArxiv() {
				counts[id]++
			}
		}
	}
	ids := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(b, a)) })
	ids = first(ids, citedInRound)
	records, err := s.store.Records(ctx, ids)
	for _, id := range ids {
		if record, has := records[id]; has {
			stored = append(stored, record.Paper)
		} else {
			lacking = append(lacking, arxiv.ID{Base: id})
		}
	}
	return stored, lacking, err
}
