package cite

import "strings"

// mayHoldAddress spares most text the slower pattern.
func mayHoldAddress(text string) bool {
	return strings.Contains(text, "/") || strings.Contains(text, "www.")
}

func trimAddress(address string) string { return strings.TrimRight(address, `.,;:!?*_\”’`) }

// addLinks records each address in text that is not arXiv's, once for a document.
func (r *reader) addLinks(text string, line int) {
	if !mayHoldAddress(text) {
		return
	}
	for _, address := range otherAddress.FindAllString(text, -1) {
		address = trimAddress(strings.ReplaceAll(address, filler, ""))
		if lower := strings.ToLower(address); !strings.HasPrefix(lower, "http") && !strings.HasPrefix(lower, "www.") {
			address = "https://doi.org/" + address[strings.Index(address, "10."):]
		}
		// Another host's address that merely holds an id is a link like any other, and may be a lookalike.
		if ids := findIDs(address, false); r.linked[address] || arxivAddress.MatchString(address) || len(ids) > 0 && ids[0].start == 0 {
			continue
		}
		if r.linked == nil {
			r.linked = map[string]bool{}
		}
		r.linked[address] = true
		r.Links = append(r.Links, Link{address, line})
	}
}
