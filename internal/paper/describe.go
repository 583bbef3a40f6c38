package paper

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/names"
)

// Byline names up to most authors and counts the rest.
func Byline(authors []string, most int) string {
	if len(authors) <= most+1 {
		return strings.Join(authors, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(authors[:most], ", "), len(authors)-most)
}

// FirstAuthor is the first author's family name, with "et al." if there are others.
func FirstAuthor(authors []string) string {
	surnames := names.Surnames(authors[:min(len(authors), 3)])
	if len(surnames) > 1 {
		return surnames[0] + " et al."
	}
	return cmp.Or(surnames...)
}

// Standing is the record's, unless the user's entry names a venue.
func (p Paper) Standing() arxiv.Standing {
	standing := p.Paper.Standing()
	if p.EntryVenue != "" && standing != arxiv.Withdrawn {
		return arxiv.Published
	}
	return standing
}

// Venue is where the user's entry, or else the record, says that the paper appeared.
func (p Paper) Venue() string { return cmp.Or(p.EntryVenue, Venue(p.Paper)) }

// Appearance is a paper's venue, or else the label of its standing.
func (p Paper) Appearance() string {
	standing := p.Standing()
	if standing == arxiv.Withdrawn {
		return StandingLabel(standing)
	}
	return cmp.Or(p.Venue(), StandingLabel(standing))
}

// Date writes when a paper was submitted in a layout of package time. Of one that is not arXiv's it gives only the year, if that is known.
func Date(p arxiv.Paper, layout string) string {
	switch {
	case p.ID.IsArxiv():
		return p.Submitted().Format(layout)
	case p.Published.IsZero():
		return ""
	}
	return p.Published.Format("2006")
}

// URL is the paper's page: at arXiv, at doi.org, or as its entry has it. It may be "".
func (p Paper) URL() string {
	if url := p.ID.AbsURL(); url != "" || p.Entry == nil {
		return url
	}
	return p.Entry.URL()
}

// Label is an id as a text gives it: "arXiv:1706.03762v7", or any other as it is.
func Label(id arxiv.ID) string {
	if id.IsArxiv() {
		return "arXiv:" + id.String()
	}
	return id.Base
}

// StandingLabel words a standing with no more certainty than the record gives.
func StandingLabel(s arxiv.Standing) string {
	switch s {
	case arxiv.Withdrawn:
		return "appears withdrawn"
	case arxiv.Preprint:
		return "no venue listed"
	case arxiv.Unknown:
		return ""
	}
	return string(s)
}

// HashTags writes tags as "#one #two".
func HashTags(tags []string) string {
	if len(tags) == 0 {
		return ""
	}
	return "#" + strings.Join(tags, " #")
}
