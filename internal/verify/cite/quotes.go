package cite

import (
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

var (
	// quoted also takes the undecodable bytes that were curly quotation marks.
	quoted = lazyregexp.New(`["“«„]([^"“”«»\n\t]{3,})["”»“]|(?:^|[ (])(?:['‘]|\x{fffd})([\p{Lu}\d$].{6,}?)(?:['’]|\x{fffd})(?:$|[ ,.;:)])|(?:^|[ (])‘(\pL.{6,}?)’(?:$|[ ,.;:)])`)

	speechCue = lazyregexp.New(`(?i)\b(?:says?|said|stat(?:es?|ed|ing)|writes?|wrote|report(?:s|ed)?|not(?:es?|ed|ing)|claim(?:s|ed)?|conclud\w+|argu\w+|` +
		`finds?|found|shows?|showed|observ\w+|that|abstract|quot\w+|words|puts? it|according to|reads)\b[^"“]{0,60}["“]?$`)
	exampleCue = lazyregexp.New(`(?i)\b(?:if|when|whenever|suppose|imagine|e\.g|such as|like|example|instance|prompt\w*|ask\w*|phrases?|instead of|might|could|would)\b[^.]{0,60}["“]?$`)
)

// quotedIn returns the insides of the quotation marks in text.
func quotedIn(text string) (all []textRange) {
	if !strings.ContainsAny(text, "\"“«„‘'\ufffd") {
		return nil
	}
	for _, at := range quoted.FindAllStringSubmatchIndex(text, maxQuotes) {
		all = append(all, textRange{max(at[2], at[4], at[6]), max(at[3], at[5], at[7])})
	}
	return all
}

// isCredited reports whether quoted words are given as a paper's own. They must stand
// right before its citation, or be reported speech in the same sentence, and not an example.
func isCredited(lead, gap string, precedes bool) bool {
	const nearWords = 4
	if exampleCue.MatchString(lead) || len(words.Sentences(gap+"A")) > 2 {
		return false
	}
	return precedes && len(words.Split(gap)) <= nearWords || speechCue.MatchString(lead) && !strings.ContainsAny(gap[min(len(gap), len("”")):max(len(gap)-len("“"), min(len(gap), len("”")))], `"“`)
}

// isQuotation reports whether quoted words are a quotation, and not a term or a title. It goes by their number and their case.
func isQuotation(text string) bool { return len(strings.Fields(text)) >= 5 && isSentenceCase(text) }

// isSentenceCase reports whether most words after the first have no capital, the function words aside.
func isSentenceCase(text string) bool {
	balance := 0
	for i, word := range strings.Fields(text) {
		if i > 0 && word != strings.ToLower(word) {
			balance--
		} else if i > 0 && !words.IsFunction(word) {
			balance++
		}
	}
	return balance > 0
}
