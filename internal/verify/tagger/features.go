package tagger

import (
	"math/bits"
	"strings"
)

// hash is FNV-1a.
func hash(text string) uint32 {
	h := uint32(2166136261)
	for i := range len(text) {
		h = (h ^ uint32(text[i])) * 16777619
	}
	return h
}

func mix(values ...uint32) (h uint32) {
	for _, v := range values {
		h = bits.RotateLeft32((h^v)*0x9e3779b1, 15)*0x85ebca6b + 1
	}
	return h
}

// scale is a count's size: 0, 1, 2, 3, and then one step for every half as many again.
func scale(n int) (size uint32) {
	for limit := 0; n > limit && size < 9; limit += max(limit/2, 1) {
		size++
	}
	return size
}

func flag(is bool) uint32 {
	if is {
		return 1
	}
	return 0
}

// place is what the features know of one token, as digests.
type place struct {
	word, shape, gap uint32
	style            uint32 // its markup, and what encloses it
}

// run is some tokens in a row that no punctuation of some strength parts.
type run struct {
	first, last int
	index       int
	length      uint32
	capitals    uint32 // how many of its longer words have one
}

// featurer makes the features of a text's tokens.
type featurer struct {
	tokens              []token
	places              []place // with a last one for the end of the text
	clauses, phrases    []*run  // of each token
	kind                uint32
	own                 *run   // the clause of the work's id, or nil
	ownGaps             uint32 // the punctuation around that
	beforeOwn, afterOwn uint32 // what the clauses beside that are like
	lowerWords          uint32 // how many have no capital
}

func newFeaturer(in Input, tokens []token) *featurer {
	f := &featurer{tokens: tokens, kind: hash(in.Kind), places: make([]place, len(tokens)+1)}
	for i, t := range tokens {
		f.places[i] = place{hash(t.word), hash(t.shape), hash(t.gap), mix(t.marks, t.enclosure)}
	}
	f.places[len(tokens)].gap = hash(closingGap(in, tokens) + "$")
	f.clauses = f.runs(f.opensClause)
	f.phrases = f.runs(func(i int) bool { return f.opensClause(i) || strings.ContainsAny(tokens[i].gap, ",;:?") })
	lower := 0
	for i, t := range tokens {
		lower += int(flag(t.shape == "x"))
		if t.enclosure&inOwn != 0 {
			f.own = f.clauses[i]
			following := f.at(f.own.last + 1)
			f.ownGaps = mix(f.at(f.own.first).gap, following.gap, following.shape)
			f.beforeOwn, f.afterOwn = f.outline(f.own.first-1), f.outline(f.own.last+1)
		}
	}
	f.lowerWords = scale(lower / 3)
	return f
}

func (f *featurer) at(i int) place {
	if i < 0 || i >= len(f.places) {
		return place{}
	}
	return f.places[i]
}

// opensClause takes a full stop after one letter for an initial's.
func (f *featurer) opensClause(i int) bool {
	t, last := f.tokens[i], f.tokens[i-1]
	isBlank := func(t token) bool { return t.shape == ownID || t.shape == address }
	return f.places[i].style != f.places[i-1].style || isBlank(t) || isBlank(last) ||
		strings.ContainsAny(t.gap, "\n\t|") || strings.Contains(t.gap, " -") || strings.Contains(t.gap, ". ") && last.shape != "X"
}

func (f *featurer) runs(opens func(i int) bool) []*run {
	all := make([]*run, len(f.tokens))
	for first, index := 0, 0; first < len(all); index++ {
		r := &run{first: first, last: first, index: index}
		for r.last+1 < len(all) && !opens(r.last+1) {
			r.last++
		}
		long, capitalised, initials := 0, 0, 0
		for i := first; i <= r.last; i++ {
			t := f.tokens[i]
			all[i] = r
			initials += int(flag(t.shape == "X"))
			if i > first && len(t.word) > 3 {
				long++
				capitalised += int(flag(t.shape[0] == 'X'))
			}
		}
		r.length = scale(r.last - first + 1)
		r.capitals = mix(uint32((3*capitalised+long/2)/max(long, 1)), flag(long > 0), flag(f.tokens[first].shape[0] == 'x'), flag(initials > 1))
		all[first], first = r, r.last+1
	}
	return all
}

// outline is a digest of the clause that has a token.
func (f *featurer) outline(i int) uint32 {
	if i < 0 || i >= len(f.tokens) {
		return 0
	}
	return mix(min(f.clauses[i].length, 4), f.clauses[i].capitals, f.at(i).style)
}

// distance is from a clause to that of the id, with its sign.
func (f *featurer) distance(r *run) uint32 {
	if f.own == nil {
		return 0
	}
	return mix(scale(r.index-f.own.index), scale(f.own.index-r.index))
}

// The first features are those that go by some word's spelling.
const wordFeatures, featureCount = 24, 52

// of returns a token's features. Equal numbers in different positions are different features.
func (f *featurer) of(i int) [featureCount]uint32 {
	t, before, after := f.at(i), f.at(i-1), f.at(i+1)
	word := f.tokens[i].word
	clause, phrase := f.clauses[i], f.phrases[i]
	opening, closing := f.at(clause.first), f.at(clause.last+1)
	beforePhrase, afterPhrase := f.at(phrase.first-1), f.at(phrase.last+1)
	distance := f.distance(clause)
	next := run{}
	if phrase.last+1 < len(f.tokens) {
		next = *f.phrases[phrase.last+1]
	}
	all := [featureCount]uint32{
		// The word.
		t.word,
		mix(t.word, t.shape),
		mix(t.word, t.gap),
		mix(t.word, after.gap),
		hash(word[:min(len(word), 3)]),
		hash(word[max(len(word)-2, 0):]),
		mix(hash(word[max(len(word)-3, 0):]), t.shape),
		// The words around it.
		before.word,
		after.word,
		f.at(i - 2).word,
		f.at(i + 2).word,
		mix(before.word, t.word),
		mix(before.word, t.gap),
		mix(after.word, after.gap),
		// The words at the edges of its phrase, its clause and the text.
		f.at(phrase.first).word,
		f.at(phrase.last).word,
		mix(beforePhrase.word, f.at(phrase.first).gap),
		mix(afterPhrase.gap, afterPhrase.word),
		mix(opening.word, t.style),
		mix(f.at(clause.first-1).word, t.style),
		mix(f.at(clause.first-2).word, t.style),
		mix(closing.word, t.style),
		mix(distance, f.at(0).word),
		mix(f.at(clause.first-1).word, clause.capitals),
		// Shapes and punctuation.
		mix(t.shape, scale(len(word)), after.gap),
		mix(before.shape, t.gap, t.shape),
		mix(t.shape, after.gap, after.shape),
		mix(t.gap, t.shape, after.gap),
		mix(before.gap, before.shape, t.gap),
		mix(after.gap, after.shape, f.at(i+2).gap, f.at(i+2).shape),
		mix(before.style, t.gap, t.style),
		mix(t.style, after.gap, after.style),
		// Its place.
		mix(scale(i), f.kind),
		mix(scale(len(f.tokens)-1-i), flag(f.own == nil)),
		mix(scale(clause.index), scale(f.clauses[len(f.tokens)-1].index-clause.index), f.kind),
		mix(flag(i == clause.first), flag(i == clause.last), flag(i == phrase.first), flag(i == phrase.last), t.style),
		// Its phrase and its clause.
		mix(phrase.length, phrase.capitals),
		mix(f.at(phrase.first).gap, phrase.capitals, afterPhrase.gap),
		mix(afterPhrase.shape, next.length, next.capitals),
		mix(clause.length, clause.capitals, t.style),
		mix(clause.capitals, t.style, f.kind),
		mix(opening.gap, closing.gap, t.style),
		mix(f.at(clause.first-1).shape, opening.gap, clause.capitals),
		mix(flag(clause.first == 0), closing.gap, closing.shape, clause.capitals),
		// Where the id is.
		mix(distance, t.style, f.kind),
		mix(distance, clause.capitals, t.style),
		mix(distance, f.ownGaps, f.kind),
		mix(distance, closing.gap, closing.shape),
		mix(distance, f.beforeOwn),
		mix(distance, f.afterOwn),
		// How much of the text is like prose.
		mix(f.lowerWords, scale(clause.last-clause.first+1), f.kind),
		mix(f.lowerWords, clause.capitals, t.style),
	}
	for n := range all {
		all[n] = mix(uint32(n), all[n])
	}
	return all
}

// gapKinds is in order of strength.
const gapKinds = "\n\t\"'()[].?;:,/-"

const edgeCount = 2 * (len(gapKinds) + 1)

// edgeBefore chooses the weights of the transitions to a token, by its punctuation and whether the style changes.
func (f *featurer) edgeBefore(i int) uint8 {
	kind := strings.IndexAny(gapKinds, f.tokens[i].gap) + 1
	return uint8(2*kind) + uint8(flag(f.at(i).style != f.at(i-1).style))
}
