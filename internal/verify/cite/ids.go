package cite

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// mention is an id in some text; the range takes in its prefix or address.
type mention struct {
	start, end int
	written    string
	id         arxiv.ID
	fault      string
}

func (m mention) samePaper(other mention) bool {
	return m.id.Base == other.id.Base && (m.id.Base != "" || m.written == other.written)
}

var (
	// A space may stand wherever a PDF could have broken the line.
	newShape = lazyregexp.New(`(?i)^(?:\d{4}|yymm|[\dx]{4})\. ?(?:\d{3,}[x?]*|\d*[x?]{2,}\d*|n{4,5})(?:v\d+)?`)
	oldShape = lazyregexp.New(`(?i)[a-z]+(?:-[a-z]+)?(?:\.[a-z-]{2,12})?/ ?\d{7}(?:v\d+)?$`)
	// offered matches what comes right before an id that is plainly offered as one.
	offered = lazyregexp.New(`(?i)(?:` +
		`(?:https?: ?// ?)?(?:[a-z0-9-]+\. ?)*(?:(?:arxiv|alphaxiv|ar5iv)\. ?org/ ?[a-z-]+/ ?(?:arxiv:)?|(?:huggingface|hf)\.co/papers/|arxiv-vanity\.com/papers/)|` +
		`(?:(?:https?: ?// ?)?(?:dx\.)?doi\. ?org/ ?|doi: ?)?10\. ?48550(?:/|%2f) ?arxiv\. ?|` +
		`@?arxiv(?:[ -](?:preprints?|e-?prints?|id|identifier|number|no\.|link|paper))?[*_]*(?:[ :.#=/_-]|%3a)*[*_` + "`" + `]* ?(?:abs/ ?)?|` +
		`\babs/ ?|eprint[ :=]+)$`)
	idTail = lazyregexp.New(`^(?:\.pdf)?/?(?:[#?][\w=&.%-]+)?(?: ?\[[a-z-]+(?:\.[A-Za-z-]+)?(?:, ?[\w.-]+)*\])?`)

	paperCue    = lazyregexp.New(`(?i)arxiv|\b(?:papers?|preprints?|ids?|see|cf|cite[sd]?|et al)\b`)
	quantityCue = lazyregexp.New(`(?i)(?:[$€£¥=<>≈~+±×]|\w ?[*/]|\b(?:price[sd]?|costs?|loss|score[sd]?|value|total|mean|average|sum|rate|time|took|reached|equals?|` +
		`balance|amount|error|accuracy|perplexity|latency|version|build|release|invoice|order|ticket|port|phone|isbn|issn|usd|eur|rose|fell|dropped|measured|about|approximately)` +
		`(?: (?:of|is|was|at|to|from|by|number|no\.))?:?) ?$`)
	unit = lazyregexp.New(`^ ?(?:[%°€$×]|(?i:[mnµk]?s|sec\w*|[kmgt]i?b|[kmg]?hz|[kcmn]?m|kg|[kmg]?ev|usd|eur|dollars|euros|points|tokens|units|meters|metres|steps)\b)`)
)

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isAlphanumeric(c byte) bool { return isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'z' }

// findIDs returns the ids in one block of text. A number with no prefix counts
// only if it is a valid id and nothing says that it is a quantity; in a field
// or a list of ids, idsExpected makes every one count.
func findIDs(text string, idsExpected bool) []mention {
	var found []mention
	floor := 0
	for i := 0; i < len(text); i++ {
		start, end := shapeAt(text, i, floor)
		if start < 0 {
			continue
		}
		before, after := text[max(start-70, floor):start], text[end:min(end+60, len(text))]
		m := mention{start: start, end: end, written: strings.ReplaceAll(text[start:end], " ", "")}
		var err error
		if m.id, err = arxiv.ParseID(m.written); err != nil {
			_, m.fault, _ = strings.Cut(err.Error(), "arXiv id: ")
		}
		prefix := ""
		if lower := strings.ToLower(before); strings.Contains(lower, "xiv") || strings.Contains(lower, "s/") || strings.Contains(lower, "eprint") || strings.Contains(lower, "ar5iv") {
			prefix = offered.FindString(before)
		}
		if prefix == "" && (strings.Contains(text[start:end], " ") || !isBareID(m, before, after, idsExpected)) ||
			err != nil && strings.Contains(text[start:end], " ") { // "arXiv 2020. 123" is a year and a page
			continue
		}
		m.start, m.end = start-len(prefix), end+len(idTail.FindString(after))
		if strings.HasPrefix(text[m.end:], "(") && text[m.end-1] == ']' { // a link's label, not a class
			m.end = end
		}
		found, floor, i = append(found, m), m.end, m.end-1
	}
	return found
}

// shapeAt returns the range of anything shaped like an id whose dot or slash is at i, or -1.
func shapeAt(text string, i, floor int) (start, end int) {
	switch {
	case text[i] == '.' && i-4 >= floor && (isDigit(text[i-1]) || strings.ContainsRune("xXmM", rune(text[i-1]))):
		if shape := newShape.FindString(text[i-4 : min(i+20, len(text))]); shape != "" {
			return i - 4, i - 4 + len(withoutQuestionMark(shape))
		}
	case text[i] == '/' && i+7 < len(text) && isDigit(text[i+2]) && isDigit(text[i+7]):
		end = i + 2
		for end < len(text) && (isDigit(text[end]) || text[end] == 'v' && end+1 < len(text) && isDigit(text[end+1])) {
			end++
		}
		if shape := oldShape.FindString(text[max(i-24, floor):end]); shape != "" {
			if lower := strings.ToLower(shape); strings.HasPrefix(lower, "arxiv.") || strings.HasPrefix(lower, "arxiv-") {
				shape = shape[len("arxiv."):]
			}
			return end - len(shape), end
		}
	}
	return -1, -1
}

// withoutQuestionMark keeps a question mark only where it stands for a missing digit.
func withoutQuestionMark(shape string) string {
	digits, _, asked := strings.Cut(shape, "?")
	if !asked {
		return shape
	}
	if _, err := arxiv.ParseID(digits); err == nil || len(digits) >= len("2401.12345") {
		return digits
	}
	return shape
}

func isBareID(m mention, before, after string, idsExpected bool) bool {
	bullet := before == "-" && opensDescription.MatchString(after) // any other dash is a minus sign
	if before != "" && (isAlphanumeric(before[len(before)-1]) || strings.ContainsRune("./-=#", rune(before[len(before)-1]))) && !bullet ||
		after != "" && isAlphanumeric(after[0]) || len(after) > 1 && strings.ContainsRune(".-/", rune(after[0])) && isDigit(after[1]) {
		return false // part of a longer number, a DOI or an address
	}
	if stem, joined := strings.CutSuffix(before, "_"); joined && stem != "" && isAlphanumeric(stem[len(stem)-1]) {
		return false // part of a file's or a variable's name
	}
	if token := before[strings.LastIndexAny(before, " (<")+1:]; strings.Contains(token, "://") || strings.Contains(token, "10.") && strings.Contains(token, "/") {
		return false
	}
	if idsExpected || m.fault != "" {
		return idsExpected
	}
	if m.id.Version > 0 || strings.Contains(m.id.Base, "/") {
		return true
	}
	if quantityCue.MatchString(before) || unit.MatchString(after) {
		return false
	}
	trimmed := strings.TrimRight(before, " *`")
	bracketed := strings.HasSuffix(trimmed, "[") || strings.HasSuffix(trimmed, "(") || strings.HasSuffix(trimmed, "@")
	if paperCue.MatchString(before + " " + after) {
		return true
	}
	if otherDecimal.MatchString(withoutIDShapes(before + " " + after)) {
		return false // one figure among others
	}
	// Four decimals are common in figures, and five are not.
	return len(m.id.Base) == 10 || bracketed || trimmed == ""
}

var (
	otherDecimal = lazyregexp.New(`\d\.\d{3,}`)
	idShape      = lazyregexp.New(`\d\d(?:0[1-9]|1[0-2])\.\d+|^\d*\.\d+`)
)

func withoutIDShapes(text string) string { return idShape.ReplaceAllString(text, " ") }

// distinct keeps one mention of each paper, preferring one that names a version.
func distinct(mentions []mention) []mention {
	var kept []mention
	for _, m := range mentions {
		if i := slices.IndexFunc(kept, m.samePaper); i < 0 {
			kept = append(kept, m)
		} else if kept[i].id.Version == 0 {
			kept[i] = m
		}
	}
	return kept
}

// onlyIDs reports whether text is a list of ids and nothing else, as someone would paste to check them.
func onlyIDs(text string) bool {
	valid, all := 0, 0
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t\n,;*•", r) }) {
		if _, err := arxiv.ParseID(field); err == nil {
			valid++
		} else if field == "-" {
			continue
		} else if newShape.FindString(field) != field {
			return false
		}
		all++
	}
	return all > 0 && (2*valid >= all || all == 1 && len(words.Clean(text)) >= len("2401.12345"))
}
