package paper

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
)

// MaxTagChars limits a tag.
const MaxTagChars = 60

// ParseTags splits comma-separated lists into tags, without a leading # and
// without repeats that differ only in case.
func ParseTags(lists ...string) []string {
	var tags []string
	seen := map[string]bool{"": true}
	for tag := range strings.SplitSeq(strings.ReplaceAll(strings.Join(lists, ","), " #", ","), ",") {
		tag = strings.TrimLeft(words.Clean(tag), "# ")
		if !seen[strings.ToLower(tag)] {
			tags = append(tags, tag)
			seen[strings.ToLower(tag)] = true
		}
	}
	return tags
}

// HasTag reports whether a tag is among some, in any case.
func HasTag(tags []string, tag string) bool {
	return slices.ContainsFunc(tags, func(t string) bool { return strings.EqualFold(t, tag) })
}
