// Package highlights finds a highlight's words again in a paper, whatever the version or the source of its text.
//
// Both sides are reduced to a skeleton: folded letters and digits, without spaces, punctuation or numbered citations.
// If the highlight's skeleton is not in the paper's, its runs of prose are looked for in order, with
// room between them for maths and citations that are printed otherwise. A changed word or number is never passed over.
package highlights

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// Index is a text that is ready to have highlights located in it.
type Index struct {
	passages, sections []string
	skeleton           string
	starts             []int // of each passage in skeleton
}

// NewIndex takes the name of each passage's section, or nil.
func NewIndex(passages, sections []string) *Index {
	size := 0
	for _, p := range passages {
		size += len(p)
	}
	x := &Index{passages: passages, sections: sections, starts: make([]int, len(passages))}
	all := make([]byte, 0, size)
	for i, p := range passages {
		x.starts[i] = len(all)
		all = appendSkeleton(all, p, nil)
	}
	x.skeleton = string(all)
	return x
}

// Mark returns a new highlight of some bytes of a passage, for Locate to find again. It names no paper.
func (x *Index) Mark(index, start, end int) paper.Highlight {
	const wordsBefore = 8
	h := paper.Highlight{Text: x.passages[index][start:end]}
	if index < len(x.sections) {
		h.Section = x.sections[index]
	}
	before := strings.Fields(x.passages[index][:start])
	for i := index - 1; i >= 0 && len(before) < wordsBefore; i-- {
		before = slices.Concat(strings.Fields(x.passages[i]), before)
	}
	h.Before = strings.Join(before[max(len(before)-wordsBefore, 0):], " ")
	if x.repeats(h.Text) {
		h.Repeat = fmt.Sprintf("-%.4x", sha256.Sum256([]byte(titleOf(h.Section)+" "+skeletonOf(h.Before))))
	}
	return h
}

func (x *Index) repeats(text string) bool {
	if whole := skeletonOf(text); whole != "" {
		return strings.Count(x.skeleton, whole) > 1
	}
	return strings.Count(strings.Join(x.passages, "\n"), text) > 1
}

// place is some bytes of a passage.
type place struct{ index, start, end int }

// mostRepeats bounds the work for a highlight of one common word.
const mostRepeats = 1000

// Locate returns the passage that has a highlight's words, and their byte offsets in it.
// It chooses among repeats by the words before, then by the section, then by the spelling.
// Of words that now run over several passages, it gives the longest part.
func (x *Index) Locate(h paper.Highlight) (index, start, end int, ok bool) {
	whole := skeletonOf(h.Text)
	if whole == "" {
		return x.locateSigns(h)
	}
	best, ok := x.choose(h, x.matches([]run{{skeleton: whole}}))
	if !ok {
		best, ok = x.choose(h, x.matches(proseOf(h.Text)))
	}
	return best.index, best.start, best.end, ok
}

// matches returns the spans of the skeleton that have all the runs, in order and close enough.
func (x *Index) matches(runs []run) (found [][2]int) {
	if len(runs) == 0 {
		return nil
	}
	for from := 0; len(found) < mostRepeats; from++ {
		at := strings.Index(x.skeleton[from:], runs[0].skeleton)
		if at < 0 {
			break
		}
		from += at
		if end, ok := x.follow(from+len(runs[0].skeleton), runs[1:]); ok {
			found = append(found, [2]int{from, end})
		}
	}
	return found
}

func (x *Index) follow(end int, runs []run) (int, bool) {
	for _, r := range runs {
		at := strings.Index(x.skeleton[end:min(end+r.room+len(r.skeleton), len(x.skeleton))], r.skeleton)
		if at < 0 {
			return 0, false
		}
		end += at + len(r.skeleton)
	}
	return end, true
}

func (x *Index) choose(h paper.Highlight, matches [][2]int) (best place, ok bool) {
	const leastAgreement = 4 // fewer letters agree by chance
	before, bestScore := skeletonOf(h.Before), -1
	for _, m := range matches {
		p, isWhole := x.placeOf(m[0], m[1])
		if !isWhole {
			continue
		}
		p, isLiteral := x.widened(p, h.Text)
		score := 0
		if agree := commonSuffix(x.skeleton[:m[0]], before); agree >= min(leastAgreement, len(before)) {
			score = 4 * agree
		}
		if x.isInSection(p.index, h.Section) {
			score += 2
		}
		if isLiteral {
			score++
		}
		if score > bestScore {
			best, bestScore = p, score
		}
	}
	return best, bestScore >= 0
}

func (x *Index) isInSection(index int, section string) bool {
	return index < len(x.sections) && section != "" && titleOf(x.sections[index]) == titleOf(section)
}

// titleOf leaves out a section's number, which changes between versions.
func titleOf(section string) string { return strings.TrimLeft(skeletonOf(section), "0123456789") }

// placeOf maps a span of the skeleton back to the text. isWhole is false if it begins or ends inside a word.
func (x *Index) placeOf(from, to int) (longest place, isWhole bool) {
	for i := sort.SearchInts(x.starts, from+1) - 1; i < len(x.starts) && x.starts[i] < to; i++ {
		text := x.passages[i]
		var spans [][2]int
		appendSkeleton(nil, text, &spans)
		first, last := max(from-x.starts[i], 0), min(to-x.starts[i], len(spans))-1
		if last < first {
			continue
		}
		p := place{i, spans[first][0], spans[last][1]}
		if splitsWord(text, p.start) || splitsWord(text, p.end) {
			return p, false
		}
		if p.end-p.start > longest.end-longest.start {
			longest = p
		}
	}
	return longest, true
}

func splitsWord(text string, at int) bool {
	return at > 0 && at < len(text) && (isLetter(text[at-1]) && isLetter(text[at]) || isDigit(text[at-1]) && isDigit(text[at]))
}

// widened takes in the punctuation and the maths at the highlight's ends.
func (x *Index) widened(p place, wanted string) (_ place, isLiteral bool) {
	text := x.passages[p.index]
	if len(wanted) >= p.end-p.start {
		from := max(p.end-len(wanted), 0)
		if at := strings.Index(text[from:min(p.start+len(wanted), len(text))], wanted); at >= 0 {
			return place{p.index, from + at, from + at + len(wanted)}, true
		}
	}
	head, tail := endsOf(wanted)
	if head != "" {
		p.start = strings.LastIndexAny(text[:p.start], " \n") + 1
	}
	if tail == "" {
		return p, false
	}
	rest := text[p.end:]
	reach := strings.IndexAny(rest+" ", " \n")
	if strings.HasSuffix(tail, ".") && rest != "" {
		if sentence := strings.TrimRight(words.Sentences(rest)[0], " \n"); len(skeletonOf(sentence)) <= roomFor(tail) && len(tail) > 1 {
			reach = max(reach, len(sentence))
		}
	}
	p.end += reach
	return p, false
}

// locateSigns is for a highlight with no letter or digit of its own.
func (x *Index) locateSigns(h paper.Highlight) (index, start, end int, ok bool) {
	before, best := skeletonOf(h.Before), -1
	for i, text := range x.passages {
		at := strings.Index(text, h.Text)
		if at < 0 || h.Text == "" {
			continue
		}
		if agree := commonSuffix(x.skeleton[:x.starts[i]]+skeletonOf(text[:at]), before); agree > best {
			index, start, end, ok, best = i, at, at+len(h.Text), true, agree
		}
	}
	return index, start, end, ok
}

func commonSuffix(a, b string) (n int) {
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}
