package fulltext

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// The weights were chosen on half of the papers in docs/benchmarks.md.
const (
	saturation  = 0.9 // BM25's k1
	lengthBias  = 0.4 // BM25's b
	leastRarity = 1.0 // a paper's own subject is in most of its paragraphs, and still counts

	genericWeight    = 0.5
	answerWordWeight = 0.25
	headingWeight    = 0.5
	pairWeight       = 0.3
	nearWeight       = 0.15 // of the better neighbour's score

	asideFactor   = 0.8
	ownWorkFactor = 1.15
	figureFactor  = 1.5
	shortWords    = 25 // a passage under this says little
)

// indexed is a passage as it is scored. A table goes by its caption too.
type indexed struct{ text, heading []string }

func (t *Text) index() []indexed {
	all := make([]indexed, len(t.Passages))
	for i, p := range t.Passages {
		all[i] = indexed{stemsOf(p.Text), stemsOf(p.Section)}
		if p.Kind == Table || p.Kind == Listing {
			all[i].heading = append(all[i].heading, stemsOf(t.captionBeside(i))...)
		}
	}
	return all
}

func (t *Text) captionBeside(i int) string {
	for _, near := range []int{i - 1, i + 1} {
		if near >= 0 && near < len(t.Passages) && t.Passages[near].Kind == Caption && !strings.HasPrefix(t.Passages[near].Text, "Fig") {
			return t.Passages[near].Text
		}
	}
	return ""
}

// Find returns up to limit passages for a question, the best first.
func (t *Text) Find(question string, limit int) (found []Passage) {
	all := t.index()
	own := scores(all, termsOf(question))
	wantsFigure := asksForNumber(question)
	final := make([]float64, len(own))
	var order []int
	for i, p := range t.Passages {
		near := 0.0
		for _, j := range []int{i - 1, i + 1} {
			if j >= 0 && j < len(own) && t.Passages[j].Section == p.Section {
				near = max(near, own[j])
			}
		}
		final[i] = (own[i] + nearWeight*near) * prior(p, all[i], wantsFigure)
		if own[i] > 0 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(final[b], final[a]) })
	for _, i := range order[:min(len(order), limit)] {
		found = append(found, t.Passages[i])
	}
	return found
}

var (
	// asideTitle heads what is about other work, or what the reader has seen already.
	asideTitle = lazyregexp.New(`(?i)(?:related|previous|prior) work|acknowledg|^abstract$|^front matter$`)
	ownWork    = lazyregexp.New(`\b(?:[Ww]e|[Oo]ur)\b`)
	quantity   = lazyregexp.New(`(?:^| )\d[\d.,]+`)
)

// prior favours what is about this paper, and long enough to answer.
func prior(p Passage, stems indexed, wantsFigure bool) float64 {
	weight := min(1, 0.5+0.5*float64(len(stems.text))/shortWords)
	if asideTitle.MatchString(p.Section) {
		weight *= asideFactor
	}
	if p.Kind == Table || ownWork.MatchString(p.Text) {
		weight *= ownWorkFactor
	}
	if wantsFigure && quantity.MatchString(p.Text) {
		weight *= figureFactor
	}
	return weight
}

// scores is BM25, with more for a word in the heading and for two words in a row.
func scores(all []indexed, terms []term) []float64 {
	total := 0
	for _, p := range all {
		total += len(p.text)
	}
	usualLength := max(float64(total)/float64(max(len(all), 1)), 1)
	scores := make([]float64, len(all))
	for _, t := range terms {
		holders := 0.0
		for _, p := range all {
			if slices.Contains(p.text, t.stem) {
				holders++
			}
		}
		rarity := leastRarity + math.Log(1+(float64(len(all))-holders+0.5)/(holders+0.5))
		for i, p := range all {
			scores[i] += t.weight * rarity * p.score(t, usualLength)
		}
	}
	return scores
}

func (p indexed) score(t term, usualLength float64) float64 {
	count, isPaired := 0.0, false
	for at, stem := range p.text {
		if stem == t.stem {
			count++
			isPaired = isPaired || at+1 < len(p.text) && p.text[at+1] == t.next
		}
	}
	length := 1 - lengthBias + lengthBias*float64(len(p.text))/usualLength
	score := count * (saturation + 1) / (count + saturation*length)
	if slices.Contains(p.heading, t.stem) {
		score += headingWeight
	}
	if isPaired {
		score += pairWeight
	}
	return score
}
