package fulltext

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// label is a name such as "Table 2" or "Eq. (3)".
type label struct {
	word   string // in lower case, singular, and perhaps abbreviated
	number string // without the letter of a panel
}

const labelPattern = `(§|\pL+)§?\.?\s*\(?` +
	`((?:[A-Z]\.?)?\d+(?:\.\d+)*|\b[IVX]+(?:-[A-Z]\d*)?|\b[A-Z])(?:[a-z]|\([a-z]\))?(?:\)|\b|$)`

var (
	wholeLabel = lazyregexp.New(`(?i)^` + labelPattern + `[.:]?$`)
	// namedLabel finds one within a question, where a letter is a number only as a capital.
	namedLabel   = lazyregexp.New(labelPattern)
	openingLabel = lazyregexp.New(`^` + labelPattern)
	// afterHead follows the label that opens a statement, and not one that opens a sentence about it.
	afterHead = lazyregexp.New(`^(?:[.:]|$| ?[(\[|—–]|\s\p{Lu}|\n)`)
	relation  = lazyregexp.New(`[=<>≤≥≈∝∼∈←→∑∫]`)
)

func labelOf(match []string) label {
	word := strings.ToLower(match[1])
	if len(word) > 2 {
		word = strings.TrimSuffix(word, "s")
	}
	return label{word, match[2]}
}

// isA reports whether the label's word is the given one or an abbreviation: its start, and then only consonants, as in "Thm".
func (l label) isA(word string) bool {
	same := 0
	for same < min(len(l.word), len(word)) && l.word[same] == word[same] {
		same++
	}
	rest := word[same:]
	for _, c := range l.word[same:] {
		_, after, found := strings.Cut(rest, string(c))
		if !found || strings.ContainsRune("aeiou", c) {
			return false
		}
		rest = after
	}
	return same > 0 && len(l.word) > 1
}

// ordinal is the value of an Arabic or a Roman number below 40, and 0 for any other label.
func ordinal(label string) int {
	if n, err := strconv.Atoi(label); err == nil && n > 0 && n < 40 {
		return n
	}
	return words.Roman(label)
}

// sameNumber takes 4 and IV as one.
func sameNumber(a, b string) bool {
	return a != "" && strings.EqualFold(a, b) || ordinal(a) > 0 && ordinal(a) == ordinal(b)
}

// head returns the label that a caption or a statement opens with.
func (p Passage) head() (label, bool) {
	match := openingLabel.FindStringSubmatch(p.Text[:min(len(p.Text), 40)])
	if match == nil || p.Kind != Caption && !afterHead.MatchString(p.Text[len(match[0]):]) {
		return label{}, false
	}
	return labelOf(match), true
}

// Labelled returns the passages, from first up to end, that a name such as "Table 2", "Fig. 3b", "Eq. (3)",
// "Algorithm 1", "Theorem 2", "§3.2" or "Appendix A" stands for. A table or an algorithm comes whole, with its caption.
func (t *Text) Labelled(name string) (first, end int, ok bool) {
	match := wholeLabel.FindStringSubmatch(words.Clean(name))
	if match == nil {
		return 0, 0, false
	}
	return t.labelled(labelOf(match))
}

func (t *Text) labelled(l label) (first, end int, ok bool) {
	switch {
	case l.word == "§", l.isA("section"), l.isA("subsection"), l.isA("appendix"), l.isA("chapter"):
		at := t.numbered(l.number)
		if at < 0 {
			return 0, 0, false
		}
		return t.Sections[at].First, t.Sections[at].End, true
	case l.isA("equation"), l.isA("formula"):
		at := t.equation(l.number)
		if at < 0 {
			return 0, 0, false
		}
		first, end = t.formulaOf(at)
		return first, end, true
	}
	for _, inCaption := range []bool{true, false} {
		for i, p := range t.Passages {
			if (p.Kind == Caption) != inCaption {
				continue
			}
			if head, has := p.head(); has && sameNumber(l.number, head.number) && (l.isA(head.word) || head.isA(l.word)) {
				first, end = t.extentOf(i, head)
				return first, end, true
			}
		}
	}
	return 0, 0, false
}

// equation returns the passage that has an equation's number, or -1. The surest sign is tried first:
// a PDF's formulas are paragraphs, or parts of them.
func (t *Text) equation(number string) int {
	tag := `\(` + regexp.QuoteMeta(number) + `[a-z]?\)`
	atEdge := regexp.MustCompile(`(?im)(?:^|\s)` + tag + `$|^` + tag + `\s`)
	endsLine := regexp.MustCompile(`(?im)^(.*)\s` + tag + `$`)
	runsOn := regexp.MustCompile(`(?i)(.{0,120}(?:[^\pL.]\pL?|[^\pL]\pL?\.))\s` + tag + `\s`)
	opensLine := regexp.MustCompile(`(?i)^` + tag + `(?:$|\s.{0,20}[=≤≥])`)
	follows := func(pattern *regexp.Regexp, p Passage) bool {
		return p.Kind != Table && slices.ContainsFunc(pattern.FindAllStringSubmatch(p.Text, -1), func(m []string) bool { return relation.MatchString(m[1]) })
	}
	opening := "(" + strings.ToUpper(number)
	for _, has := range []func(Passage) bool{
		func(p Passage) bool { return p.Kind == Formula && atEdge.MatchString(p.Text) },
		func(p Passage) bool { return follows(endsLine, p) },
		func(p Passage) bool { return t.Source == PDF && opensLine.MatchString(p.Text) },
		func(p Passage) bool { return t.Source == PDF && follows(runsOn, p) },
		func(p Passage) bool { return t.Source == PDF && p.Kind == Paragraph && endsLine.MatchString(p.Text) },
	} {
		if at := slices.IndexFunc(t.Passages, func(p Passage) bool { return strings.Contains(p.Text, opening) && has(p) }); at >= 0 {
			return at
		}
	}
	return -1
}

// namedIn returns the passages of the tables, figures, equations and statements that a question names, and its other words.
func (t *Text) namedIn(question string) (named []Passage, rest string) {
	if first, end, ok := t.Labelled(question); ok {
		return t.Passages[first:end], ""
	}
	rest = namedLabel.ReplaceAllStringFunc(question, func(name string) string {
		l := labelOf(namedLabel.FindStringSubmatch(name))
		first, end, ok := t.labelled(l)
		isSection := slices.ContainsFunc(t.Sections, func(s Section) bool { return s.First == first && s.End == end && sameNumber(l.number, s.Number) })
		if !ok || isSection || len(l.word) == len("the") && !words.IsTopical(l.word) {
			return name
		}
		named = append(named, t.Passages[first:end]...)
		return ""
	})
	return named, rest
}
