package cite

import (
	"slices"
	"strings"
	"unicode"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/text/figure"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// marker is where running text points at some works.
type marker struct {
	textRange
	targets   []target
	narrative bool   // its words are part of the sentence, as in "Liu et al. (2024) show"
	label     string // of a link
}

// target is one way of pointing at a work. One of offset, number, key and surname is set.
type target struct {
	offset  int // of an id in the same block, plus 1
	number  string
	key     string
	sure    bool // the key or number can be nothing but a citation
	surname string
	second  string // the second author's
	year    string // with any letter after it
}

const maxMarkers = 2000 // of one kind in a block

// markers returns the passage's citation markers, in order and without overlaps.
func (p *passage) markers(numbered bool, labels map[string]bool) []marker {
	found := slices.Concat(p.idMarkers(), p.keyMarkers(labels))
	if numbered {
		found = append(found, p.numberMarkers()...)
	}
	if len(found) == 0 && numbered {
		found = p.raisedMarkers()
	}
	if len(found) == 0 {
		found = p.authorMarkers()
	}
	slices.SortStableFunc(found, func(a, b marker) int { return a.start - b.start })
	var merged []marker
	for _, m := range found {
		last := len(merged) - 1
		if last < 0 || m.start >= merged[last].end && (m.narrative || merged[last].narrative || !areAdjacent(p.plain[merged[last].end:m.start]) || p.isNoun(m)) {
			merged = append(merged, m)
			continue
		}
		merged[last].end = max(merged[last].end, m.end)
		merged[last].targets = append(merged[last].targets, m.targets...)
	}
	return merged
}

func (p *passage) idMarkers() (found []marker) {
	for _, id := range p.ids[:min(len(p.ids), maxMarkers)] {
		m := marker{textRange: textRange{id.Start, id.End}, targets: []target{{offset: id.Start + 1}}, label: trimmed(p.label(id))}
		if brackets, isAside := p.asideAround(m.textRange); isAside {
			m.textRange = brackets
		} else {
			m.narrative = strings.ContainsFunc(m.label, unicode.IsLetter) && !isPointer(strings.ToLower(m.label))
		}
		found = append(found, m)
	}
	return found
}

// enclosing finds the nearest of the characters in before and in after, within some bytes on each
// side of a range. It returns the range that they span and the two characters, or "" if one is missing.
func (p *passage) enclosing(inner textRange, within int, before, after string) (outer textRange, pair string) {
	from := max(inner.start-within, 0)
	opening := strings.LastIndexAny(p.plain[from:inner.start], before)
	closing := strings.IndexAny(p.plain[inner.end:min(inner.end+within, len(p.plain))], after)
	if opening < 0 || closing < 0 {
		return outer, ""
	}
	outer = textRange{from + opening, inner.end + closing + 1}
	return outer, string([]byte{p.plain[outer.start], p.plain[outer.end-1]})
}

// asideAround finds brackets that hold a citation and nothing that the sentence says.
func (p *passage) asideAround(inner textRange) (brackets textRange, found bool) {
	const near, bylineWords = 200, 8
	brackets, pair := p.enclosing(inner, near, "()[]", "()[]")
	if pair != "()" && pair != "[]" {
		return brackets, false
	}
	rest := strings.Fields(strings.ReplaceAll(p.plain[brackets.start:inner.start]+" "+p.plain[inner.end:brackets.end], "\x00", ""))
	isName := func(word string) bool {
		return words.IsCoined(strings.Trim(word, "()[],;:")) && !isLocator(strings.ToLower(strings.Trim(word, "()[],;:")))
	}
	return brackets, len(rest) <= bylineWords && !slices.ContainsFunc(rest, isName)
}

// interval is as in "proposed in [1, 8]".
var interval = lazyregexp.New(`\b(?:in|to|within|from|over|on|of|between|is|are) \[\d+, ?\d+\]$`)

// commonNoun has any preposition right before it.
var commonNoun = lazyregexp.New(`(?:\b((?i:at|in|on|of|to|for|from|with|after|across)) )?\b(\pL+) $`)

// mayBeValue reports brackets that may as well hold an interval, or say which of several things are meant: after
// a noun that takes a number, as in "the layers [6]", or one with no article or modifier, as in "at epochs [5]".
// They are followed as a citation is, but may lack an entry.
func (p *passage) mayBeValue(brackets textRange) bool {
	const near = 30
	from := max(brackets.start-near, 0)
	if found := commonNoun.FindStringSubmatch(p.plain[from:brackets.start]); found != nil {
		noun := found[2]
		isBare := found[1] != "" && noun == strings.ToLower(noun) && words.IsTopical(noun)
		if isBare || figure.IsLabel(strings.TrimSuffix(noun, "s")) {
			return true
		}
	}
	return interval.MatchString(p.plain[from:brackets.end])
}

func (p *passage) numberMarkers() (found []marker) {
	if !strings.Contains(p.plain, "[") {
		return nil
	}
	maths := words.MathSpans(p.plain)
	for _, at := range numberedRange.FindAllStringIndex(p.plain, maxMarkers) {
		inMaths := slices.ContainsFunc(maths, func(span [2]int) bool { return span[0] <= at[0] && at[0] < span[1] })
		if inMaths || p.isLiteral(at[0]) || p.plain[at[0]+1] != '^' && notCiting.MatchString(p.plain[max(at[0]-20, 0):at[0]]) {
			continue
		}
		m := marker{textRange: textRange{at[0], at[1]}}
		sure := !p.mayBeValue(m.textRange)
		for _, label := range labelsIn(p.plain[at[0]:at[1]]) {
			m.targets = append(m.targets, target{number: label, sure: sure})
		}
		isLinkToID := slices.ContainsFunc(p.ids, func(id placed) bool { return id.Start < at[1] && at[0] < id.End })
		if len(m.targets) > 0 && !isLinkToID {
			found = append(found, m)
		}
	}
	return found
}

var raisedNumber = lazyregexp.New(`(?:\pL{2}|[)"”%])["”]?\.["”]?(\d{1,3})(?: +[^\p{Ll}\d ]| *$|\n)`)

// raisedMarkers finds the superscripts that an export has flattened, as in "it scales.12 Yet".
func (p *passage) raisedMarkers() (found []marker) {
	for _, at := range raisedNumber.FindAllStringSubmatchIndex(p.plain, maxMarkers) {
		if words.EndsSentence(strings.TrimRight(p.plain[max(at[2]-20, 0):at[2]], `."”`)) && !p.isLiteral(at[2]) {
			found = append(found, marker{textRange: textRange{at[2], at[3]}, targets: []target{{number: p.plain[at[2]:at[3]]}}})
		}
	}
	return found
}

func (p *passage) isLiteral(offset int) bool {
	return slices.ContainsFunc(p.Spans, func(s document.Span) bool { return s.Kind == document.Literal && s.Start <= offset && offset < s.End })
}

var (
	atKey = lazyregexp.New(`(?:^|[^\pL\d_@/.\\])(-?@([\pL\d_](?:[\pL\d_:./+-]*[\pL\d_])?))|(#cite\( ?<([^<>\s]+)>[^()]*\))`)
	// notAKey refers to a part of the document, or is an address by which a tool finds the work itself.
	notAKey = lazyregexp.New(`(?i)^(?:(?:fig|tbl|tab|eq|eqn|sec|lst|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg|app|ch|chap)[:-]|` +
		`(?:doi|arxiv|url|pmid|pmc|pmcid|pubmed|isbn|wikidata|tag|raw|https?):|10\.\d+/)`)
	// nested is what is left of the commands inside \citetext, whose argument is prose.
	nested     = lazyregexp.New(`cite(?:al[pt]|author|year)`)
	supplement = lazyregexp.New(`^\[[^\[\]]{1,40}\]`)
)

// keyMarkers finds TeX's commands, and the "@key" of Pandoc and Typst. In a Typst
// document, which alone has labels, any other key is a citation.
func (p *passage) keyMarkers(labels map[string]bool) (found []marker) {
	isTypst := labels != nil
	for _, span := range p.Spans {
		if span.Kind != document.Cite {
			continue
		}
		m := marker{textRange: textRange{span.Start, span.End}}
		for key := range strings.SplitSeq(span.Target, ",") {
			if key = strings.TrimPrefix(key, "*"); key != "" && !strings.ContainsAny(key, "#%=") && !nested.MatchString(key) {
				m.targets = append(m.targets, target{key: key, sure: true})
			}
		}
		found = append(found, m)
	}
	if !strings.Contains(p.plain, "@") && !strings.Contains(p.plain, "#cite") {
		return found
	}
	for _, at := range atKey.FindAllStringSubmatchIndex(p.plain, maxMarkers) {
		isCall := at[2] < 0
		if isCall {
			at = at[4:]
		}
		m, key := marker{textRange: textRange{at[2], at[3]}}, p.plain[at[4]:at[5]]
		isPackage := isTypst && strings.HasSuffix(p.plain[:m.start], `"`) && strings.Contains(key, "/")
		if p.isLiteral(m.start) || isPackage || labels[key] {
			continue
		}
		if isCall {
			m.label = "@" + key
		} else if isTypst {
			m.end += len(supplement.FindString(p.plain[m.end:]))
		}
		brackets, pair := p.enclosing(m.textRange, reach, "[]", "[]")
		isAside := pair == "[]" // as in Pandoc's "[see @a, p. 3; @b]"; the brackets of a link are not in the text
		if isAside {
			m.textRange = brackets
		}
		m.targets = []target{{key: key, sure: (isAside || isCall || isTypst) && !notAKey.MatchString(key)}}
		found = append(found, m)
	}
	return found
}

var typstLabel = lazyregexp.New(`(cite\( ?)?<([\pL\d_:.-]+)>`)

// labelsOf returns what "@" can refer to within a Typst document. It is nil for any other.
func labelsOf(d *Document) map[string]bool {
	if !strings.HasSuffix(strings.ToLower(d.Name), ".typ") {
		return nil
	}
	labels := map[string]bool{}
	for _, found := range typstLabel.FindAllStringSubmatch(d.Text, -1) {
		if found[1] == "" {
			labels[found[2]] = true
		}
	}
	return labels
}

const surname = `\p{Lu}[\pL'’-]+`

var (
	authorAndYear = lazyregexp.New(`(` + surname + `)(?:,? et al\.?|,? (?:and|&) (` + surname + `))?,? ?([(\[]?)((?:19|20)\d\d[a-z]?(?:[,;] ?(?:(?:19|20)\d\d[a-z]?|[a-z])\b)*)\b[)\]]?`)
	yearOrLetter  = lazyregexp.New(`(\d{4})?([a-z]?)`)
)

// authorMarkers finds "(Liu et al., 2024; Ho & Salimans 2022a)" and "Liu et al. (2024)".
func (p *passage) authorMarkers() (found []marker) {
	if !words.HasYear(p.plain) {
		return nil
	}
	for _, at := range authorAndYear.FindAllStringSubmatchIndex(p.plain, maxMarkers) {
		m := marker{textRange: textRange{at[0], at[1]}, narrative: at[7] > at[6]}
		if !m.narrative {
			brackets, pair := p.enclosing(textRange{at[0], at[9]}, reach, "()[]", ")]")
			if !strings.ContainsAny(pair, "([") {
				continue
			}
			m.textRange = brackets
		}
		t := target{surname: p.plain[at[2]:at[3]]}
		if at[4] >= 0 {
			t.second = p.plain[at[4]:at[5]]
		}
		year := ""
		for _, part := range yearOrLetter.FindAllStringSubmatch(p.plain[at[8]:at[9]], -1) {
			if part[1] != "" {
				year = part[1]
			}
			if t.year = year + part[2]; part[0] != "" {
				m.targets = append(m.targets, t)
			}
		}
		found = append(found, m)
	}
	return found
}

var takesNoun = words.Set("as in by of from see to with following like unlike than")

// isNoun reports a marker that its sentence needs, as in "[3] shows" and "as in [3]".
func (p *passage) isNoun(m marker) bool {
	before := strings.TrimRight(p.plain[max(m.start-reach, 0):m.start], " ")
	after := strings.TrimLeft(p.plain[m.end:min(m.end+20, len(p.plain))], " ")
	opens := before == "" || strings.HasSuffix(before, ".") && words.EndsSentence(strings.TrimSuffix(before, "."))
	return opens && words.StartsLower(after) || takesNoun[strings.ToLower(before[strings.LastIndexByte(before, ' ')+1:])]
}
