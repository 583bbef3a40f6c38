package skill

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// Opinion is what language models make of a quoted sentence beside the claim. The zero value says nothing.
type Opinion struct {
	Close, Far bool   // in meaning; with neither, their words decide whether they are on one subject
	Stance     string // Supports or Contradicts, if a model is sure
}

const insisting = " If you have reread it and stand by it, send the same claim and quotation again: " +
	"the check is then stored as disputed, and the user sees this objection first."

// checkSupport refuses a quotation once. If it comes again, the objection stays on it.
func (r *Ruling) checkSupport(trail Trail, claim string, q *Quotation) {
	objection, fix := objectionTo(claim, *q, trail.Opinions[q.Sentence])
	if objection == "" {
		return
	}
	key := fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendln(nil, words.Split(tex.ToUnicode(claim)), q.Paper.ID.Base, q.Sentence)))
	if slices.Contains(trail.Refused, key) {
		q.Objection = "It " + objection + "."
		return
	}
	r.Refused = append(r.Refused, key)
	r.refuse("support", fmt.Sprintf("%s, from %s, %s.", quoteJSON(words.Shorten(q.Matched, 60)), q.Paper.ID, objection), fix)
}

// objectionTo returns what is wrong with a quotation, or "". It checks the subject first, since a model may take a
// sentence about something else for a contradiction.
func objectionTo(claim string, q Quotation, o Opinion) (objection, fix string) {
	switch {
	case o.Far || !o.Close && isComparable(claim, q) && !isOnSubject(claim, q):
		return "seems to be on another subject than the claim",
			"Quote a sentence that speaks of it (" + cmp.Or(keyWords(tex.ToUnicode(claim)), "the claim's key terms") + "), or leave this one out. If it does so in other words, " +
				"call arxiv_report again with the paper's terms in the claim, or extend the quotation to the sentence that names the subject." + insisting
	case q.Stance == Supports && o.Stance == Contradicts:
		objection = "is given as supporting the claim, but the local judge reads its sentence as saying the opposite"
	case q.Stance == Contradicts && o.Stance == Supports && len(figureCaveats(claim, []Quotation{q})) == 0: // a model may miss that a number differs
		objection = "is given as contradicting the claim, but the local judge reads its sentence as saying the same"
	default:
		return "", ""
	}
	return objection, fmt.Sprintf(`The judge is a small model, and can be wrong. If it is right, call arxiv_report again with "stance": %q `+
		`and the verdict that follows, or correct the claim.%s The sentence is: %s`, o.Stance, insisting, quoteJSON(words.Shorten(q.Sentence, 1000)))
}

// IsEnglishProse reports whether a model of English can compare the quotation's sentence with a claim. It cannot read a table's row.
func (q Quotation) IsEnglishProse(claim string) bool {
	return !q.isRow() && isEnglish(claim) && isEnglish(q.Sentence)
}

// isEnglish reports whether most of a text's words are known from abstracts. Names such as RLHF are in any language,
// and a short word such as "de" is known without being English.
func isEnglish(text string) bool {
	const shortest = 4
	balance := 0
	for _, word := range strings.FieldsFunc(tex.ToUnicode(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		letters, lower := []rune(word), strings.ToLower(word)
		switch {
		case slices.ContainsFunc(letters, func(r rune) bool { return !unicode.In(r, unicode.Latin, unicode.Greek, unicode.Common) }):
			return false
		case len(letters) == 1 || slices.ContainsFunc(letters[1:], unicode.IsUpper):
		case isGrammar(lower):
			balance++
		case !rank.IsKnown(lower):
			balance--
		case len(letters) >= shortest:
			balance++
		}
	}
	return balance >= 0
}

func disputeCaveats(quotations []Quotation) (all []string) {
	for _, q := range quotations {
		caveat := fmt.Sprintf("A quotation from %s is disputed. %s", q.Paper.ID, q.Objection)
		if q.Objection != "" && !slices.Contains(all, caveat) {
			all = append(all, caveat)
		}
	}
	return all
}
