package skill

import (
	"fmt"
	"unicode"

	"github.com/papersift/papersift/internal/text/tex"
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

func (t topic) weight() (sum float64) {
	for _, weight := range t.weights {
		sum += weight
	}
	return sum
}

// sharedWeight is that of the words that are in both, or in one and spelt out in the other.
func (t topic) sharedWeight(other topic) (sum float64) {
	for stem, weight := range t.weights {
		if _, has := other.weights[stem]; has || len(stem) >= shortestAcronym && other.runs[stem] {
			sum += weight
		}
	}
	for stem, weight := range other.weights {
		if _, has := t.weights[stem]; !has && len(stem) >= shortestAcronym && t.runs[stem] {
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
	claimed := topicOf(tex.ToUnicode(claim))
	quoted := q.Sentence
	if q.isRow() {
		quoted = q.context // a row means nothing without its header and caption
	}
	inSentence := claimed.sharedWeight(topicOf(quoted))
	if inSentence >= min(enoughWeight, ownShare*claimed.weight()) {
		return true
	}
	around := topicOf(tex.ToUnicode(q.Paper.Title+". "+q.Paper.Abstract) + " " + q.context)
	return (inSentence >= leastWeight || q.isRow()) && claimed.sharedWeight(around) >= paperShare*claimed.weight()
}

// checkClipping refuses a quotation that leaves out a negation or a condition of its sentence.
func (r *Ruling) checkClipping(q Quotation) {
	quoted := quoteJSON(words.Shorten(q.Matched, 60))
	if o, omits := q.match.Omitted(); omits {
		r.refuse("quote", fmt.Sprintf("%s leaves out its clause's %s (%s) in %s.", quoted, o.Kind, quoteJSON(o.Word), q.Paper.ID),
			"Call arxiv_report again with the whole sentence, and the stance that it bears out: "+quoteJSON(words.Shorten(q.Sentence, 1500)))
	}
}
