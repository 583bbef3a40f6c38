package arxiv

import (
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// Paper is arXiv's record of one version of a paper. Its text is on one line
// and free of control characters, and keeps the authors' TeX. A field that the
// source did not give is zero.
type Paper struct {
	ID              ID
	Title           string
	Authors         []string
	Abstract        string
	Categories      []string
	PrimaryCategory string
	Published       time.Time // when the first version was submitted
	Updated         time.Time // when this version was submitted
	Comment         string
	JournalRef      string
	DOIs            []string // publishers' DOIs, as the authors typed them
}

// Submitted is Published or, where that is unknown, the month of the id.
func (p Paper) Submitted() time.Time {
	if p.Published.IsZero() {
		return p.ID.Month()
	}
	return p.Published
}

// Cleaned returns a record from any source in the form that Paper promises.
func (p Paper) Cleaned() Paper {
	p.Title, p.Abstract = words.Clean(p.Title), words.Clean(p.Abstract)
	p.Comment, p.JournalRef = words.Clean(p.Comment), words.Clean(p.JournalRef)

	authors := make([]string, 0, len(p.Authors))
	for _, name := range p.Authors {
		if name = words.Clean(name); name != "" && name != ":" {
			authors = append(authors, name)
		}
	}
	p.Authors = authors

	// Old feeds list MSC and ACM codes among the categories.
	var categories []string
	for _, c := range append([]string{p.PrimaryCategory}, p.Categories...) {
		c = unalias(strings.TrimSpace(c))
		if categoryShape.MatchString(c) && !slices.Contains(categories, c) {
			categories = append(categories, c)
		}
	}
	p.Categories, p.PrimaryCategory = categories, ""
	if len(categories) > 0 {
		p.PrimaryCategory = categories[0]
	}

	var dois []string
	for _, field := range p.DOIs {
		for _, doi := range strings.Fields(doiBoundary.ReplaceAllString(words.Clean(field), " $1")) {
			if doi = strings.TrimRight(doi, ",;"); doi != "" && !slices.Contains(dois, doi) {
				dois = append(dois, doi)
			}
		}
	}
	p.DOIs = dois
	return p
}

var (
	categoryShape = lazyregexp.New(`^[a-z]+(-[a-z]+)?(\.[A-Za-z-]{2,})?$`)
	doiBoundary   = lazyregexp.New(`[,;](10\.\d{4})`)
)
