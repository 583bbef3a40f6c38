package export

import (
	"fmt"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// dateParts returns as much of year, month and day as is known.
func dateParts(p paper.Paper) []int {
	if p.Publication != nil {
		return []int{p.Publication.Year}
	}
	t := p.Submitted().UTC()
	switch {
	case t.IsZero():
		return nil
	case p.Published.IsZero():
		return []int{t.Year(), int(t.Month())}
	}
	return []int{t.Year(), int(t.Month()), t.Day()}
}

// date joins dateParts: "2017-06-12", "2017-06" or "".
func date(p paper.Paper, separator string) string {
	var parts []string
	for _, n := range dateParts(p) {
		parts = append(parts, fmt.Sprintf("%02d", n))
	}
	return strings.Join(parts, separator)
}

func year(p paper.Paper) string {
	y, _, _ := strings.Cut(date(p, "-"), "-")
	return y
}

// usableDOI leaves out what LaTeX would act on, since styles print a DOI unescaped.
var usableDOI = lazyregexp.New(`^10\.\d{4,9}/[\w.:;()<>\[\]/+-]+$`)

// doi prefers the publisher's DOI to arXiv's own, which a published version never takes.
func doi(p paper.Paper) string {
	if p.Publication != nil {
		return p.Publication.DOI
	}
	for _, d := range p.DOIs {
		if usableDOI.MatchString(d) {
			return d
		}
	}
	return p.ID.DOI()
}

// remark is what a reader of the bibliography should be told, in the record's TeX.
func remark(p paper.Paper, o Options) string {
	if p.Publication != nil {
		p.JournalRef = "" // it would name the venue twice
	}
	if o.Demo {
		return strings.TrimSpace(demoNotice + ". " + p.JournalRef)
	}
	return p.JournalRef
}
