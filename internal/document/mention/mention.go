// Package mention finds arXiv ids, DOIs and web addresses in text, however they
// were wrapped, abbreviated or hidden in another address.
package mention

import (
	"net/url"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// ID is an id in some text. Its range takes in its prefix or address.
type ID struct {
	Start, End int
	Written    string
	ID         arxiv.ID // zero if Written cannot be an id
	Fault      string   // why not
	Offered    bool     // a prefix or an address says that it is arXiv's
}

// SamePaper reports whether two ids are of one paper, whatever their versions.
func (m ID) SamePaper(other ID) bool {
	return m.ID.Base == other.ID.Base && (m.ID.Base != "" || m.Written == other.Written)
}

var (
	newShape = lazyregexp.New(`(?i)^(?:\d{4}|yymm|[\dx]{4})\.(?:\d{3,}[x?]*|\d*[x?]{2,}\d*|n{4,5})(?:v\d+)?`)
	oldShape = lazyregexp.New(`(?i)[a-z]+(?:- ?[a-z]+)?(?:\.[a-z-]{2,12})?/ ?\d{7}(?:v\d+)?$`)
	// prefix is what offers a number as an id. A space may stand wherever a line was broken.
	prefix = lazyregexp.New(`(?i)(?:` +
		`(?:https?: ?// ?)?(?:[a-z0-9-]+\. ?)*(?:(?:arxiv|alphaxiv|ar5iv)\. ?org ?/ ?[a-z-]+ ?/ ?(?:arxiv:)?|(?:huggingface|hf)\.co/papers/|arxiv-vanity\.com/papers/)|` +
		`(?:(?:https?: ?// ?)?(?:dx\.)?doi\. ?org/ ?|doi: ?)?10\. ?48550 ?(?:/|%2f) ?arxiv ?\. ?|` +
		`@?arxiv(?:[ -](?:preprints?|e-?prints?|id|identifier|number|no\.|link|paper))?[*_]*(?:[ :.#=/_-]|%3a)*[*_\x60]* ?(?:abs/ ?)?|` +
		`\babs/ ?|eprint[ :=]+)$`)
	// runOnYear is a year that a style has set right after an id.
	runOnYear = lazyregexp.New(`^20[0-3]\d(?:\D|$)`)
	tail      = lazyregexp.New(`^(?:\.pdf)?/?(?:[#?][\w=&.%:~,+-]*[\w%])?(?: ?\[[a-z-]+(?:\.[A-Za-z-]+)?(?:, ?[\w.-]+)*\])?`)
)

const (
	prefixReach  = 70 // bytes
	longestShape = len("2401.12345v100") + 4
)

// Find returns the ids in text. A number with no prefix counts only if it is a
// valid id, and nothing says that it is a quantity.
func Find(text string) []ID { return find(text, false) }

// FindAll is Find for a field or a list of ids, where anything of an id's shape counts.
func FindAll(text string) []ID { return find(text, true) }

// Has reports whether text has an id.
func Has(text string) bool { return len(Find(text)) > 0 }

func find(text string, expected bool) (found []ID) {
	floor := 0
	for i := 0; i < len(text); i++ {
		m, ok := at(text, i, floor)
		if !ok {
			continue
		}
		before := oneLine(text[max(m.Start-prefixReach, floor):m.Start])
		after := text[m.End:min(m.End+200, len(text))]
		offer := prefixOf(before)
		m.Offered = offer != ""
		altered := m.Written != text[m.Start:m.End]
		if !m.Offered && (altered || !isBare(m, before, after, expected)) {
			continue
		}
		m.Start -= len(offer)
		m.End += len(tail.FindString(after))
		found = append(found, m)
		floor, i = m.End, m.End-1
	}
	return found
}

func oneLine(text string) string { return strings.ReplaceAll(text, "\n", " ") }

func prefixOf(before string) string {
	lower := strings.ToLower(before)
	for _, usual := range []string{" arxiv:", "(arxiv:", " https://arxiv.org/abs/"} { // these spare the slow pattern
		if strings.HasSuffix(" "+lower, usual) && !strings.HasSuffix(lower, "/ arxiv:") {
			return before[len(before)-len(usual)+1:]
		}
	}
	for _, sign := range []string{"xiv", "s/", "eprint", "ar5iv"} {
		if strings.Contains(lower, sign) {
			return prefix.FindString(before)
		}
	}
	return ""
}

// at reads the id whose first digit, dot or slash is at i.
func at(text string, i, floor int) (m ID, ok bool) {
	switch c := text[i]; {
	case isDigit(c) && (i == 0 || !isDigit(text[i-1])):
		return brokenID(text, i)
	case c == '.' && i-4 >= floor && (isDigit(text[i-1]) || strings.ContainsRune("xXmM", rune(text[i-1]))):
		shape := withoutQuestionMark(newShape.FindString(text[i-4 : min(i+20, len(text))]))
		return parsed(i-4, i-4+len(shape), shape), shape != ""
	case c == '/' && i+7 < len(text) && isDigit(text[i+2]) && isDigit(text[i+7]):
		return oldStyle(text, i, floor)
	}
	return m, false
}

// Parse reads text that is meant as an id, whatever its shape.
func Parse(written string) ID { return parsed(0, len(written), written) }

func parsed(start, end int, written string) ID {
	m := ID{Start: start, End: end, Written: written}
	var err error
	m.ID, err = arxiv.ParseID(written)
	if err != nil {
		_, m.Fault, _ = strings.Cut(err.Error(), "arXiv id: ")
	}
	return m
}

// brokenID reads a valid id that a line break has cut, or whose dot a style has removed.
func brokenID(text string, start int) (m ID, ok bool) {
	var joined []byte
	gaps := 0
	for i := start; i < min(start+longestShape, len(text)); i++ {
		c := text[i]
		inNumber := isDigit(c) || (c == '.' || c == 'v' && len(joined) > 7) && startsNumber(text[i+1:])
		if c == ' ' || c == '\n' {
			gaps++
			continue
		}
		if !inNumber || gaps > 1 {
			break
		}
		joined = append(joined, c)
		endsNumber := isDigit(c) && (i+1 == len(text) || !isDigit(text[i+1]) && text[i+1] != 'v')
		if gaps == 0 && len(joined) >= len("0704.0001") && joined[4] == '.' && runOnYear.MatchString(text[i+1:min(i+6, len(text))]) {
			if m = parsed(start, i+1, string(joined)); m.Fault == "" {
				return m, true
			}
		}
		if !endsNumber || len(joined) < len("07040001") {
			continue
		}
		written := string(joined)
		if gaps == 0 && !strings.Contains(written, ".") {
			written = written[:4] + "." + written[4:]
		}
		if m = parsed(start, i+1, written); m.Fault == "" {
			return m, written != text[start:i+1]
		}
	}
	return m, false
}

func startsNumber(text string) bool {
	text = strings.TrimPrefix(strings.TrimPrefix(text, " "), "\n")
	return text != "" && isDigit(text[0])
}

func oldStyle(text string, slash, floor int) (m ID, ok bool) {
	end := slash + 2
	for end < len(text) && (isDigit(text[end]) || text[end] == 'v' && end+1 < len(text) && isDigit(text[end+1])) {
		end++
	}
	shape := oldShape.FindString(oneLine(text[max(slash-24, floor):end]))
	if lower := strings.ToLower(shape); strings.HasPrefix(lower, "arxiv.") || strings.HasPrefix(lower, "arxiv-") {
		shape = shape[len("arxiv."):]
	}
	m = parsed(end-len(shape), end, strings.ReplaceAll(shape, " ", ""))
	isStamp := strings.HasPrefix(strings.ToLower(shape), "submit/") // what a paper bears before it has an id
	return m, shape != "" && !isStamp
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

// InAddress returns the ids that an address leads to, also through a redirect
// that has encoded them. The words that it would highlight are no part of that.
func InAddress(address string) []ID {
	address, _, _ = strings.Cut(address, ":~:")
	for range 3 {
		ids := Find(address)
		decoded, err := url.PathUnescape(address)
		if len(ids) > 0 || err != nil || decoded == address {
			return ids
		}
		address = decoded
	}
	return nil
}

// Distinct keeps one mention of each paper, preferring one that names a version.
func Distinct(mentions []ID) []ID {
	var kept []ID
	for _, m := range mentions {
		i := slices.IndexFunc(kept, m.SamePaper)
		if i < 0 {
			kept = append(kept, m)
		} else if kept[i].ID.Version == 0 {
			kept[i] = m
		}
	}
	return kept
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isAlphanumeric(c byte) bool { return isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'z' }
