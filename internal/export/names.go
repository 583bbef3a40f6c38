package export

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/papersift/papersift/internal/tex"
	"github.com/papersift/papersift/internal/words"
)

// name is an author in Unicode: a person in parts, or a literal that must not
// be split, such as a collaboration.
type name struct {
	Family  string `json:"family,omitempty"`
	Given   string `json:"given,omitempty"`
	Suffix  string `json:"suffix,omitempty"`
	Literal string `json:"literal,omitempty"`
}

func (n name) String() string {
	return words.Clean(n.Literal + " " + n.Given + " " + n.Family + " " + n.Suffix)
}

var (
	groupWords = words.Set(`collaboration collaborations consortium team group project committee initiative institute
		university laboratory lab labs foundation association society network community survey experiment council
		alliance center centre research inc contributors authors others`)
	particles = words.Set(`van von de der den del della di da das do dos du la le ten ter bin ibn al el`)

	suffixShape = regexp.MustCompile(`^(?:[JS]r\.?|II|III|IV)$`)
	// Records keep scraps of the sentence that their author list was cut from.
	listScraps = regexp.MustCompile(`^(?:and |& |(?:for|on behalf of) the )+|(?: and| &|[,;])+$`)
	entity     = regexp.MustCompile(`&#?\w+;`)
)

func parseNames(authors []string) []name {
	var names []name
	for _, author := range authors {
		text := words.Clean(entity.ReplaceAllStringFunc(tex.ToUnicode(author), html.UnescapeString))
		text = strings.TrimSpace(listScraps.ReplaceAllString(text, ""))
		switch last := len(names) - 1; {
		case text == "" || text == ":":
		case suffixShape.MatchString(text) && last >= 0 && names[last].Given != "" && names[last].Suffix == "":
			names[last].Suffix = text // "Doran, Jr." cut at its comma
		default:
			for _, one := range splitPeople(text) {
				names = append(names, parseName(one))
			}
		}
	}
	return names
}

var listSeparator = regexp.MustCompile(`; | & `)

// splitPeople undoes "A. Doe & B. Roe" given as one author, but not "Doe & Sons".
func splitPeople(text string) []string {
	people := listSeparator.Split(text, -1)
	if slices.ContainsFunc(people, func(s string) bool { return len(strings.Fields(s)) < 2 || isGroup(s) }) {
		return []string{text}
	}
	return people
}

func parseName(text string) name {
	if isGroup(text) || strings.ContainsAny(text, `&(){}\$;`) {
		return name{Literal: text}
	}
	var n name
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
		n.Family, n.Given = strings.Join(parts[0], " "), strings.Join(parts[1], " ")
	case len(parts) == 1 && len(parts[0]) > 1:
		fields := parts[0]
		cut := 1
		for cut < len(fields)-1 && !startsFamily(fields[cut]) {
			cut++
		}
		n.Given, n.Family = strings.Join(fields[:cut], " "), strings.Join(fields[cut:], " ")
	default:
		return name{Literal: text}
	}
	return n
}

// startsFamily allows for "Luc Van Gool" and "Fernando De la Torre"; other
// capitalised particles are too often given names.
func startsFamily(word string) bool {
	return particles[word] || word == "Van" || word == "Von" || word == "De" || word == "Del" || word == "Della"
}

func isGroup(text string) bool {
	fields := words.Split(text)
	return slices.ContainsFunc(fields, func(word string) bool { return groupWords[word] || word == "and" }) ||
		len(fields) > 1 && strings.HasSuffix(text, " AI") && strings.ContainsFunc(text, unicode.IsLower)
}

func displayNames(authors []string) []string {
	var list []string
	for _, n := range parseNames(authors) {
		list = append(list, n.String())
	}
	return list
}
