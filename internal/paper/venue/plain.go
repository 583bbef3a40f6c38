package venue

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

var (
	// formalWords may stand in the name of any venue without making it another.
	formalWords = strings.Fields(`proceedings annual international intl joint conference meeting advances ieee acm cvf computer society pmlr
		volume pages pp long short papers main track poster oral spotlight workshops findings
		first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth
		sixteenth seventeenth eighteenth nineteenth twentieth twenty thirtieth thirty fortieth forty fiftieth fifty`)
	// aclWords are in the full names of all the conferences of the Association for Computational Linguistics.
	aclWords  = strings.Fields("association computational linguistics natural language processing human technologies hlt ijcnlp afnlp")
	aclVenues = words.Set("ACL NAACL EACL AACL EMNLP")

	clauseEnd  = lazyregexp.New(`[,:;()\[\]|–—]|--| - |//|\pL*\.`)
	meeting    = lazyregexp.New(`(?i)\b(?:proc|proceedings|conf|conference|meeting|symposium|journal|transactions)\b`)
	opensVenue = lazyregexp.New(`(?i)^in\b`)
	goesOn     = lazyregexp.New(`\band\b|&`)
	editors    = lazyregexp.New(`(?i)^.*\b(?:eds?|editors?)\b`)
)

// IsPlain reports whether text names a well-known venue and no other. Many a lesser one has a
// famous name in its own, as the International Conference on Machine Learning and Applications has.
func IsPlain(text string) bool {
	known := All(text)
	own := vocabulary(known)
	isForeign := func(word string) bool { return word[0] > '9' && !words.IsFunction(word) && !opensOneOf(word, own) }
	return len(known) > 0 && !slices.ContainsFunc(words.Split(strings.Join(namingClauses(text), " ")), isForeign)
}

// vocabulary is every word that the names of some well-known venues may have.
func vocabulary(known []string) []string {
	all := slices.Clone(formalWords)
	for _, short := range known {
		v := byShortName(short)
		all = append(all, words.Split(short+" "+v.spellings+" "+v.full)...)
		if aclVenues[short] {
			all = append(all, aclWords...)
		}
	}
	return all
}

// opensOneOf allows for an abbreviation, and for a year run on to an acronym.
func opensOneOf(word string, all []string) bool {
	word = strings.TrimRight(word, "0123456789")
	return slices.ContainsFunc(all, func(whole string) bool { return strings.HasPrefix(whole, word) })
}

// namingClauses leaves out the people, places, dates and publishers around a venue's name.
func namingClauses(text string) (naming []string) {
	if afterEditors := editors.ReplaceAllString(text, ""); len(All(afterEditors)) > 0 {
		text = afterEditors
	}
	for _, clause := range clauses(text, vocabulary(All(text))) {
		namesOne := len(All(clause)) > 0 || meeting.MatchString(clause) || opensVenue.MatchString(clause)
		if namesOne || len(naming) > 0 && goesOn.MatchString(clause) {
			naming = append(naming, strings.TrimPrefix(clause, "In "))
		}
	}
	return naming
}

// clauses cuts at punctuation, but not at the full stop of a word of the vocabulary that is cut short.
func clauses(text string, vocabulary []string) (all []string) {
	start := 0
	for _, at := range clauseEnd.FindAllStringIndex(text, -1) {
		word, hasStop := strings.CutSuffix(strings.ToLower(text[at[0]:at[1]]), ".")
		isCutShort := word != "" && slices.ContainsFunc(vocabulary, func(whole string) bool { return len(whole) > len(word)+1 && strings.HasPrefix(whole, word) })
		end := at[0]
		if hasStop {
			end = at[1] - len(".")
		}
		if !hasStop || !isCutShort {
			all = append(all, strings.TrimSpace(text[start:end]))
			start = at[1]
		}
	}
	return append(all, strings.TrimSpace(text[start:]))
}
