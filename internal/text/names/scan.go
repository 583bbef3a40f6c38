package names

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

var etAl = lazyregexp.New(`(?i)(?:^|[ ,])(?:[*_]?et\.? ?al\b\.?[*_]?\.?|(?:and )?(?:\d+ )?others$|and colleagues)`)

// style is one way to write a list: the shape of its first name, and of the others.
type style struct {
	first, next *regexp.Regexp
	semicolons  bool // must part its names, or it would read two full names as one
	ands        bool // the same, as BibTeX does; it takes three names to be sure of
	settles     bool // its names end in initials, so "Roe J, Doe J. Short Title" has no longer reading
}

var styles = sync.OnceValue(func() []style {
	shape := func(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)`) }
	const surname, junior = `p*[WA](?:p*[WA]){0,2}`, `(?:,?s)?`
	const initials = `(?:I+i?|i+I?|AI?)p*`
	vancouver := shape(surname + junior + initials + junior)
	inverted := shape(surname + junior + `,` + initials + junior)
	initialled := shape(`(?:[Ii]+|A)p*[WAs](?:p*[WA]){0,2}` + junior)
	full := shape(`(?:[WAIi]p*){1,4}[WA]` + junior)
	invertedFull := shape(surname + junior + `,[WAIi][WAIi]{0,3}p*` + junior)
	invertedShort := shape(`p*[WA]` + junior + `,[WAIi][WAIi]{0,3}p*` + junior)
	lone := shape(`p*[WA]`)
	return []style{
		{first: vancouver, next: vancouver, settles: true},
		{first: inverted, next: inverted, settles: true},
		{first: initialled, next: initialled},
		{first: full, next: full},
		{first: invertedShort, next: invertedShort},
		{first: invertedFull, next: invertedFull, semicolons: true},
		{first: invertedFull, next: invertedFull, ands: true},
		{first: invertedFull, next: full},
		{first: inverted, next: initialled},
		{first: lone, next: lone},
	}
})

// Leading reads the list of authors that text starts with, and returns what
// follows it. The list is empty if there is none.
func Leading(text string) (list List, rest string) {
	b := readByline(text)
	var best scanned
	settled := 0 // how many names a longer reading must exceed
	for _, s := range styles() {
		candidate := b.scan(s)
		count := len(candidate.names)
		if candidate.end <= best.end || count <= settled || s.ands && count < 3 {
			continue
		}
		best = candidate
		if s.settles && count > 1 {
			settled = count
		}
	}
	if best.end == 0 {
		return list, text
	}
	list.EtAl = best.etAl
	for _, name := range best.names {
		list.Add(text[b.ranges[name[0]][0]:b.ranges[name[1]-1][1]])
	}
	return list, text[b.ranges[best.end-1][1]:]
}

// scanned is a list in one style. All its numbers count tokens.
type scanned struct {
	names [][2]int
	etAl  bool
	end   int
}

const longestName = 14 // tokens

// scan returns the longest run of names in one style that ends where a list can.
func (b byline) scan(s style) (whole scanned) {
	var current scanned
	pattern, afterAnd := s.first, false
	for at := 0; ; {
		size := len(pattern.Find(b.shape[at:min(at+longestName, len(b.shape))]))
		if size == 0 {
			return whole
		}
		current.names = append(current.names, [2]int{at, at + size})
		at += size
		current.end = at
		rest := b.shape[at:]
		gap := rest[:len(rest)-len(bytes.TrimLeft(rest, ",;&D"))]
		if len(gap) < len(rest) && rest[len(gap)] == more {
			return scanned{current.names, true, at + len(gap) + 1}
		}
		if len(rest) == 0 || b.shape[at-1] == dotted || b.shape[at-1] == suffix || rest[0] == stop || len(gap) > 0 && gap[0] != and {
			whole = current
		}
		hasAnd := bytes.IndexByte(gap, and) >= 0
		if len(gap) == 0 || (afterAnd || s.ands) && !hasAnd || s.semicolons && at == size && bytes.IndexByte(gap, separator) < 0 {
			return whole
		}
		current.etAl = current.etAl || bytes.IndexByte(gap, ellipsis) >= 0
		pattern, afterAnd, at = s.next, hasAnd, at+len(gap)
	}
}

// Evident reports whether the list could hardly be anything but authors: it has
// initials, "et al.", or several full names.
func (l List) Evident() bool {
	full := 0
	for _, n := range l.Names {
		if len(n.given) > 0 {
			full++
		}
		if n.HasInitial() && (strings.Contains(n.Text, ".") || len(l.Names) > 1) {
			return true
		}
	}
	return l.EtAl && len(l.Names) > 0 || full > 1
}

// HasInitial reports a given name of one letter.
func (n Name) HasInitial() bool {
	return slices.ContainsFunc(n.given, func(w string) bool { return len(w) == 1 })
}

// Field reads text that is known to list authors, separated by commas, semicolons or "and".
func Field(text string) List {
	text = strings.Trim(words.Clean(text), "*_ ")
	list, rest := Leading(text)
	if len(words.Split(rest)) == 0 {
		return list
	}
	if whole, rest := Leading(capitalised(text)); len(whole.Names) > 1 && len(words.Split(rest)) == 0 {
		return whole
	}
	if len(list.Names) > 0 {
		list.EtAl = true // the rest may be names that could not be read
	}
	return list
}

// capitalised gives a capital to each word that would otherwise end a list of names.
func capitalised(text string) string {
	all := strings.Fields(etAl.ReplaceAllString(text, " et al."))
	for i, word := range all {
		if class, _ := classify(word, true); class == other && word != "al." {
			all[i] = words.Capitalised(word)
		}
	}
	return strings.Join(all, " ")
}
