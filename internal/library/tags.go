package library

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper"
)

// Tags returns all that are in use, the most used first.
func (l *Library) Tags(ctx context.Context) ([]string, error) {
	lists, err := l.store.TagLists(ctx)
	uses := map[string]int{}
	for _, list := range lists {
		for tag := range strings.SplitSeq(list, "\n") {
			uses[tag]++
		}
	}
	tags := slices.SortedFunc(maps.Keys(uses), func(a, b string) int {
		return cmp.Or(uses[b]-uses[a], strings.Compare(a, b))
	})
	return paper.ParseTags(tags...), err
}

// mergeTags is mine, with what was added and removed between base and current.
func mergeTags(base, mine, current []string) []string {
	kept := slices.DeleteFunc(slices.Clone(mine), func(tag string) bool { return paper.HasTag(base, tag) && !paper.HasTag(current, tag) })
	added := slices.DeleteFunc(slices.Clone(current), func(tag string) bool { return paper.HasTag(base, tag) })
	return paper.ParseTags(slices.Concat(kept, added)...)
}
