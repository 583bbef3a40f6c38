package names

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// Author is one of a record's authors, in Unicode: a person in parts, or a literal
// that must not be split, such as a collaboration. Its JSON is a CSL name.
type Author struct {
	Family  string `json:"family,omitempty"`
	Given   string `json:"given,omitempty"`
	Suffix  string `json:"suffix,omitempty"`
	Literal string `json:"literal,omitempty"`
}

func (n Author) String() string {
	return words.Clean(n.Literal + " " + n.Given + " " + n.Family + " " + n.Suffix)
}

var (
	suffixShape = lazyregexp.New(`^(?:[JS]r\.?|II|III|IV)$`)
	// Records keep scraps of the sentence that their author list was cut from.
	listScraps = lazyregexp.New(`^(?:and |& |(?:for|on behalf of) the )+|(?: and| &|[,;])+$`)
	entity     = lazyregexp.New(`&#?\w+;`)
)

// OfRecord takes a record's authors apart, as a bibliography needs them.
func OfRecord(authors []string) []Author {
	var names []Author
	for _, author := range authors {
		text := words.Clean(entity.ReplaceAllStringFunc(tex.ToUnicode(author), html.UnescapeString))
		text = strings.TrimSpace(listScraps.ReplaceAllString(text, ""))
		switch last := len(names) - 1; {
		case text == "" || text == ":":
		case suffixShape.MatchString(text) && last >= 0 && names[last].Given != "" && names[last].Suffix == "":
			names[last].Suffix = text // "Doran, Jr." cut at its comma
		default:
			for _, one := range splitPeople(text) {
				names = append(names, parseAuthor(one))
			}
		}
	}
	return names
}

var listSeparator = lazyregexp.New(`; | & `)

// splitPeople undoes "A. Doe & B. Roe" given as one author, but not "Doe & Sons".
func splitPeople(text string) []string {
	people := listSeparator.Split(text, -1)
	if slices.ContainsFunc(people, func(s string) bool { return len(strings.Fields(s)) < 2 || isLiteral(s) }) {
		return []string{text}
	}
	return people
}

func parseAuthor(text string) Author {
	if isLiteral(text) || strings.ContainsAny(text, `&(){}\$;`) {
		return Author{Literal: text}
	}
	var n Author
	var parts [][]string // the words between commas
	for part := range strings.SplitSeq(text, ",") {
		fields := strings.Fields(part)
		if last := len(fields) - 1; last >= 0 && suffixShape.MatchString(fields[last]) && n.Suffix == "" {
			n.Suffix, fields = fields[last], fields[:last]
		}
		if len(fields) > 0 {
			parts = append(parts, fields)
		}
	}
	switch {
	case len(parts) == 2:
		n.Family = strings.Join(parts[0], " ")
		n.Given = strings.Join(parts[1], " ")
	case len(parts) == 1 && len(parts[0]) > 1:
		fields := parts[0]
		cut := 1
		for cut < len(fields)-1 && !startsFamily(fields[cut]) {
			cut++
		}
		n.Given = strings.Join(fields[:cut], " ")
		n.Family = strings.Join(fields[cut:], " ")
	default:
		return Author{Literal: text}
	}
	return n
}

// startsFamily allows for "Luc Van Gool" and "Fernando De la Torre"; other
// capitalised particles are too often given names.
func startsFamily(word string) bool {
	return particles[word] || word == "Van" || word == "Von" || word == "De" || word == "Del" || word == "Della"
}

// Display returns a record's authors as a person would write them.
func Display(authors []string) []string {
	var list []string
	for _, n := range OfRecord(authors) {
		list = append(list, n.String())
	}
	return list
}

// Surnames returns the family name of each of a record's authors, or the whole name of a body.
func Surnames(authors []string) (list []string) {
	for _, n := range OfRecord(authors) {
		list = append(list, cmp.Or(n.Literal, n.Family))
	}
	return list
}
