package verify

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/verify/judge"
)

func when(wanted bool, question string) []string {
	if !wanted {
		return nil
	}
	return []string{question}
}

func citedDOI(one *catalogItem) []string { return []string{one.doi} }

func (s *catalogRun) depositedDOI(one *catalogItem) []string {
	return when(s.agencies.answers[one.doi].Agency == catalog.AtDataCite, one.doi)
}

// missedDOI is one that doi.org says is Crossref's, and that Crossref's answer lacked.
func (s *catalogRun) missedDOI(one *catalogItem) []string {
	return when(s.agencies.answers[one.doi].Agency == catalog.AtCrossref && len(s.records.answers[one.doi].Works) == 0, one.doi)
}

// foundDOI is that of a work that dblp gave. It is asked about since only Crossref knows of retractions.
func (one *catalogItem) foundDOI() string {
	if w := one.verdict.Work; w != nil && w.Published() && w.Source != catalog.Crossref {
		return doiKey(w.DOI)
	}
	return ""
}

// doiKey is a DOI as it is asked about; "" if it cannot be.
func doiKey(doi string) string {
	if !catalog.Batchable(doi) {
		return ""
	}
	return strings.ToLower(doi)
}

// openingToFind returns the titles to look up by their first words. That includes a sound preprint's, since it may
// have been published since.
func openingToFind(one *catalogItem) []string {
	if one.verdict.Wants == judge.Settled && one.verdict.Work != nil && one.verdict.Work.Published() {
		return nil
	}
	return append([]string{one.title}, one.rivals...)
}

func wordsToFind(one *catalogItem) []string {
	return when(one.verdict.Wants > judge.Settled, one.title)
}

func textToSearch(one *catalogItem) []string { return when(one.wantsSearch(), one.fallback) }

func (one *catalogItem) wantsSearch() bool {
	return one.verdict.Wants == judge.Everywhere && one.title != ""
}

func (one *catalogItem) wantsArxiv() bool {
	isOpen := one.verdict.Wants > judge.Settled && one.verdict.Status != judge.Verified
	lacksItsID := one.ref.SaysArxiv && one.verdict.Preprint == nil
	return one.ref.Written == "" && one.title != "" && (isOpen || lacksItsID)
}

// wantsEvidence reports a work of which something is claimed, and whose preprint would give the text to compare.
func (one *catalogItem) wantsEvidence() bool {
	return len(one.ref.Claims) > 0 && one.verdict.Preprint == nil && one.verdict.Work.Summary == ""
}

// titleTask looks for the preprints of references with no id, in the library or on arXiv.
func (s *catalogRun) titleTask(online bool) task {
	const titlesInRequest = 30
	return task{
		plan: func() map[string][]*catalogItem {
			return s.planned(func(one *catalogItem) []string {
				return when(one.ref.Written == "" && (!online || one.verdict.Work == nil || one.wantsArxiv() || one.wantsEvidence()), one.title)
			})
		},
		ask: func(ctx context.Context, plan map[string][]*catalogItem) error {
			return s.findTitled(ctx, plan, online)
		},
		time: func(titles int) time.Duration {
			return s.arxivTime(progress.Step{Stage: searchingTitles, Total: (titles + titlesInRequest - 1) / titlesInRequest})
		},
	}
}

// findTitled searches in a separate run, and then merges its results under the lock.
func (s *catalogRun) findTitled(ctx context.Context, plan map[string][]*catalogItem, online bool) (err error) {
	search := newRun(s.Verifier, nil)
	search.outage = s.outage
	titles := slices.Sorted(maps.Keys(plan))
	if online {
		err = search.findOnce(ctx, titles)
	} else {
		err = search.findAll(ctx, titles, false)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.Copy(s.titled, search.titled)
	s.outage = search.outage
	s.askedArxiv = s.askedArxiv || online && err == nil
	for _, waiting := range plan {
		s.rejudge(waiting)
	}
	return err
}
