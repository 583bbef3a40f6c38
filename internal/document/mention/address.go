package mention

import (
	"html"
	"net/url"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// inBrackets is a part that older DOIs enclose, as in <391::AID-ASI1> or [0453:AOTE]. Its colon tells it from markup and from a citation's number.
const (
	inBrackets = `<\w*:[^\s<>]*>|\[\w*:[^\s\[\]]*\]|<>`
	doiShape   = `10\.\d{4,9}/(?:[^\s<>"'\[\](){},|\x00]|\([^\s()]*\)|` + inBrackets + `)+`
)

var (
	address = lazyregexp.New(`(?i)(?:https?://|\bwww\.[a-z0-9-]+\.[a-z])(?:[^\s<>"'\x60\[\](){}|\x00]|\([^\s()]*\)|` + inBrackets + `)+|\b(?:doi: ?)?` + doiShape)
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

// DOI returns the first in text that is not arXiv's own, or "". It passes over one inside
// a publisher's address, whose end cannot be told. In wrapped text, it may be cut short.
func DOI(text string) (found string, mayBeCut bool) {
	if !strings.Contains(text, "10.") {
		return "", false
	}
	text = percentEncoded.ReplaceAllStringFunc(texEscapes.Replace(html.UnescapeString(text)), percentDecoded)
	for _, at := range doi.FindAllStringIndex(text, -1) {
		found = text[at[0]:at[1]]
		lead := text[strings.LastIndexAny(text[:at[0]], " \n\t")+1 : at[0]]
		if ofArxiv.MatchString(found) || strings.Contains(lead, "/") && !strings.Contains(lead, "doi.org/") {
			continue
		}
		mayBeCut = strings.ContainsAny(found[len(found)-1:], "/-_(") || goesOn.MatchString(text[at[1]:min(at[1]+40, len(text))])
		return strings.TrimRight(afterDOI.ReplaceAllString(found, ""), closingMarks+"/"), mayBeCut
	}
	return "", false
}

var (
	texEscapes     = strings.NewReplacer(`{\_}`, "_", `\_`, "_", `\%`, "%", `\#`, "#", `$<$`, "<", `$>$`, ">")
	percentEncoded = lazyregexp.New(`%[2-7][0-9A-Fa-f]`)
	// afterDOI is a query, a fragment, the next identifier, or text that is set close.
	afterDOI = lazyregexp.New(`(?:\?|#.|;\pL|[^\x00-\x7f]).*`)
	goesOn   = lazyregexp.New(`^[(<]|^,\w|^\s+[\w./-]*\d`)
)

func percentDecoded(code string) string {
	char, _ := url.PathUnescape(code) // it has the shape of one
	return char
}
