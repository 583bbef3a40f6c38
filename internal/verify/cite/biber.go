package cite

import (
	"cmp"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
)

var (
	bblEntry = lazyregexp.New(`(?s)\\entry\{([^{}]*)\}.*?\\endentry`)
	bblField = lazyregexp.New(`(?m)\\field\{(\w+)\}\{(.*)\}\s*$|\\verb\{(\w+)\}\s*\\verb (.*)$`)
	bblName  = lazyregexp.New(`(?m)\bfamily=\{(.*)\},\s*$(?:\s*familyi=.*\s*given=\{(.*)\},\s*$)?`)
	bblNames = lazyregexp.New(`(?s)\\name\{author\}.*?\n\s*\}\s*\n`)
)

// readBiblatexBBL adds the entries of a .bbl that Biber wrote, and returns the text without them.
func (r *reader) readBiblatexBBL(text string) string {
	lines := indexLines(text)
	var ranges [][2]int
	for _, at := range bblEntry.FindAllStringSubmatchIndex(text, -1) {
		body, fields := text[at[0]:at[1]], map[string]string{}
		for _, m := range bblField.FindAllStringSubmatch(body, -1) {
			fields[m[1]+m[3]] = tex.Plain(m[2]) + m[4]
		}
		e := entry{
			line: lines.at(at[0]), key: text[at[2]:at[3]], title: fields["title"], date: fields["year"],
			venue: cmp.Or(fields["booktitle"], fields["journaltitle"]), remarks: []string{fields["note"]},
			locators: []string{fields["url"], fields["doi"], fields["volume"], fields["howpublished"], fields["eprint"], fields["eprinttype"]},
		}
		delimiters := strings.NewReplacer(`\bibnamedelima`, " ", `\bibnamedelimb`, " ", `\bibnamedelimi`, " ", `\bibinitperiod`, ".")
		for _, m := range bblName.FindAllStringSubmatch(bblNames.FindString(body), -1) {
			e.authors.Add(tex.Plain(delimiters.Replace(m[1] + ", " + m[2])))
		}
		e.authors.EtAl = e.authors.EtAl || strings.Contains(body, `\true{moreauthor}`)
		r.addEntry(e)
		ranges = append(ranges, [2]int{at[0], at[1]})
	}
	return blankOut(text, ranges)
}
