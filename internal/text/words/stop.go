package words

import "strings"

const unindexedWords = `a an and are as at be but by for if in into is it no not of on or such that the their
	then there these they this to was will with`

var (
	unindexed = Set(unindexedWords)
	function  = Set(unindexedWords + ` about after all also am among any anyone anything been before being between
	both can can't could did do does doesn't doing don't during each had has have having he her here him his how i i'm
	isn't it's its itself just may me might more most much must my nor other our ours over please shall she should so some
	than them those through too under until upon us very via vs we were what what's when where whether which while who
	whom whose why within would you your versus regarding concerning`)
	generic = Set(`paper papers article articles study studies studied studying research researches researchers
	literature publication publications preprint preprints work works arxiv evidence finding findings result results
	recent recently latest new known existing related relevant cite ids resource resources reference references
	show shows showed shown showing find finds found tell list give provide provides provided providing mention mentions
	discuss discusses discussed discussing propose proposes proposed proposing introduce introduces introduced
	suggest suggests demonstrate demonstrates demonstrated investigate investigates investigated investigating
	explore explores explored exploring examine examines examined focus focuses focused focusing
	use uses used using utilize utilized utilizes utilizing employ employs employed apply applies applied
	help helps helped helping hurt hurts hurting harm harms harmed harming improve improves improved improving
	increase increases increased increasing reduce reduces reduced reducing decrease decreases decreased
	affect affects affected affecting effect effects impact impacts cause causes caused degrade degrades degraded
	boost boosts enhance enhances enhanced worsen worsens outperform outperforms better worse best good bad
	make makes made really actually approach approaches method methods technique techniques way ways`)
)

// IsUnindexed reports whether arXiv leaves a folded word out of its index.
// ANDing such a word wipes out a search's results.
func IsUnindexed(word string) bool { return unindexed[word] }

// IsFunction reports whether a folded word carries grammar rather than topic.
func IsFunction(word string) bool { return function[word] }

// IsGeneric reports whether a folded word is about research in general, or is
// a verb of effect, and so says little about which papers are wanted.
func IsGeneric(word string) bool { return generic[word] }

// IsTopical reports whether a folded word says something of a paper's subject.
func IsTopical(word string) bool {
	return len(word) > 1 && strings.Trim(word, "0123456789") != "" && !IsFunction(word) && !IsGeneric(word)
}

// Set makes a set of the space-separated words in list.
func Set(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

var questionOpeners = Set("what which who whom whose when where why how do does did is are was were can could should would will has have")

// IsQuestion reports whether text has a question mark, or starts with a word such as "what".
func IsQuestion(text string) bool {
	all := Split(text)
	return strings.ContainsAny(text, "?？") || len(all) > 2 && questionOpeners[all[0]]
}

// EndsInFunctionWord reports whether text ends in a word such as "of", and so cannot be whole.
func EndsInFunctionWord(text string) bool { return function[text[strings.LastIndexByte(text, ' ')+1:]] }
