package document

import (
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// dialect is a light markup language, as far as it differs from Markdown.
type dialect struct {
	comment lazyregexp.Regexp // its first group stays
	rules   []rule
}

// rule rewrites one construct as Markdown, and must keep its lines.
type rule struct {
	sign     string // that the text must have, for the pattern to be tried
	pattern  lazyregexp.Regexp
	markdown string
}

var (
	restLink = rule{">`_", lazyregexp.New("`([^`<]*?)(\\s*)<([^<>`\\s]+)>`__?"), "[$1]($3)$2"}
	orgLink  = rule{"]]", lazyregexp.New(`\[\[([^\[\]\s]*[:/][^\[\]\s]*)\]\[([^\[\]]*)\]\]`), "[$2]($1)"}
	typLink  = rule{"#link(", lazyregexp.New(`#link\("([^"\s]+)"(?:\)\[|,\s?\[)((?:[^\[\]]|\[[^\[\]]*\])*)\]`), "[$2]($1)"}
)

var dialects = map[string]dialect{
	"": {rules: []rule{restLink, orgLink, typLink}}, // a text of no known kind
	"typ": {
		comment: lazyregexp.New(`(?m)(^|[^:/\\])(?://.*|/\*(?s:.*?)\*/)`),
		rules: []rule{
			typLink,
			{"#link(", lazyregexp.New(`#link\("([^"\s]+)"\)`), "$1"},
			{"#", lazyregexp.New(`#(?:emph|strong)\[([^\[\]]*)\]`), "*$1*"},
			{"#footnote[", lazyregexp.New(`#footnote\[`), " ["},
			{"= ", lazyregexp.New(`(?m)^=+ `), "# "},
		},
	},
	"rst": {
		comment: lazyregexp.New(`(?m)^()\.\.(?: (?:[^\[_|\n:][^\n:]*(?::[^\n:]+)*:?)?)?$(?:\n[ \t]+.*)*`),
		rules: []rule{
			restLink,
			{".. _", lazyregexp.New("(?m)^\\.\\. _`?([^:`\n]+)`?: +(\\S+)$"), "[$1]: $2"},
			{"`_", lazyregexp.New("`([^`]+)`_"), "[$1]"},
			{".. [", lazyregexp.New(`(?m)^\.\. \[`), "["},
			{"]_", lazyregexp.New(`\]_`), "]"},
			{"\n", lazyregexp.New(`(?m)^(?:~{3,}|\^{3,}|"{3,})$`), "---"},
		},
	},
	"org": {
		comment: lazyregexp.New(`(?mi)^([ \t]*)(?:#(?: .*)?$|#\+begin_comment(?s:.*?)#\+end_comment)`),
		rules: []rule{
			orgLink,
			{"[[", lazyregexp.New(`\[\[([^\[\]\s]+)\]\]`), "$1"},
			{"* ", lazyregexp.New(`(?m)^\*+ (?:(?:TODO|DONE) )?`), "# "},
			{"/", lazyregexp.New(`(?m)(^|[ (])/([^/\s][^/\n]*)/($|[ .,;:)])`), "$1*$2*$3"},
		},
	},
	"adoc": {
		comment: lazyregexp.New(`(?m)^()//.*`),
		rules: []rule{
			{"://", lazyregexp.New(`(?:link:)?(https?://[^\s\[\]]+)\[([^\[\]]*)\]`), "[$2]($1)"},
			{"= ", lazyregexp.New(`(?m)^=+ `), "# "},
		},
	},
	"mdx": {comment: lazyregexp.New(`()\{/\*(?s:.*?)\*/\}`)},
}

// asMarkdown rewrites a text line for line.
func (b *builder) asMarkdown(source string, d dialect) string {
	if d.comment != nil {
		source = d.comment.ReplaceAllStringFunc(source, func(comment string) string {
			b.omit(comment)
			kept := d.comment.FindStringSubmatch(comment)
			if kept == nil {
				return comment
			}
			return kept[1] + lineFeeds(comment[len(kept[1]):])
		})
	}
	for _, r := range d.rules {
		if strings.Contains(source, r.sign) {
			source = r.pattern.ReplaceAllString(source, r.markdown)
		}
	}
	return source
}
