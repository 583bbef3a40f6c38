package skill

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/text/words"
)

// Weights are sums of rank.Rarity. They err towards accepting, since honest work must have a way through.
const (
	// enoughWeight ties a sentence to a claim by itself. No one word has as much.
	enoughWeight = 8.0
	// leastWeight does so if the paper has paperShare of the claim's weight.
	leastWeight = 1.5
	paperShare  = 0.28
	// ownShare of its weight is enough for a claim that has only a few common words.
	ownShare        = 0.5
	shortestAcronym = 3
)

// weighted is a text's words, by stem, with their rarity.
type weighted struct {
	weights map[string]float64
	runs    map[string]bool // as in topic
}

func weigh(text string) weighted {
	w := weighted{weights: map[string]float64{}, runs: topicOf(text).runs}
	for _, word := range words.Split(text) {
		if len(word) > 1 && !isGrammar(word) {
			w.weights[stemOf(word)] = rank.Rarity(word)
		}
	}
	return w
}

func (w weighted) total() (sum float64) {
	for _, weight := range w.weights {
		sum += weight
	}
	return sum
}

// shared is the weight of the words that are in both, or in one and spelt out in the other.
func (w weighted) shared(other weighted) (sum float64) {
	for stem, weight := range w.weights {
		if _, has := other.weights[stem]; has || len(stem) >= shortestAcronym && other.runs[stem] {
			sum += weight
		}
	}
	for stem, weight := range other.weights {
		if _, has := w.weights[stem]; !has && len(stem) >= shortestAcronym && w.runs[stem] {
			sum += weight
		}
	}
	return sum
}

// isLatin reports whether most of a text's letters are Latin.
func isLatin(text string) bool {
	balance := 0
	for _, r := range text {
		if unicode.Is(unicode.Latin, r) {
			balance++
		} else if unicode.IsLetter(r) {
			balance--
		}
	}
	return balance >= 0
}

// isComparable reports whether a claim and its evidence are in one script. If not, they can share no words.
func isComparable(claim string, q Quotation) bool { return isLatin(claim) == isLatin(q.Sentence) }

// isOnSubject reports whether a quoted sentence has enough of a claim's words, the rare ones counting most.
func isOnSubject(claim string, q Quotation) bool {
	claimed := weigh(display(claim))
	quoted := q.Sentence
	if q.isRow() {
		quoted = q.context // a row means nothing without its header and caption
	}
	inSentence := claimed.shared(weigh(quoted))
	if inSentence >= min(enoughWeight, ownShare*claimed.total()) {
		return true
	}
	around := weigh(display(q.Paper.Title+". "+q.Paper.Abstract) + " " + q.context)
	return (inSentence >= leastWeight || q.isRow()) && claimed.shared(around) >= paperShare*claimed.total()
}

// rarestWords names the words of a claim that say most about its subject.
func rarestWords(claim string) string {
	const most = 3
	all := slices.DeleteFunc(words.Split(display(claim)), func(word string) bool { return len(word) < 2 || isGrammar(word) })
	slices.SortFunc(all, func(a, b string) int {
		return cmp.Or(cmp.Compare(rank.Rarity(b), rank.Rarity(a)), strings.Compare(a, b))
	})
	all = slices.Compact(all)
	return words.Shorten(strings.Join(all[:min(len(all), most)], ", "), 100)
}

// checkClipping refuses a quotation that leaves out a negation or a condition of its sentence.
func (r *Ruling) checkClipping(q Quotation) {
	quoted := quoteJSON(words.Shorten(q.Matched, 60))
	if o, omits := q.match.Omitted(); omits {
		r.refuse("quote", fmt.Sprintf("%s leaves out its clause's %s (%s) in %s.", quoted, o.Kind, quoteJSON(o.Word), q.Paper.ID),
			"Call arxiv_report again with the whole sentence, and the stance that it bears out: "+quoteJSON(words.Shorten(q.Sentence, 1500)))
	}
}
