package standin

import (
	"errors"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// scores holds a relevance for each record, zero where it does not match.
type scores []float64

// bareMatch is the score of a match that says nothing about relevance.
const bareMatch = 0.001

func (s scores) and(other scores) {
	for i := range s {
		if s[i] > 0 && other[i] > 0 {
			s[i] += other[i]
		} else {
			s[i] = 0
		}
	}
}

func (s scores) or(other scores) {
	for i := range s {
		s[i] += other[i]
	}
}

func (s scores) andNot(other scores) {
	for i := range s {
		if other[i] > 0 {
			s[i] = 0
		}
	}
}

// errFailsToRun is for a query that parses, and then makes arXiv answer 500: NOT before
// more than one term, a leading wildcard, or an unusable range of dates.
var errFailsToRun = errors.New("the query cannot be run")

var (
	texTerm = lazyregexp.New(`^\$[^$]+\$`)
	// Under all:, a word that starts with a wildcard fails even inside quotes.
	wildcardWord = lazyregexp.New(`(?:^|\s)[*?]`)
)

// search is one run of a query.
type search struct {
	store *store
	index index
	named map[*record]bool // versions that an id: term asked for
}

func (s *search) evaluate(n *node) (scores, error) {
	if n.op == "" {
		return s.term(n)
	}
	right, err := s.evaluate(n.right)
	if err != nil {
		return nil, err
	}
	if n.op == "NOT" {
		if n.right.op != "" {
			return nil, errFailsToRun
		}
		return s.where(func(r *record) bool { return right[r.number] == 0 }), nil
	}
	left, err := s.evaluate(n.left)
	if err != nil {
		return nil, err
	}
	switch n.op {
	case "AND":
		left.and(right)
	case "OR":
		left.or(right)
	default:
		left.andNot(right)
	}
	return left, nil
}

func (s *search) term(n *node) (scores, error) {
	switch {
	case n.field == "submittedDate":
		return s.dates(n.value)
	case n.value == "":
		return s.where(func(*record) bool { return true }), nil
	case !n.quoted && hasWildcard(n.value[:1]), n.field == "all" && wildcardWord.MatchString(n.value):
		return nil, errFailsToRun
	case n.field == "id":
		named := s.store.lookup(n.value)
		s.named[named] = true
		return s.where(func(r *record) bool { return r == named }), nil
	case n.field != "all":
		return s.inField(n.field, n), nil
	}
	found := make(scores, len(s.store.records))
	for _, name := range []string{"ti", "abs", "au", "co", "jr", "cat", "doi", "id", "year"} {
		found.or(s.inField(name, n))
	}
	return found, nil
}

func (s *search) inField(name string, n *node) scores {
	f := s.index[name]
	if f == nil { // records have no report numbers
		return make(scores, len(s.store.records))
	}
	if tex := texTerm.FindString(n.value); tex != "" && !n.quoted {
		return s.where(func(r *record) bool { return f.analysis == stemmed && strings.Contains(f.values(r)[0], tex) })
	}
	return f.match(n.value, n.quoted)
}

// dates matches on the first version's time. The range ends at second :00 of
// its last minute.
func (s *search) dates(bounds string) (scores, error) {
	lower, upper, _ := strings.Cut(bounds, " TO ")
	from, fromErr := time.Parse(minuteStamp, lower)
	to, toErr := time.Parse(minuteStamp, upper)
	if fromErr != nil || toErr != nil {
		return nil, errFailsToRun
	}
	return s.where(func(r *record) bool { return !r.submitted.Before(from) && !r.submitted.After(to) }), nil
}

func (s *search) where(matches func(*record) bool) scores {
	found := make(scores, len(s.store.records))
	for i, r := range s.store.records {
		if matches(r) {
			found[i] = bareMatch
		}
	}
	return found
}
