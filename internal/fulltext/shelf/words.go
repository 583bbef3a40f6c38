package shelf

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// Highlighted returns copies of papers with only those highlights that have every word of the query, in their
// text, remark or section, or in the paper's title or id. It leaves out the papers that then have none.
func Highlighted(papers []paper.Paper, query string) (found []paper.Paper) {
	roots := rootsOf(query)
	for _, p := range papers {
		p.Highlights = slices.DeleteFunc(slices.Clone(p.Highlights), func(h paper.Highlight) bool {
			text := string(appendFolded(nil, strings.Join([]string{h.Text, h.Note, h.Section, p.Title, h.ID}, " ")))
			if len(roots) == 0 { // the query is a sign, or nothing
				return !strings.Contains(h.Text+h.Note, strings.TrimSpace(query))
			}
			return slices.ContainsFunc(roots, func(root string) bool { return indexOfWord(text, root, 0) < 0 })
		})
		if len(p.Highlights) > 0 {
			found = append(found, p)
		}
	}
	return found
}

// rootsOf returns what each word of a query shares with its inflections. Function words count only if there is no other.
func rootsOf(query string) (roots []string) {
	all := words.Split(query)
	if content := slices.DeleteFunc(slices.Clone(all), words.IsFunction); len(content) > 0 {
		all = content
	}
	for _, word := range all {
		stem, shared := words.Stem(word), 0
		for shared < min(len(word), len(stem)) && word[shared] == stem[shared] {
			shared++
		}
		if shared >= 3 {
			word = word[:shared]
		}
		if !slices.Contains(roots, word) {
			roots = append(roots, word)
		}
	}
	return roots
}

// appendFolded is words.Fold, which is slow, for only the characters that need it. Hyphens become spaces.
func appendFolded(folded []byte, text string) []byte {
	for i, size := 0, 0; i < len(text); i += size {
		size = 1
		switch c := text[i]; {
		case c >= utf8.RuneSelf:
			for i+size < len(text) && text[i+size] >= utf8.RuneSelf {
				size++
			}
			folded = append(folded, words.Fold(text[i:i+size])...)
		case 'A' <= c && c <= 'Z':
			folded = append(folded, c+'a'-'A')
		case c == '-':
			folded = append(folded, ' ')
		default:
			folded = append(folded, c)
		}
	}
	return folded
}

// indexOfWord returns where, from an offset on, a word of a folded text begins with root; or -1.
func indexOfWord(text, root string, from int) int {
	for ; ; from++ {
		at := strings.Index(text[from:], root)
		if at < 0 {
			return -1
		}
		from += at
		if from == 0 || text[from-1] < 'a' || text[from-1] > 'z' || root[0] >= utf8.RuneSelf {
			return from
		}
	}
}
