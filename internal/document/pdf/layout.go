package pdf

import (
	"math"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// Thresholds of a page's layout, as multiples of the type's size.
const (
	SameSize      = 0.08 // two sizes differ by less
	ExtraLeading  = 0.18 // more than the usual space between lines parts paragraphs
	LeastIndent   = 0.45
	ColumnJump    = 4 // a line this far below the last, or above it, starts another column
	ShortLineRoom = 4 // a line that ends this far from the margin ends its paragraph
)

// PlacedLine is a line of a PDF, measured against its column.
type PlacedLine struct {
	Line
	Number       int     // among all the document's lines, from 1
	Page         int     // from 1
	Indent, Room float64 // from the column's edges
	Drop         float64 // from the line above; 0 at the top of a column
}

// PlaceLines drops page numbers and running heads, and numbers the lines that are left.
func PlaceLines(pages []Page) (lines []PlacedLine) {
	for number, page := range withoutRunningHeads(pages) {
		column := len(lines)
		for _, l := range page {
			placed := PlacedLine{Line: l, Number: len(lines) + 1, Page: number + 1}
			if len(lines) > column {
				placed.Drop = lines[len(lines)-1].Base - l.Base
			}
			if len(lines) > column && math.Abs(placed.Drop) > ColumnJump*l.Size {
				measureColumn(lines[column:])
				column, placed.Drop = len(lines), min(max(placed.Drop, 0), ColumnJump*l.Size)
			}
			lines = append(lines, placed)
		}
		measureColumn(lines[column:])
	}
	return lines
}

func measureColumn(lines []PlacedLine) {
	left, rights := math.Inf(1), []float64{}
	for _, l := range lines {
		left = min(left, l.Left)
		rights = append(rights, l.Right)
	}
	slices.Sort(rights)
	for i := range lines {
		lines[i].Indent = lines[i].Left - left
		lines[i].Room = rights[len(rights)*3/4] - lines[i].Right // some lines overrun the margin
	}
}

// Layout is what is usual in one PDF.
type Layout struct {
	BodySize float64
	Leading  map[int]float64 // by SizeClass
}

// LayoutOf measures the lines.
func LayoutOf(lines []PlacedLine) Layout {
	letters := map[int]int{}
	drops := map[int][]float64{}
	for _, l := range lines {
		letters[l.SizeClass()] += len(l.Text)
		if l.Drop > l.Size*0.8 {
			drops[l.SizeClass()] = append(drops[l.SizeClass()], l.Drop)
		}
	}
	usual := Layout{Leading: map[int]float64{}}
	most := 0
	for class, count := range letters {
		if count > most {
			most, usual.BodySize = count, float64(class)/2
		}
	}
	for class, all := range drops {
		slices.Sort(all)
		usual.Leading[class] = all[len(all)/4]
	}
	return usual
}

// SizeClass is the size of the type in half points.
func (l PlacedLine) SizeClass() int { return int(math.Round(l.Size * 2)) }

// EndsSentence allows for an entry, which may end in a number or an address.
func EndsSentence(text string) bool {
	text = strings.TrimRight(text, `"”’)]`)
	return text == "" || strings.ContainsAny(text[len(text)-1:], ".?!:0123456789/")
}

// StartsParagraph reports whether l does. The first line of one may be indented, or stand out as an entry's does.
func (u Layout) StartsParagraph(before, l PlacedLine, beforeIsFirst bool) bool {
	shift := (l.Indent - before.Indent) / l.Size
	finished := EndsSentence(before.Text)
	startsLowerCase := words.StartsLower(l.Text)
	switch {
	case l.Drop != 0 && math.Abs(l.Drop) < l.Size/2: // the same line, after a formula
		return false
	case l.Drop > u.Leading[l.SizeClass()]+ExtraLeading*l.Size:
		return finished || !startsLowerCase
	case math.Abs(l.Size-before.Size) > SameSize*l.Size && l.Drop <= 0:
		return true
	case shift < -LeastIndent:
		return !beforeIsFirst && (finished || !startsLowerCase)
	case shift > LeastIndent:
		return !beforeIsFirst && finished
	}
	return finished && !startsLowerCase && before.Room > ShortLineRoom*l.Size && l.Indent < LeastIndent*l.Size
}

var pageNumber = lazyregexp.New(`(?i)^[-– ]*(?:page )?\d{1,4}(?: (?:of|/) \d{1,4})?[-– ]*$`)

// IsPageNumber reports a line that holds nothing else.
func IsPageNumber(line string) bool {
	return len(line) < 30 && line != "" && pageNumber.MatchString(strings.TrimSpace(line))
}
