package figures

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

var label = lazyregexp.New(`^(?:Figure|FIGURE|Fig\.?|FIG\.?)[\s\x{a0}]*((?:[A-Z][.-]?)?\d+(?:[.-]\d+)*|[IVX]+\b)`)

// NumberIn returns the number of the figure whose caption a passage is, or "".
func NumberIn(p fulltext.Passage) string {
	if p.Kind == fulltext.Caption {
		if found := label.FindStringSubmatch(p.Text); found != nil {
			return found[1]
		}
	}
	return ""
}

// Numbered finds a figure by a name such as "3" or "Fig. 3".
func (s *Set) Numbered(name string) (Figure, error) {
	wanted := strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(name)), "figure"), "fig"), ". ")
	var numbers []string
	for _, f := range s.Figures {
		if strings.EqualFold(f.Number, wanted) {
			return f, nil
		}
		numbers = append(numbers, f.Number)
	}
	if numbers == nil {
		return Figure{}, fault.Inputf("no figure's caption was found in the PDF of %s; save it with papersift download", s.id)
	}
	return Figure{}, fault.Inputf("%s has no figure %q; its figures are: %s", s.id, words.Shorten(name, 60), strings.Join(numbers, ", "))
}

// Captioned returns the index of the figure whose caption a passage is, or -1.
// The words count for more than the number, since HTML may number figures otherwise.
func (s *Set) Captioned(p fulltext.Passage) int {
	const forNumber = 0.5
	number := NumberIn(p)
	if number == "" {
		return -1
	}
	caption := letters(p.Text[len(label.FindString(p.Text)):])
	return best(s.Figures, forNumber, func(f Figure) float64 {
		score := share(caption, letters(f.Caption))
		if f.Number == number {
			score += forNumber
		}
		return score
	})
}

// PageOf returns the page on which a passage begins. For one that cannot be found, such as a formula, it goes by those after it.
func (s *Set) PageOf(text *fulltext.Text, place int) int {
	const opening, leastLetters, leastShare = 160, 30, 0.4
	for _, p := range text.Passages[min(place, len(text.Passages)):] {
		sought := letters(p.Text)
		if len(sought) < leastLetters {
			continue
		}
		sought = sought[:min(len(sought), opening)]
		if i := best(s.Pages, leastShare, func(p Page) float64 { return share(sought, p.Letters) }); i >= 0 {
			return i
		}
	}
	if i := place - len(text.Passages); i >= 0 && i < len(text.References) {
		sought := letters(text.References[i].Text)
		return max(best(s.Pages, 0, func(p Page) float64 { return share(sought, p.Letters) }), 0)
	}
	return min(place*len(s.Pages)/max(len(text.Passages), 1), len(s.Pages)-1)
}

// best returns the index of the first item with the highest score, or -1 if that is under least.
func best[T any](items []T, least float64, score func(T) float64) int {
	scores := make([]float64, len(items))
	for i, item := range items {
		scores[i] = score(item)
	}
	if len(items) == 0 || slices.Max(scores) < least {
		return -1
	}
	return slices.Index(scores, slices.Max(scores))
}

// letters drops what differs between the HTML and the PDF: spaces, hyphens, case and most maths.
func letters(text string) string { return strings.ToLower(words.Letters(text)) }

// share is how much of part is in whole, from 0 to 1.
func share(part, whole string) float64 {
	const run = 12
	found, all := 0, 0
	for piece := range slices.Chunk([]byte(part), run) {
		all++
		if strings.Contains(whole, string(piece)) {
			found++
		}
	}
	return float64(found) / float64(max(all, 1))
}
