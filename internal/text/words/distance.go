package words

import "strings"

// Distance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func Distance[T comparable](a, b []T) int {
	older := make([]int, len(b)+1)
	previous := make([]int, len(b)+1)
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range b {
			replace := previous[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, previous[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}

// Nearest returns the first choice that typed is most likely a misspelling of,
// or "" when none is close.
func Nearest(typed string, choices []string) string {
	letters := []rune(strings.ToLower(Shorten(typed, 64)))
	best, least := "", max(2, len(letters)/3)+1
	for _, choice := range choices {
		if d := Distance(letters, []rune(strings.ToLower(choice))); d < least && d < len(letters) {
			best, least = choice, d
		}
	}
	return best
}
