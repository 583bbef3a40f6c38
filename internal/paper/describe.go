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
	first := names.OfRecord(authors[:min(len(authors), 3)])
	if len(first) == 0 {
		return ""
	}
	name := cmp.Or(first[0].Literal, first[0].Family)
	if len(first) > 1 {
		name += " et al."
	}
	return name
}

// Appearance is a paper's venue, or else the label of its standing.
func Appearance(p arxiv.Paper) string {
	standing := p.Standing()
	if standing == arxiv.Withdrawn {
		return StandingLabel(standing)
	}
	return cmp.Or(Venue(p), StandingLabel(standing))
}

// StandingLabel words a standing with no more certainty than the record gives.
func StandingLabel(s arxiv.Standing) string {
	switch s {
	case arxiv.Withdrawn:
		return "appears withdrawn"
	case arxiv.Preprint:
		return "no venue listed"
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
