package pdfpaper

import (
	"math"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/document/mention"
	"github.com/papersift/papersift/internal/document/pdf"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

var (
	bracketedLabel = lazyregexp.New(`^\[([^\]]{1,30})\] ?`)
	plainLabel     = lazyregexp.New(`^(\d{1,3})[.)]? `)
)

// entries cuts a list of references by its labels, or else by its hanging indents or its spacing.
// Floats within it, and what follows it with no heading, come last, as prose.
func (p *paper) entries(lines []pdf.PlacedLine) (entries []piece) {
	if len(lines) == 0 {
		return nil
	}
	list, others := p.inTypeOfList(lines)
	label := bracketedLabel
	if !label.MatchString(list[0].Text) {
		label = plainLabel
	}
	if label.MatchString(list[0].Text) {
		var strays []pdf.PlacedLine
		entries, strays = p.labelledEntries(list, label.FindStringSubmatch)
		others = append(others, strays...)
	} else {
		entries = slices.DeleteFunc(p.hangingEntries(list), func(entry piece) bool {
			isReference := readsAsReference(p.blockOf(entry).Text)
			if !isReference {
				others = append(others, entry.lines...)
			}
			return !isReference
		})
	}
	slices.SortFunc(others, func(a, b pdf.PlacedLine) int { return a.Number - b.Number })
	return append(entries, p.prose(others)...)
}

// readsAsReference is false for a table's row, whose numbers may look like years but have no stops between them.
func readsAsReference(text string) bool {
	hasStops := strings.Contains(text, ". ") || strings.Contains(text, ", ")
	return hasStops && words.HasYear(text) || mention.Has(text) || strings.Contains(text, "://")
}

// inTypeOfList sets aside captions, tables and whatever is in another size than the list's first lines.
func (p *paper) inTypeOfList(lines []pdf.PlacedLine) (list, others []pdf.PlacedLine) {
	size := pdf.LayoutOf(lines[:min(len(lines), 10)]).BodySize
	inFloat := false
	for i, l := range lines {
		kind := p.kindOpenedBy(lines, i)
		inFloat = kind == document.Caption || kind == document.Code && !strings.Contains(l.Text, ",") || inFloat && !p.isSpaced(l)
		goesOn := len(list) > 0 && list[len(list)-1].Number == l.Number-1 && !p.isSpaced(l)
		if i == 0 || !inFloat && (goesOn || math.Abs(l.Size-size) < pdf.SameSize*size) {
			list = append(list, l)
		} else {
			others = append(others, l)
		}
	}
	return list, others
}

// isSpaced is isSetApart by the line's own type.
func (p *paper) isSpaced(l pdf.PlacedLine) bool {
	return l.Drop <= 0 || l.Drop > max(p.Leading[l.SizeClass()], l.Size)+pdf.ExtraLeading*l.Size
}

func (p *paper) labelledEntries(lines []pdf.PlacedLine, labelOf func(string) []string) (entries []piece, strays []pdf.PlacedLine) {
	count, isOpen := 0, false
	for i, l := range lines {
		label := labelOf(l.Text)
		if label != nil && follows(label[1], count) && len(label[0]) < len(l.Text) {
			count, isOpen = arabicValue(label[1]), true
			l.Text = l.Text[len(label[0]):]
			entries = append(entries, piece{Block: document.Block{Kind: document.Entry, Label: label[1]}})
		} else if isOpen && p.isSpaced(l) && pdf.EndsSentence(lines[i-1].Text) && !isSoonLabelled(lines[i:], labelOf, count) {
			isOpen = false
		}
		if isOpen {
			entries[len(entries)-1].lines = append(entries[len(entries)-1].lines, l)
		} else {
			strays = append(strays, l)
		}
	}
	return entries, strays
}

// follows tells the next label from a number that a wrapped line starts with. count is 0 where labels are keys.
func follows(label string, count int) bool {
	step := arabicValue(label) - count
	return step > 0 && step <= maxSkip || count == 0 && arabicValue(label) == 0
}

func isSoonLabelled(lines []pdf.PlacedLine, labelOf func(string) []string, count int) bool {
	const longestRest = 6 // lines of an entry that go over to the next column
	return slices.ContainsFunc(lines[:min(len(lines), longestRest)], func(l pdf.PlacedLine) bool {
		label := labelOf(l.Text)
		return label != nil && follows(label[1], count)
	})
}

func (p *paper) hangingEntries(lines []pdf.PlacedLine) (entries []piece) {
	// An indent is measured from the list's lines nearby, since a float may be wider than its column.
	const nearby = 40 // lines
	const deepestIndent = 4
	isIndented := make([]bool, len(lines))
	indented := 0
	for i, l := range lines {
		isIndented[i] = slices.ContainsFunc(lines[max(i-nearby, 0):min(i+nearby, len(lines))], func(other pdf.PlacedLine) bool {
			shift := l.Left - other.Left
			return other.Page == l.Page && shift > pdf.LeastIndent*l.Size && shift < deepestIndent*l.Size
		})
		if isIndented[i] {
			indented++
		}
	}
	hangs := 20*indented > len(lines)
	for i, l := range lines {
		starts := i == 0 || hangs && !isIndented[i]
		if !hangs && i > 0 {
			before := lines[i-1]
			starts = l.Drop > 0 && p.isSpaced(l) || before.Room > pdf.ShortLineRoom*l.Size && pdf.EndsSentence(before.Text)
		}
		if starts {
			entries = append(entries, piece{Block: document.Block{Kind: document.Entry}})
		}
		entries[len(entries)-1].lines = append(entries[len(entries)-1].lines, l)
	}
	return entries
}
