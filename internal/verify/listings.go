package verify

import (
	"slices"

	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/verify/judge"
	"github.com/papersift/papersift/internal/work"
)

// judgeAll judges each item that has a new answer. Until the last time, one that is still open is unchecked.
func (s *survey) judgeAll(last bool) {
	for _, one := range s.sought {
		listing, answers := s.listingOf(one)
		if answers == one.answers && one.facts.Listing != nil && !last {
			continue
		}
		one.facts.Listing, one.answers = listing, answers
		s.judge(one.item)
		if listing.Gap = s.gapOf(one, last); listing.Gap != "" {
			s.judge(one.item)
		}
	}
}

// listingOf also counts the answers that it is made of.
func (s *survey) listingOf(one *sought) (l *judge.Listing, answers int) {
	l = &judge.Listing{}
	take := func(from source, question string) (catalog.Answer, bool) {
		a, answered := from.answers[question]
		if answered {
			answers++
		}
		return a, answered
	}
	if a, answered := take(s.agencies, one.doi); answered && a.Agency == "" {
		l.Registration = judge.Unregistered
	} else if answered {
		l.Registration = judge.Registered
	}
	if a, _ := take(s.records, one.doi); len(a.Works) > 0 {
		l.OfDOI = &a.Works[0]
	}
	opening, hasOpening := take(s.openings, one.title)
	wording, hasWording := take(s.wordings, one.title)
	search, _ := take(s.searches, one.fallback)
	l.Complete = hasOpening && hasWording && !opening.Partial && !wording.Partial
	l.Works = slices.Concat(opening.Works, wording.Works, search.Works)
	for _, w := range l.Works {
		if record, _ := take(s.records, doiKey(w.DOI)); w.Source != catalog.Crossref {
			l.Works = append(l.Works, record.Works...)
		}
	}
	if one.ref.Written == "" {
		preprints := s.titled[judge.TitleKey(one.title)]
		l.Works, answers = append(l.Works, preprints...), answers+len(preprints)
	}
	return l, answers
}

// gapOf names the first answer that an item's verdict needs and lacks.
func (s *survey) gapOf(one *sought, last bool) string {
	lacks := func(from source, question string) bool {
		_, answered := from.answers[question]
		return question != "" && !answered
	}
	why := func(from source, otherwise string) string {
		if outage := s.outages[from.service]; outage != nil {
			return outage.Error()
		}
		if !last {
			return "still waiting for " + from.service
		}
		return otherwise
	}
	isOpen := one.verdict.Wants > judge.Settled
	listing := one.facts.Listing
	hasDOI := listing.OfDOI != nil || slices.ContainsFunc(listing.Works, func(w work.Work) bool { return doiKey(w.DOI) == one.doi })
	switch {
	case !hasDOI && lacks(s.agencies, one.doi):
		return why(s.agencies, "doi.org did not say whether the DOI is registered")
	case !hasDOI && s.agencies.answers[one.doi].Agency == catalog.AtCrossref:
		return why(s.records, "Crossref lacks the record of a DOI that is registered with it")
	case isOpen && lacks(s.openings, one.title), isOpen && lacks(s.wordings, one.title):
		return why(s.openings, "")
	case one.wantsArxiv() && s.config.Offline:
		return "arXiv was not asked, as papersift is offline"
	case one.wantsArxiv() && s.outage != nil:
		return s.outage.Error()
	case one.wantsSearch() && lacks(s.searches, one.fallback):
		return why(s.searches, "")
	case one.verdict.Work == nil && one.ref.Written == "" && s.openings.answers[one.title].Partial && s.wordings.answers[one.title].Partial:
		return "dblp has too many titles like it to list"
	case isOpen && !last:
		return "still searching"
	}
	return ""
}
