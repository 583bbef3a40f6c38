package pdfpaper

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/document/pdf"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// heading takes up the lines from first to end.
type heading struct {
	first, end    int
	number, title string
	level         int
	rest          string // of its last line, if the text runs on from it
	marked        bool   // by its type or by being centred, and not only by the space above it
}

var (
	numberedLine = lazyregexp.New(`^(?:(?i:appendix|section|chapter) |§ ?)?` +
		`((?:\d{1,2}|[IVX]{1,5}|[A-Z])(?:\.\d{1,2}){0,2})(?:[.:]? +(\p{Lu}.*|\d\pL.*)|[.:]?$)`)
	runInAbstract = lazyregexp.New(`^(?:Abstract|ABSTRACT) ?[.:—–-]+ ?(\S.*)`)
	// contentsLine ends in a page's number.
	contentsLine = lazyregexp.New(`\. ?\. ?\. ?\.| \d{1,3}$`)
	usualTitle   = lazyregexp.New(`(?i)^(?:abstract|contents|introduction|(?:materials and )?methods|results(?: and discussion)?|discussion|` +
		`conclusions?|limitations|acknowledge?ments?|appendix|appendices|supplement(?:al|ary) (?:materials?|information))$`)
)

// headings trusts a number only where it follows on from the one before, since lists, tables and wrapped sentences have numbers too.
func (p *paper) headings() []heading {
	var numbered, others []heading
	for i := range p.lines {
		if h, is := p.numberedAt(i); is {
			numbered = append(numbered, h)
		} else if h, is := p.namedAt(i); is {
			others = append(others, h)
		}
	}
	all := outlineOf(numbered)
	all = append(all, p.styledLike(all, others)...)
	all = append(all, others...)
	slices.SortStableFunc(all, func(a, b heading) int { return a.first - b.first })
	end := 0
	all = slices.DeleteFunc(all, func(h heading) bool {
		overlaps := h.first < end
		end = max(end, h.end)
		return overlaps
	})
	return p.withReferences(all)
}

func (p *paper) isLarge(l pdf.PlacedLine) bool { return l.Size > p.BodySize*(1+pdf.SameSize) }

func isCapitals(text string) bool {
	return !strings.ContainsFunc(text, unicode.IsLower) && len(words.Letters(text)) > 4
}

func isCentred(l pdf.PlacedLine) bool {
	return l.Indent > 2*l.Size && math.Abs(l.Indent-l.Room) < 2*l.Size
}

// mayHead rules out a figure's small labels, and a line within a paragraph.
func (p *paper) mayHead(l pdf.PlacedLine) bool {
	const smallest = 0.75 // small capitals measure less than their type
	return l.Size > smallest*p.BodySize && (p.isSetApart(l) || p.isLarge(l))
}

func (p *paper) isMarked(l pdf.PlacedLine) bool {
	return p.isLarge(l) || l.Bold && !p.isSmall(l) || isCapitals(l.Text) || isCentred(l)
}

func (p *paper) numberedAt(i int) (heading, bool) {
	l := p.lines[i]
	parts := numberedLine.FindStringSubmatch(l.Text)
	if parts == nil || !p.mayHead(l) {
		return heading{}, false
	}
	h := heading{first: i, end: i + 1, number: parts[1], title: parts[2], marked: p.isMarked(l)}
	h.level = 1 + strings.Count(h.number, ".")
	if title, rest, runsOn := strings.Cut(h.title, ". "); runsOn && !h.marked && words.EndsSentence(title) {
		h.title, h.rest = title, rest
		return h, !isContents(l)
	}
	hasNext := i+1 < len(p.lines)
	switch {
	case h.title == "" && l.Text != h.number && hasNext && p.isMarked(p.lines[i+1]): // "Chapter 2" stands above its title
		h.title = p.lines[i+1].Text
		h.end++
	case hasNext && isCentred(p.lines[i+1]) && !p.isSetApart(p.lines[i+1]):
		h.marked = true
	}
	p.takeWrapped(&h)
	isEmpty := h.title == "" && !strings.HasPrefix(strings.ToLower(l.Text), "appendix")
	return h, !isEmpty && !isContents(p.lines[h.end-1]) && !strings.Contains(l.Text, "@")
}

func isContents(l pdf.PlacedLine) bool { return contentsLine.MatchString(l.Text) && l.Room < l.Size }

// takeWrapped adds the further lines of a long title.
func (p *paper) takeWrapped(h *heading) {
	const mostLines = 3
	first := p.lines[h.end-1]
	spacing := max(1.5, 1.2*p.bodyLeading()/p.BodySize)
	titles := []string{h.title}
	for h.marked && h.end < len(p.lines) && len(titles) < mostLines {
		l := p.lines[h.end]
		sameType := math.Abs(l.Size-first.Size) < pdf.SameSize*l.Size && l.Bold == first.Bold
		isHeadingType := l.Bold || p.isLarge(l) || isCentred(l) || isCapitals(l.Text) && isCapitals(first.Text)
		isNext := numberedLine.MatchString(l.Text) && unicode.IsDigit(rune(l.Text[0]))
		if !sameType || !isHeadingType || isNext || l.Drop <= 0 || l.Drop > spacing*l.Size {
			break
		}
		titles = append(titles, l.Text)
		h.end++
	}
	h.title = strings.TrimSpace(p.unwrapped(titles))
}

// namedAt finds a heading by its words.
func (p *paper) namedAt(i int) (heading, bool) {
	l := p.lines[i]
	h := heading{first: i, end: i + 1, level: 1, title: strings.TrimRight(l.Text, ".:")}
	if parts := runInAbstract.FindStringSubmatch(l.Text); parts != nil && l.Page <= 2 {
		h.title, h.rest = "Abstract", parts[1]
		return h, true
	}
	if isCapitals(h.title) && document.IsReferencesTitle(strings.ReplaceAll(h.title, " ", "")) { // small capitals may come spaced
		h.title = "References"
	}
	isTitle := unicode.IsUpper([]rune(l.Text)[0]) && p.mayHead(l)
	return h, isTitle && (document.IsReferencesTitle(h.title) || usualTitle.MatchString(h.title) && p.isMarked(l) && !p.isOverFigures(i))
}

// isOverFigures spots a table's header.
func (p *paper) isOverFigures(i int) bool {
	return slices.ContainsFunc(p.lines[i+1:min(i+3, len(p.lines))], isFigures)
}

// styledLike finds the headings with no number that are in the type of the main ones, or just below it.
func (p *paper) styledLike(numbered, named []heading) (found []heading) {
	models := slices.DeleteFunc(slices.Concat(numbered, named), func(h heading) bool {
		return h.level > 1 || strings.EqualFold(h.title, "abstract") || strings.EqualFold(h.title, "contents")
	})
	if len(models) == 0 {
		return nil
	}
	model := p.lines[models[0].first]
	if !p.isLarge(model) && (!model.Bold || len(numbered) > 0) {
		return nil
	}
	for i := models[0].end; i < len(p.lines); i++ {
		l := p.lines[i]
		sameType := math.Abs(l.Size-model.Size) < 0.1 && l.Bold == model.Bold
		isTitle := unicode.IsUpper([]rune(l.Text)[0]) && !endsInStop(l.Text) && !figureStart.MatchString(l.Text)
		isLesser := len(numbered) == 0 && l.Bold && p.isLarge(l) && l.Size < model.Size
		if !sameType && !isLesser || !isTitle || !p.isSetApart(l) || p.isOverFigures(i) {
			continue
		}
		h := heading{first: i, end: i + 1, level: 1, title: l.Text, marked: true}
		if !sameType {
			h.level = 2
		}
		p.takeWrapped(&h)
		found = append(found, h)
	}
	return found
}

func arabicValue(number string) int {
	value, _ := strconv.Atoi(number)
	return value
}

func letterValue(number string) int {
	if len(number) != 1 || !unicode.IsUpper(rune(number[0])) {
		return 0
	}
	return int(number[0]-'A') + 1
}

// outlineOf picks the main sections, then the appendices after them, and then the subsections of each.
func outlineOf(candidates []heading) (outline []heading) {
	tops := longestRun(candidates, arabicValue)
	roman := longestRun(candidates, words.Roman)
	if len(roman) > len(tops) {
		tops = roman
	}
	if len(tops) == 0 {
		return nil
	}
	late := slices.DeleteFunc(slices.Clone(candidates), func(h heading) bool {
		return h.first <= tops[len(tops)-1].first || strings.Count(h.title, ",") > 1 // or it is a list of authors
	})
	tops = append(tops, longestRun(late, letterValue)...)
	for i, top := range tops {
		within := slices.DeleteFunc(slices.Clone(candidates), func(h heading) bool {
			return h.first <= top.first || i+1 < len(tops) && h.first >= tops[i+1].first
		})
		outline = append(outline, top)
		outline = append(outline, subsectionsOf(top, within)...)
	}
	return outline
}

// maxSkip allows for a heading or two that were missed.
const maxSkip = 3

// longestRun returns the most marked headings whose numbers rise. Of two runs as long it takes the later,
// as the earlier is the table of contents.
func longestRun(candidates []heading, value func(string) int) (run []heading) {
	const most = 2000
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(h heading) bool { return !h.marked || value(h.number) == 0 })
	candidates = candidates[:min(len(candidates), most)]
	lengths := make([]int, len(candidates))
	previous := make([]int, len(candidates))
	best := -1
	for i, h := range candidates {
		previous[i] = -1
		if value(h.number) < maxSkip {
			lengths[i] = 1
		}
		for j, earlier := range candidates[:i] {
			step := value(h.number) - value(earlier.number)
			if lengths[j] > 0 && step > 0 && step <= maxSkip && lengths[j]+1 >= lengths[i] {
				lengths[i], previous[i] = lengths[j]+1, j
			}
		}
		if lengths[i] > 0 && (best < 0 || lengths[i] > lengths[best]) {
			best = i
		}
	}
	for i := best; i >= 0; i = previous[i] {
		run = append(run, candidates[i])
	}
	slices.Reverse(run)
	return run
}

// subsectionsOf takes 2.1 and 2.1.1 under 2, and A under II.
func subsectionsOf(top heading, candidates []heading) (found []heading) {
	counts := map[string]int{top.number: 0} // of subsections so far, by their parent
	for _, h := range candidates {
		parent, count := "", 0
		if dot := strings.LastIndexByte(h.number, '.'); dot >= 0 {
			parent, count = h.number[:dot], arabicValue(h.number[dot+1:])
		} else if words.Roman(top.number) > 0 && h.rest == "" && !strings.Contains(h.title, ",") {
			parent, count = top.number, letterValue(h.number)
			h.number, h.level = top.number+"."+h.number, 2
		}
		before, isOpen := counts[parent]
		if isOpen && count > before && count-before < maxSkip {
			counts[parent], counts[h.number] = count, 0
			found = append(found, h)
		}
	}
	return found
}

// withReferences gives a heading to the numbered list with which a physics paper ends.
func (p *paper) withReferences(all []heading) []heading {
	if slices.ContainsFunc(all, func(h heading) bool { return document.IsReferencesTitle(h.title) }) {
		return all
	}
	const longestEntry = 12 // lines
	opens := func(label string) func(pdf.PlacedLine) bool {
		return func(l pdf.PlacedLine) bool { return strings.HasPrefix(l.Text, label) }
	}
	for i, l := range slices.Backward(p.lines) {
		if opens("[1] ")(l) && slices.ContainsFunc(p.lines[i:min(i+longestEntry, len(p.lines))], opens("[2] ")) {
			at, _ := slices.BinarySearchFunc(all, i, func(h heading, line int) int { return h.end - 1 - line })
			return slices.Insert(all, at, heading{first: i, end: i, level: 1, title: "References"})
		}
	}
	return all
}
