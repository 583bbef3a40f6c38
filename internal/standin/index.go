package standin

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// index holds the searchable fields by prefix.
type index map[string]*field

func newIndex() index {
	one := func(value func(*record) string) func(*record) []string {
		return func(r *record) []string { return []string{value(r)} }
	}
	return index{
		"ti":  {analysis: stemmed, weight: 3, values: one(func(r *record) string { return r.Title })},
		"abs": {analysis: stemmed, weight: 1, values: one(func(r *record) string { return r.Abstract })},
		"au":  {analysis: names, weight: 1, values: func(r *record) []string { return r.Authors }},
		"co":  {analysis: plain, weight: 0.3, values: one(func(r *record) string { return r.Comment })},
		"jr":  {analysis: plain, weight: 0.3, values: one(func(r *record) string { return r.JournalRef })},
		"cat": {analysis: whole, values: func(r *record) []string { return r.Categories }},
		"doi": {analysis: whole, values: func(r *record) []string { return r.DOIs }},
		"id":  {analysis: whole, values: one(func(r *record) string { return r.ID.Base })},
		// No prefix names this one, but all: searches it.
		"year": {analysis: whole, values: one(func(r *record) string { return strconv.Itoa(r.ID.Month().Year()) })},
	}
}

// catchUp indexes the records added since the last call.
func (x index) catchUp(records []*record) {
	var wg sync.WaitGroup
	for _, f := range x {
		wg.Go(func() { f.add(records[len(f.lengths):]) })
	}
	wg.Wait()
}

// place is a record's number in the high half and a position in the low half,
// so that places sort by record and adding to one moves along the text.
type place int64

func (p place) record() int { return int(p >> 32) }

type postings struct{ places []place }

// field is a positional inverted index of one part of the records.
type field struct {
	analysis analysis
	weight   float64
	values   func(*record) []string

	byWord  map[string]*postings
	byRoot  map[string][]*postings
	lengths []int // in words, by record
	total   int
}

func (f *field) add(records []*record) {
	if f.byWord == nil {
		f.byWord = map[string]*postings{}
		f.byRoot = map[string][]*postings{}
	}
	f.lengths = append(f.lengths, make([]int, len(records))...)
	for _, r := range records {
		for i, value := range f.values(r) {
			for position, word := range f.analysis.words(value, false) {
				list := f.postingsOf(word)
				list.places = append(list.places, place(r.number)<<32+place(i+position))
				f.lengths[r.number]++
				f.total++
			}
		}
	}
}

func (f *field) postingsOf(word string) *postings {
	list := f.byWord[word]
	if list == nil {
		list = &postings{}
		word = strings.Clone(word) // or the whole text would stay in memory
		root := f.analysis.root(word)
		f.byWord[word] = list
		f.byRoot[root] = append(f.byRoot[root], list)
	}
	return list
}

// find returns, in order, the places of the words that match word.
func (f *field) find(word string, wildcards bool) []place {
	var places []place
	if wildcards && hasWildcard(word) {
		fits := globMatcher(word)
		for known, list := range f.byWord {
			if fits(known) {
				places = append(places, list.places...)
			}
		}
	} else {
		for _, list := range f.byRoot[f.analysis.root(word)] {
			places = append(places, list.places...)
		}
	}
	slices.Sort(places)
	return places
}

// match scores the records that hold every word of value. The words must be
// neighbours if value is quoted, and belong to one person if it is a name.
func (f *field) match(value string, quoted bool) scores {
	if f.analysis == names && !quoted && strings.Contains(strings.TrimRight(value, ","), ",") {
		value = strings.TrimRight(value, ".*") + "*" // surname and the start of a forename
	}
	together := quoted || f.analysis == names
	var (
		starts []place   // of the first word, or of the whole phrase
		others [][]place // of the words that may stand anywhere
		first  = -1
	)
	for position, word := range f.analysis.words(value, !quoted) {
		places := f.find(word, !quoted)
		switch {
		case first < 0:
			first = position
			starts = places
		case together:
			starts = slices.DeleteFunc(starts, func(start place) bool {
				_, there := slices.BinarySearch(places, start+place(position-first))
				return !there
			})
		default:
			others = append(others, places)
		}
		if len(starts) == 0 {
			break
		}
	}
	found := f.score(starts)
	for _, places := range others {
		found.and(f.score(places))
	}
	return found
}

// score is BM25 for one word or phrase found at places.
func (f *field) score(places []place) scores {
	const saturation, lengthBias = 1.2, 0.75
	found := make(scores, len(f.lengths))
	if len(places) == 0 {
		return found
	}
	holders := 0.0
	for _, p := range places {
		found[p.record()]++
		if found[p.record()] == 1 {
			holders++
		}
	}
	all := float64(len(f.lengths))
	rarity := math.Log(1 + (all-holders+0.5)/(holders+0.5))
	for number, count := range found {
		if count > 0 {
			relativeLength := float64(f.lengths[number]) * all / float64(f.total)
			damping := saturation * (1 - lengthBias + lengthBias*relativeLength)
			found[number] = bareMatch + f.weight*rarity*count*(saturation+1)/(count+damping)
		}
	}
	return found
}
