package shortlist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// sortKeys is worked out once for a paper, so that a key press stays quick in a long list.
type sortKeys struct {
	title, surname string
	text           string // all that the filter looks at, with each tag between "#" and a line feed
	digest         uint64 // of the paper as it was loaded; 0 after an edit here
}

func sortKeysOf(p *paper.Paper) *sortKeys {
	title := words.Fold(tex.ToUnicode(p.Title))
	authors := words.Fold(tex.ToUnicode(strings.Join(p.Authors, "\n")))
	text := strings.Join([]string{
		title, authors, p.ID.Base, p.Key,
		words.Fold(strings.Join(p.Categories, " ") + " " + strings.ReplaceAll(paper.HashTags(p.Tags), " #", "\n#") + "\n" + p.Note + " " + p.Reason),
	}, " ")
	// The title and the surname are cut from the text, so that they take no memory of their own.
	first, _, _ := strings.Cut(text[len(title)+1:][:len(authors)], "\n")
	return &sortKeys{
		title:   strings.TrimLeftFunc(text[:len(title)], func(r rune) bool { return !words.InWord(r) }),
		surname: first[strings.LastIndexByte(first, ' ')+1:],
		text:    text,
	}
}

// matches takes a word that starts with # as a tag, or as the first word of one.
func (k *sortKeys) matches(wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(word string) bool {
		if len(word) > 1 && word[0] == '#' {
			return !strings.Contains(k.text, word+"\n") && !strings.Contains(k.text, word+" ")
		}
		return !strings.Contains(k.text, word)
	})
}

var shortlistOrders = []string{"latest kept first", "newest first", "by title", "by first author"}

type entry struct {
	*paper.Paper
	*sortKeys
}

func (s *screen) compare(a, b entry) int {
	if a.Mark != b.Mark {
		return strings.Compare(string(b.Mark), string(a.Mark)) // proposed, kept, dismissed, unmarked
	}
	var order int
	switch s.order {
	case 0:
		order = b.MarkedAt.Compare(a.MarkedAt)
	case 1:
		order = b.Submitted().Compare(a.Submitted())
	case 2:
		order = strings.Compare(a.title, b.title)
	default:
		order = strings.Compare(a.surname, b.surname)
	}
	return cmp.Or(order, strings.Compare(b.ID.Base, a.ID.Base))
}

func (s *screen) sort() {
	entries := make([]entry, len(s.list.All))
	for i, p := range s.list.All {
		entries[i] = entry{p, s.index[p]}
	}
	slices.SortFunc(entries, s.compare)
	for i, e := range entries {
		s.list.All[i] = e.Paper
	}
}
