package export

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper"
)

// withKeys returns a copy of papers in which each has a key of its own, even to
// BibTeX, which ignores case. Stored keys are claimed first, so they never change.
func withKeys(papers []paper.Paper) []paper.Paper {
	papers = slices.Clone(papers)
	used := map[string]bool{}
	for i, p := range papers {
		key := strings.ToLower(p.Key)
		if paper.IsUsableKey(p.Key) && !used[key] {
			used[key] = true
		} else {
			papers[i].Key = ""
		}
	}
	for i, p := range papers {
		if p.Key == "" {
			papers[i].Key = paper.NewKey(p.Paper, func(key string) bool { return used[key] })
			used[papers[i].Key] = true
		}
	}
	return papers
}
