package cite

import (
	"strings"
	"unicode"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
)

var (
	listingLinks = lazyregexp.New(`\[(?:pdf|ps)(?:, \w+)*\]$`)
	// lineLabel is an Org property, a label in bold, or a label from an arXiv listing.
	lineLabel  = lazyregexp.New(`^(?::[A-Z_]+:|\*\*[^*]{2,30}(?::\*\*|\*\*:)|(?:Subjects|Comments|Journal-ref): )`)
	titleLabel = lazyregexp.New(`(?i)^[*_]*(?:(?:paper )?title|paper|article|reference)[*_]*:`)
)

// opensField reports whether a line is a new part of its entry, and not the wrapped rest of the last one.
func (s *splitter) opensField(line string) bool {
	if s.listing || withoutIcons(line) != line || lineLabel.MatchString(line) {
		return true
	}
	if !s.hasID || strings.HasSuffix(s.last, ",") || !opensWithID(string(s.joined[:min(len(s.joined), 200)])) || !titleCase(s.last) {
		return false
	}
	authors, rest := names.Leading(line)
	return authors.Evident() && len(words.Split(rest)) < 2
}

func isIcon(r rune) bool {
	return r >= '←' && unicode.In(r, unicode.So, unicode.Sk) || r == '\ufe0f' || r == '\u20e3'
}

// withoutIcons removes the emoji that text opens with.
func withoutIcons(text string) string {
	return strings.TrimLeftFunc(text, func(r rune) bool { return r == ' ' || isIcon(r) })
}

// isLoneID reports whether a line holds an id and nothing else.
func isLoneID(line string) bool {
	if len(line) > 200 {
		return false
	}
	ids := findIDs(line, false)
	return len(ids) == 1 && strings.Trim(line[:ids[0].start]+line[ids[0].end:], " \t<>()") == ""
}
