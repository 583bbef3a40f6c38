package paper

import (
	"fmt"
	"strings"

	"github.com/papersift/papersift/arxiv"
)

// Byline names up to most authors and counts the rest.
func Byline(authors []string, most int) string {
	if len(authors) <= most+1 {
		return strings.Join(authors, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(authors[:most], ", "), len(authors)-most)
}

// StandingLabel words a standing with no more certainty than the record gives.
func StandingLabel(s arxiv.Standing) string {
	if s == arxiv.Withdrawn {
		return "appears withdrawn"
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
