package names

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

var etAl = lazyregexp.New(`(?i)(?:^|[ ,])(?:[*_]?et\.? ?al\b\.?[*_]?\.?|(?:and )?(?:\d+ )?others$|and colleagues)`)

// style is one way to write a list: how its first name looks, and how the others do.
type style struct{ first, next *regexp.Regexp }

type grammar struct {
	styles                []style
	separator, more, stop *regexp.Regexp
}

var listGrammar = sync.OnceValue(func() grammar {
	word := `(?:[dl]['’]|al-|el-)?\p{Lu}[\pL\pM'’]*[\pL\pM](?:-[\pL\pM]+)*`
	particle := `(?:(?:` + strings.ReplaceAll(particleWords, " ", "|") + `) )`
	suffix := `(?:,? (?:Jr|Sr|II|III)\b\.?)?`
	initials := `\p{Lu}\.(?:[ -]{0,2}\p{Lu}\.|-\pL\.?)*`
	surname := particle + `*` + word + `(?: ` + particle + `*` + word + `){0,2}`
	name := func(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)`) }

	inverted := name(surname + suffix + `, (?:` + initials + `|\p{Lu}{1,3}\b)` + suffix)
	initialled := name(initials + ` ?` + surname + suffix)
	vancouver := name(surname + ` \p{Lu}(?:-?\p{Lu}){0,3}\b(?: \p{Lu}\b){0,2}`)
	full := name(`(?:(?:` + word + ` |` + initials + ` ?|\p{Lu} |\(` + word + `\) )` + particle + `*){1,4}` + word + suffix)
	invertedFull := name(particle + `*` + word + `, ` + word + `(?: ` + word + `)?(?: ` + initials + `| \p{Lu}\b)?`)
	lone := name(particle + `*` + word)
	return grammar{
		styles: []style{
			{inverted, inverted}, {initialled, initialled}, {vancouver, vancouver}, {full, full},
			{invertedFull, invertedFull}, {invertedFull, full}, {inverted, initialled}, {lone, lone},
		},
		separator: regexp.MustCompile(`^(?:[,;]? (?:and|&) |[,;] (?:(?:\.\.\.|…|\. \. \.),? (?:& )?)?)`),
		more:      regexp.MustCompile(`^,? (?:[*_]?et\.? ?al\b\.?[*_]?|(?:and|&) (?:\d+ )?(?:others|colleagues))`),
		stop:      regexp.MustCompile(`^(?:$|[.,:;)\]'’]| ?[^\pL \\]| (?:in|at|on)\b)`),
	}
})

// titleWords rule a capitalised run out as a name.
var titleWords = words.Set(`the of for with from via is are using towards toward and all learning network networks model models
	neural language deep large survey analysis data system systems attention training generation optimization
	proceedings conference journal transactions advances arxiv preprint corr available retrieved accessed url doi paper see
	table figure section appendix however also this these that authors author title`)

// maxListBytes is longer than any author list that is written out in running text.
const maxListBytes = 16 << 10

// Leading reads the list of authors that text starts with, and returns what
// follows it. The list is empty if there is none.
func Leading(text string) (list List, rest string) {
	best := 0
	g := listGrammar()
	for _, s := range g.styles {
		if candidate, end := g.scan(s, text); end > best {
			list, best = candidate, end
		}
	}
	return list, text[best:]
}

// scan returns the longest run of names in one style that ends where a list can.
func (g grammar) scan(s style, text string) (list List, end int) {
	var current List
	pattern := s.first
	at := 0
	last := false
	ahead := func(n int) string { return text[at:min(at+n, len(text))] }
	for at < maxListBytes {
		name := pattern.FindString(ahead(90))
		if name == "" || slices.ContainsFunc(words.Split(name), func(w string) bool { return titleWords[w] }) {
			break
		}
		if (strings.HasSuffix(name, " Jr") || strings.HasSuffix(name, " Sr")) && strings.HasPrefix(text[at+len(name):], ".") {
			name += "." // the suffix was read as a word
		}
		current.Add(name)
		at += len(name)
		if more := g.more.FindString(ahead(30)); more != "" {
			current.EtAl = true
			return current, at + len(more)
		}
		separator := g.separator.FindString(ahead(20))
		if strings.HasSuffix(name, ".") || g.stop.MatchString(ahead(8)) {
			list, end = current, at
		}
		if separator == "" || last && !strings.Contains(separator, "and") {
			break
		}
		current.EtAl = current.EtAl || strings.ContainsAny(separator, ".…")
		pattern = s.next
		at = at + len(separator)
		last = strings.Contains(separator, "and") || strings.Contains(separator, "&")
	}
	return list, end
}

// Evident reports whether the list could hardly be anything but authors: it has
// initials, "et al.", or several full names.
func (l List) Evident() bool {
	full := 0
	for _, n := range l.Names {
		if len(n.given) > 0 {
			full++
		}
		if slices.ContainsFunc(n.given, func(w string) bool { return len(w) == 1 }) && strings.Contains(n.Text, ".") {
			return true
		}
	}
	return l.EtAl && len(l.Names) > 0 || full > 1
}

// Field reads text that is known to list authors, separated by commas, semicolons or "and".
func Field(text string) List {
	text = strings.Trim(words.Clean(text), "*_ ")
	list, rest := Leading(text)
	if len(words.Split(rest)) == 0 {
		return list
	}
	if len(list.Names) > 0 {
		list.EtAl = true // the rest may be names that could not be read
	}
	return list
}
