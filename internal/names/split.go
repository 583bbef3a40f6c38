package names

import (
	"regexp"
	"strings"

	"github.com/papersift/papersift/internal/tex"
	"github.com/papersift/papersift/internal/words"
)

var (
	affiliation = regexp.MustCompile(`\([^()]*\)`)
	nameBreak   = regexp.MustCompile(`,? and |[,;]`)
)

// Split cuts a line of authors as submitters type it, with TeX accents and
// affiliations in brackets, into names as the query API gives them.
func Split(line string) []string {
	for line = tex.Plain(line); affiliation.MatchString(line); {
		line = affiliation.ReplaceAllString(line, "")
	}
	var people []string
	for _, name := range nameBreak.Split(line, -1) {
		if name = words.Clean(name); len(words.Split(name)) > 0 && !suffixes[strings.ToLower(strings.TrimSuffix(name, "."))] {
			people = append(people, name)
		}
	}
	return people
}
