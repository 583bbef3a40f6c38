package fulltext

import (
	"slices"
	"strings"
	"unicode"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// The sides of a caption, as steps through the passages.
const (
	before = -1
	after  = 1
)

var (
	sentenceEnd = lazyregexp.New(`[.?!:]["”’)]*(?: ?[∎□]| \([\w.]+\))?$`)
	numeral     = lazyregexp.New(`^[(\[]?[-+−±<>∼]?\d[\d.,�]*[%KMBkx×)\]]?$`)
	// shortHead ends a table's header with a stop that ends no sentence, as in "Dev Acc."
	shortHead  = lazyregexp.New(`(?:^|\s)(?:\p{Lu}\pL{1,5}|acc|avg|std|dev|err|corr)\.\)?$`)
	bareTag    = lazyregexp.New(`^\([\w.]+\)$`)
	stepNumber = lazyregexp.New(`(?:^|\s)\d{1,2}: `)
)

// extentOf returns the passages that belong with the one at i, which opens with head.
func (t *Text) extentOf(i int, head label) (first, end int) {
	first, end = i, i+1
	switch {
	case head.isA("figure"):
		for first > 0 && t.isPanelCaption(first-1) {
			first--
		}
	case t.Passages[i].Kind == Caption || head.isA("table"):
		side := t.sideOf(i, head)
		far := t.bodyEdge(i, side)
		if far == i && t.Source == PDF {
			far = t.wordsEdge(i, side)
		}
		first, end = min(i, far), max(i, far)+1
	default:
		for end < len(t.Passages) && t.continuesStatement(end) {
			end++
		}
	}
	return first, end
}

func (t *Text) isPanelCaption(i int) bool {
	_, hasHead := t.Passages[i].head()
	return t.Passages[i].Kind == Caption && !hasHead
}

// continuesStatement reports whether a passage goes on with a theorem or an algorithm that the one before is part of.
func (t *Text) continuesStatement(i int) bool {
	p, previous := t.Passages[i], t.Passages[i-1]
	if _, hasHead := p.head(); hasHead || p.Section != previous.Section || p.Kind == Caption || strings.HasPrefix(p.Text, "Proof") {
		return false
	}
	isOpen := strings.HasSuffix(previous.Text, ":") || !sentenceEnd.MatchString(previous.Text)
	return p.Kind != Paragraph || words.StartsLower(p.Text) || stepNumber.MatchString(p.Text) || isOpen && previous.Kind == Paragraph
}

// bodyEdge returns the farthest passage of the rows on one side of a caption, or the caption if there are none.
func (t *Text) bodyEdge(caption, side int) (edge int) {
	edge = caption
	for i := caption + side; i >= 0 && i < len(t.Passages); i += side {
		switch p := t.Passages[i]; {
		case p.Kind == Table, p.Kind == Listing, t.isPanelCaption(i), t.Source == PDF && p.Kind == Paragraph && readsAsRows(p.Text):
			edge = i
		case p.Kind != Footnote:
			return edge
		}
	}
	return edge
}

// readsAsRows spots a table that a PDF gave as a paragraph: it opens with many numbers, or is no sentence.
func readsAsRows(text string) bool {
	const opening = 30
	fields := strings.Fields(text)
	fields = fields[:min(len(fields), opening)]
	numbers, grammar := 0, 0
	for _, field := range fields {
		if numeral.MatchString(field) {
			numbers++
		} else if len(field) > 1 && !strings.ContainsFunc(field, func(c rune) bool { return !unicode.IsLower(c) }) && !words.IsTopical(field) {
			grammar++
		}
	}
	return 6*grammar < len(fields) && (4*numbers >= len(fields) || !sentenceEnd.MatchString(text) || grammar == 0 && shortHead.MatchString(text))
}

// formulaOf returns the passages of the equation whose number is in the one at i. A PDF may set
// the number apart, after the formula's pieces or before them.
func (t *Text) formulaOf(i int) (first, end int) {
	const mostPieces = 4
	if t.Source != PDF || !bareTag.MatchString(t.Passages[i].Text) {
		return i, i + 1
	}
	for _, side := range []int{before, after} {
		for at := i + side; at >= 0 && at < len(t.Passages) && (at-i)*side <= mostPieces; at += side {
			text := t.Passages[at].Text
			if bareTag.MatchString(text) {
				break
			}
			if relation.MatchString(text) {
				return min(at, i), max(at, i) + 1
			}
			if !readsAsRows(text) {
				break
			}
		}
	}
	return i, i + 1
}

// wordsEdge is bodyEdge for a PDF's table of sentences, which only another caption or a heading bounds.
func (t *Text) wordsEdge(caption, side int) (edge int) {
	const most = 12
	for edge = caption; (edge-caption)*side < most; edge += side {
		next := edge + side
		if next < 0 || next == len(t.Passages) || t.Passages[next].Kind == Caption || t.Passages[next].Section != t.Passages[caption].Section {
			break
		}
	}
	return edge
}

// sideOf tells on which side of a caption its rows are. In a run of tables it has rows on both, and the ends of the
// run decide; failing that, the paper's other captions of the same kind do.
func (t *Text) sideOf(caption int, head label) int {
	isKin := func(i int) bool {
		if i < 0 || i >= len(t.Passages) || t.Passages[i].Kind != Caption {
			return false
		}
		other, has := t.Passages[i].head()
		return has && other.word == head.word
	}
	lean := func(i int) (sum int) {
		for _, side := range []int{before, after} {
			if t.bodyEdge(i, side) != i {
				sum += side
			}
		}
		return sum
	}
	ofRun, ofPaper := 0, 0
	for _, side := range []int{before, after} {
		last := caption
		for edge := t.bodyEdge(last, side); edge != last && isKin(edge+side); edge = t.bodyEdge(last, side) {
			last = edge + side
		}
		if t.bodyEdge(last, side) != last {
			ofRun += side
		}
	}
	for i := range t.Passages {
		if isKin(i) {
			ofPaper += lean(i)
		}
	}
	votes := []int{lean(caption), ofRun, ofPaper, after}
	if votes[slices.IndexFunc(votes, func(vote int) bool { return vote != 0 })] < 0 {
		return before
	}
	return after
}
