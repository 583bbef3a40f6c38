package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/papersift/papersift/internal/check/review"
)

// Round says who reviewed whom, and what they concluded.
func Round(r review.Round) string {
	reviewer := cmp.Or(r.ReviewerFamily, "family unknown") + ", effort " + cmp.Or(r.Effort, "default")
	executor := strings.TrimSuffix(r.Executor+" ("+r.ExecutorFamily+")", " ()")
	return fmt.Sprintf("%s (%s), reviewing %s: %s", r.Reviewer, reviewer, executor, Assessment(r))
}

// Assessment is a round's conclusion in a word or two.
func Assessment(r review.Round) string {
	if r.Error != "" {
		return "no answer"
	}
	return cmp.Or(r.Assessment, "not parsed")
}

// RoundLines is the rest of a round, as plain text.
func RoundLines(r review.Round) []string {
	var lines []string
	if r.Reply != "" {
		lines = append(lines, "Reply: "+r.Reply)
	}
	lines = append(lines, cmp.Or(r.Error, r.Reasoning, r.Text))
	for _, q := range r.Quotes {
		found := "is NOT in what was read"
		if q.Found {
			found = "is in what was read"
		}
		lines = append(lines, strings.TrimSuffix(fmt.Sprintf("“%s” %s of %s", q.Quote, found, q.ID), " of "))
	}
	return lines
}
