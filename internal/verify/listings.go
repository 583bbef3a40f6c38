package verify

import (
	"cmp"
	"slices"

	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/verify/judge"
)

// rejudge judges some items again with the answers so far. A reference that still lacks one is unchecked.
func (s *catalogRun) rejudge(some []*catalogItem) {
	for _, one := range some {
		listing := s.listingOf(one)
		one.facts.Listing, one.unasked = listing, nil
		if one.idIsWrong {
			if s.openings.lacks(one.title) {
				listing.Gap = "dblp has not answered"
			}
			continue
		}
		s.judge(one.item)
		gap, from := s.gapOf(one)
		switch {
		case gap == "":
		case from != nil && from.IsOff() && one.ref.Written != "" && s.pending == "":
			one.facts.Listing, one.unasked = nil, s.outages[from.Service]
			s.judge(one.item)
		default:
			listing.Gap = gap
			s.judge(one.item)
		}
		one.retractionUnknown = s.lacksRetractions(one)
	}
	s.preview.offer(func() Result {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.draft(stillWaiting)
	})
}

func (s *catalogRun) listingOf(one *catalogItem) *judge.Listing {
	l := &judge.Listing{}
	if a, answered := s.agencies.answers[one.doi]; answered && a.Agency == "" {
		l.Registration = judge.Unregistered
	} else if answered {
		l.Registration = judge.Registered
	}
	if works := slices.Concat(s.records.answers[one.doi].Works, s.missed.answers[one.doi].Works, s.deposits.answers[one.doi].Works); len(works) > 0 {
		l.OfDOI = &works[0]
	}
	opening, hasOpening := s.openings.answers[one.title]
	wording, hasWording := s.wordings.answers[one.title]
	l.Complete = hasOpening && hasWording && !opening.Partial && !wording.Partial
	l.Crowded = opening.Partial && wording.Partial
	l.Works = slices.Concat(opening.Works, wording.Works, s.searches.answers[one.fallback].Works)
	for _, rival := range one.rivals {
		l.Works = append(l.Works, s.openings.answers[rival].Works...)
	}
	for i, w := range l.Works {
		if records := s.records.answers[doiKey(w.DOI)].Works; w.Source != catalog.Crossref && len(records) > 0 {
			l.Works[i].Location = cmp.Or(w.Location, records[0].Location)
			l.Works = append(l.Works, records...)
		}
	}
	if one.ref.Written == "" {
		l.Works = append(l.Works, s.titled[judge.TitleKey(one.title)]...)
	}
	return l
}

func (from *source) lacks(question string) bool {
	_, answered := from.answers[question]
	return question != "" && !answered
}

// lacksRetractions reports a reference whose verdict stands, with a DOI that Crossref did not answer about.
func (s *catalogRun) lacksRetractions(one *catalogItem) bool {
	if status := one.verdict.Status; s.records.IsOff() || status == judge.Unchecked || status.Fails() {
		return false
	}
	agency := s.agencies.answers[one.doi].Agency
	mayBeCrossrefs := agency == catalog.AtCrossref || s.agencies.lacks(one.doi) && s.records.lacks(one.doi)
	return s.records.lacks(one.foundDOI()) || mayBeCrossrefs && one.facts.Listing != nil && one.facts.Listing.OfDOI == nil
}

// gapOf names the first answer that an item's verdict needs and lacks, and the catalog that it is to come from.
func (s *catalogRun) gapOf(one *catalogItem) (gap string, from *source) {
	why := func(from *source, otherwise string) (string, *source) {
		if outage := s.outages[from.Service]; outage != nil {
			return outage.Error(), from
		}
		return cmp.Or(s.pending, otherwise), from
	}
	isOpen := one.verdict.Wants > judge.Settled
	listing := one.facts.Listing
	hasDOI := listing.OfDOI != nil || slices.ContainsFunc(listing.Works, func(w paper.Work) bool { return doiKey(w.DOI) == one.doi })
	agency := s.agencies.answers[one.doi].Agency
	switch {
	case !hasDOI && s.agencies.lacks(one.doi):
		return why(&s.agencies, "doi.org did not say whether the DOI is registered")
	case !hasDOI && agency == catalog.AtCrossref:
		return why(&s.records, "Crossref lacks the record of a DOI that is registered with it")
	case !hasDOI && agency == catalog.AtDataCite && s.deposits.lacks(one.doi) && (!s.deposits.IsOff() || s.config.Offline):
		return why(&s.deposits, "")
	case isOpen && (s.openings.lacks(one.title) || s.wordings.lacks(one.title)):
		return why(&s.openings, "")
	case one.wantsArxiv() && s.config.Offline:
		return "arXiv was not asked, as papersift is offline", nil
	case one.wantsArxiv() && s.outage != nil:
		return s.outage.Error(), nil
	case one.wantsArxiv() && !s.askedArxiv && s.pending != "":
		return s.pending, nil
	case one.wantsSearch() && s.searches.lacks(one.fallback):
		return why(&s.searches, "")
	}
	return "", nil
}
