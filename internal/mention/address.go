package mention

import (
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

const doiShape = `10\.\d{4,9}/(?:[^\s<>"'\[\](){},|\x00]|\([^\s()]*\))+`

var (
	address = lazyregexp.New(`(?i)(?:https?://|\bwww\.[a-z0-9-]+\.[a-z])(?:[^\s<>"'\x60\[\](){}|\x00]|\([^\s()]*\))+|\b(?:doi: ?)?` + doiShape)
	doi     = lazyregexp.New(`\b` + doiShape)
	ofArxiv = lazyregexp.New(`(?i)^(?:https?://)?(?:[\w-]+\.)*arxiv\.org(?:/|$)|10\.48550/`)
)

const closingMarks = `.,;:!?*_\”’`

// Addresses returns the ranges of the web addresses and DOIs in text.
func Addresses(text string) [][]int {
	if !strings.Contains(text, "/") && !strings.Contains(text, "www.") {
		return nil
	}
	ranges := address.FindAllStringIndex(text, -1)
	for _, at := range ranges {
		at[1] = at[0] + len(strings.TrimRight(text[at[0]:at[1]], closingMarks))
	}
	return ranges
}

// URL gives a DOI its address, and leaves a web address as it is.
func URL(address string) string {
	lower := strings.ToLower(address)
	if strings.HasPrefix(lower, "http") || strings.HasPrefix(lower, "www.") {
		return address
	}
	return "https://doi.org/" + address[max(strings.Index(address, "10."), 0):]
}

// IsArxivs reports an address of arXiv's, or of a paper's page at a known mirror. Another
// host's address that merely holds an id may be a lookalike.
func IsArxivs(address string) bool {
	ids := Find(address)
	return ofArxiv.MatchString(address) || len(ids) > 0 && ids[0].Start == 0
}

// DOI returns the first in text that is not arXiv's own, or "".
func DOI(text string) string {
	if !strings.Contains(text, "10.") {
		return ""
	}
	for _, found := range doi.FindAllString(strings.NewReplacer("%2F", "/", "%2f", "/").Replace(text), -1) {
		if !ofArxiv.MatchString(found) {
			found, _, _ = strings.Cut(found, "?")
			return strings.TrimRight(found, closingMarks)
		}
	}
	return ""
}
