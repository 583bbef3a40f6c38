package xref

import (
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// entry is a reference as a citation can name it.
type entry struct {
	label      string
	labelWords []string
	words      []string
}

func entryOf(r fulltext.Reference) entry {
	return entry{r.Label, words.Split(r.Label), words.Split(r.Text)}
}

var (
	brackets   = lazyregexp.New(`\[[^\[\]]{1,200}\]`)
	listItem   = lazyregexp.New(`[^\[\],; ](?:[^\[\],;]*[^\[\],; ])?`)
	labelRange = lazyregexp.New(`^(\d+) ?[-–—]+ ?(\d+)$`)
)

// labelledCitations finds "[3, 5-7]" and "[BK20]". The first item must be a label, so "[0, 1]" is none.
func (x *Index) labelledCitations(passage string) (links []Link) {
	for _, list := range brackets.FindAllStringIndex(passage, -1) {
		for i, item := range listItem.FindAllStringIndex(passage[list[0]:list[1]], -1) {
			start, end := list[0]+item[0], list[0]+item[1]
			if references := x.labelled(passage[start:end]); references != nil {
				links = append(links, Link{Start: start, End: end, References: references})
			} else if i == 0 {
				break
			}
		}
	}
	return links
}

func (x *Index) labelled(item string) (references []int) {
	from, to := 1, 0
	if ends := labelRange.FindStringSubmatch(item); ends != nil {
		from, _ = strconv.Atoi(ends[1])
		to, _ = strconv.Atoi(ends[2])
	}
	for i, e := range x.entries {
		if n, err := strconv.Atoi(e.label); e.label == item || err == nil && from <= n && n <= to {
			references = append(references, i)
		}
	}
	return references
}

const (
	surname = `\pL[\pL\pM'’-]+`
	year    = `(?:1[89]|20)\d\d[a-z]?\b`
)

var (
	authorYear = lazyregexp.New(`(` + surname + `)(?: et\.? al\.?|,? (?:and|&) (?:\p{Ll}+ ){0,2}(` + surname + `))?,? ?[(\[]?(` + year + `)`)
	// furtherYear goes on from "Bai et al., 2022a".
	furtherYear = lazyregexp.New(`^[,;] ?(` + year + `|[a-z]\b)`)
)

// namedCitations finds "Korbak et al., 2022" and "Arora & Goyal (2023)".
func (x *Index) namedCitations(passage string) (links []Link) {
	for _, at := range authorYear.FindAllStringSubmatchIndex(passage, -1) {
		start, first, second, cited := at[0], passage[at[2]:at[3]], "", passage[at[6]:at[7]]
		if at[4] >= 0 {
			second = passage[at[4]:at[5]]
		}
		if second != "" && x.named(first, second, cited) == nil { // as in "tasks and Kim (2020)"
			start, first, second = at[4], second, ""
		}
		for end := at[1]; ; {
			if references := x.named(first, second, cited); references != nil {
				links = append(links, Link{Start: start, End: end, References: references})
			}
			next := furtherYear.FindStringSubmatchIndex(passage[end:])
			if next == nil {
				break
			}
			if more := passage[end:][next[2]:next[3]]; len(more) == 1 {
				cited = cited[:4] + more
			} else {
				cited = more
			}
			start, end = end+next[2], end+next[3]
		}
	}
	return links
}

// named returns the entries that fit a citation best. A label that says the same is surer than an entry's opening.
func (x *Index) named(first, second, year string) (references []int) {
	best := 0
	for i, e := range x.entries {
		switch fit := e.fit(words.Split(first), words.Split(second), year); {
		case fit > best:
			best, references = fit, []int{i}
		case fit == best && fit > 0:
			references = append(references, i)
		}
	}
	return references
}

// fit is 0 unless an entry opens with the first surname, and has the second and the year.
func (e entry) fit(first, second []string, year string) int {
	const firstAuthorWords, twoAuthorsWords, byLabel = 5, 12, 100
	has := func(text, name []string, within int) bool {
		return len(name) == 0 || slices.Contains(text[:min(len(text), within)], name[len(name)-1])
	}
	if len(first) == 0 {
		return 0
	}
	if slices.Contains(e.labelWords, year) && has(e.labelWords, first, firstAuthorWords) && has(slices.Concat(e.labelWords, e.words), second, twoAuthorsWords) {
		return byLabel
	}
	if !has(e.words, first, firstAuthorWords) || !has(e.words, second, twoAuthorsWords) {
		return 0
	}
	earliness := firstAuthorWords - slices.Index(e.words, first[len(first)-1])
	switch {
	case slices.Contains(e.words, year):
		return 2*firstAuthorWords + earliness
	case slices.ContainsFunc(e.words, func(word string) bool { return len(word) <= 5 && strings.HasPrefix(word, year[:4]) }):
		return earliness
	}
	return 0
}
