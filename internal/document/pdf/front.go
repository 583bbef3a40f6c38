package pdf

import (
	"strings"
	"unicode"
)

// Front is what the first page of a paper says of it.
type Front struct {
	Stamp string // arXiv's, up the margin
	Title string // the largest text, if some stands out
	Text  string // all of the page, with the addresses of its links
}

// FrontOf reads the first page.
func FrontOf(pages []Page) (f Front) {
	if len(pages) == 0 {
		return f
	}
	var lines []Line
	var text strings.Builder
	sizes := map[float64]int{}
	for _, l := range pages[0] {
		if l.IsStamp() {
			f.Stamp = l.Text
		}
		text.WriteString(l.Text + "\n")
		for _, link := range l.Links {
			text.WriteString(link.URL + "\n")
		}
		if !l.Turned && len(l.Text) > 3 && strings.ContainsFunc(l.Text, unicode.IsLetter) {
			lines = append(lines, l)
			sizes[l.Size] += len(l.Text)
		}
	}
	f.Text = text.String()
	var usual, largest float64
	first := 0
	for i, l := range lines {
		if sizes[l.Size] > sizes[usual] {
			usual = l.Size
		}
		if l.Size > largest*(1+SameSize) {
			largest, first = l.Size, i
		}
	}
	const mostLines = 4
	for i := first; i < min(len(lines), first+mostLines) && largest > usual*(1+SameSize) && lines[i].Size > largest*(1-SameSize); i++ {
		if !strings.HasSuffix(f.Title, "-") {
			f.Title += " "
		}
		f.Title += lines[i].Text
	}
	f.Title = strings.Trim(f.Title, " *∗†‡")
	return f
}
