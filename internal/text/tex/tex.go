// Package tex reads the TeX that authors put in titles, abstracts and names,
// and writes LaTeX that is safe to compile.
//
// It never expands macros. Records mix TeX with prose that only looks like it,
// so whatever is not recognised is taken to be text.
package tex

import (
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// ToUnicode returns a title, abstract or name as one line for the screen,
// without control characters. What it cannot convert stays as written.
func ToUnicode(s string) string { return words.Clean(convert(s, forScreen)) }

// Plain is ToUnicode for a BibTeX field or LaTeX source, where unescaped braces
// only group and so all go. A link becomes "text (address)".
func Plain(s string) string {
	if strings.Contains(s, "%\n") || strings.Contains(s, "%\r") {
		s = continuedLine.ReplaceAllString(s, "$1")
	}
	return words.Clean(convert(s, forComparing))
}

// Bare is Plain without any braces, even those that were escaped.
func Bare(s string) string { return dropBraces.Replace(Plain(s)) }

var continuedLine = lazyregexp.New(`([^\\\d])%\r?\n[ \t]*`)

type purpose int

const (
	forScreen    purpose = iota
	forComparing         // grouping braces go
	forLaTeX             // maths that compiles is passed on between mathMarks
)

func convert(s string, p purpose) string {
	s = words.Clean(s)
	if !strings.ContainsAny(s, "\\${}~`") && !strings.Contains(s, "--") {
		return s
	}
	r := reader{source: &source{text: s, closers: matchBraces(s), purpose: p}, end: len(s)}
	return r.all()
}

// matchBraces maps the offset of each opening brace to that of its partner.
func matchBraces(s string) map[int]int {
	closers := map[int]int{}
	var open []int
	for i := 0; i < len(s); i++ {
		switch {
		case s[i] == '\\':
			i++
		case s[i] == '{':
			open = append(open, i)
		case s[i] == '}' && len(open) > 0:
			closers[open[len(open)-1]] = i
			open = open[:len(open)-1]
		}
	}
	return closers
}
