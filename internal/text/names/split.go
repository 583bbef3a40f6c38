package names

import (
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

var (
	affiliation = lazyregexp.New(`\([^()]*\)`)
	nameBreak   = lazyregexp.New(`(?:^|[\s,;])(?:and|&)\s|[,;]|\bet al\b\.?`)
)

// Split cuts a line of authors as submitters type it, with TeX accents and
// affiliations in brackets, into names as the query API gives them.
func Split(line string) []string {
	for line = tex.Bare(line); affiliation.MatchString(line); {
		line = affiliation.ReplaceAllString(line, "")
	}
	var people []string
	for _, name := range nameBreak.Split(line, -1) {
		name = words.Clean(name)
		switch suffix := suffixes[strings.ToLower(strings.TrimSuffix(name, "."))]; {
		case suffix && len(people) > 0:
			people[len(people)-1] += " " + name
		case !suffix && len(words.Split(name)) > 0:
			people = append(people, name)
		}
	}
	return people
}
