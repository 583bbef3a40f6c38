package bibtex

import "strings"

// SplitNames cuts an author field at each "and" outside braces.
func SplitNames(value string) []string {
	var names, current []string
	depth := 0
	for word := range strings.FieldsSeq(value) {
		if depth <= 0 && strings.EqualFold(word, "and") {
			names = append(names, strings.Join(current, " "))
			current = nil
			continue
		}
		depth += strings.Count(word, "{") - strings.Count(word, "}")
		current = append(current, word)
	}
	if len(current) > 0 {
		names = append(names, strings.Join(current, " "))
	}
	return names
}
