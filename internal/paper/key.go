package paper

import (
	"cmp"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// NewKey returns a citation key in lower-case ASCII, such as vaswani2017attention,
// with b, c, ... z, aa added until it is not taken. "arxiv" or "anon" stands in for an
// author who cannot be spelt, and the id for such a title. taken may be nil.
func NewKey(p arxiv.Paper, taken func(key string) bool) string {
	nobody := "arxiv"
	if !p.ID.IsArxiv() {
		nobody = "anon"
	}
	stem := cmp.Or(keyAuthor(p.Authors), nobody) + keyYear(p) + cmp.Or(keyWord(p.Title), keyPart(p.ID.Base))
	key := stem
	for n := 2; taken != nil && taken(key); n++ {
		key = stem + letterCount(n)
	}
	return key
}

var usableKey = lazyregexp.New(`^[\pL\pN_:./+&'!?*@;-]{1,200}$`)

// IsUsableKey reports whether a key can stand in a BibTeX entry and in \cite.
func IsUsableKey(key string) bool { return usableKey.MatchString(key) }

// letterCount counts as spreadsheets name their columns.
func letterCount(n int) string {
	var s string
	for ; n > 0; n = (n - 1) / 26 {
		s = string(rune('a'+(n-1)%26)) + s
	}
	return s
}

func keyAuthor(authors []string) string {
	first := names.OfRecord(authors[:min(len(authors), 3)])
	if len(first) == 0 {
		return ""
	}
	if first[0].Literal == "" {
		return keyPart(first[0].Family)
	}
	for word := range strings.FieldsSeq(first[0].Literal) {
		if part := keyPart(word); part != "" && part != "the" && !names.IsBodyWord(part) {
			return part
		}
	}
	return ""
}

var openers = words.Set("towards toward")

func keyWord(title string) string {
	var fallback string
	for _, word := range words.Split(tex.Romanise(tex.Plain(title))) {
		part := keyPart(word)
		if len(part) > 1 && strings.Trim(part, "0123456789") != "" && !words.IsFunction(part) && !openers[part] {
			return part
		}
		fallback = cmp.Or(fallback, part)
	}
	return fallback
}

func keyPart(s string) string {
	const longest = 24
	s = strings.Map(func(c rune) rune {
		if 'a' <= c && c <= 'z' || '0' <= c && c <= '9' {
			return c
		}
		return -1
	}, words.Fold(tex.Romanise(s)))
	return s[:min(len(s), longest)]
}

func keyYear(p arxiv.Paper) string {
	if p.Submitted().IsZero() {
		return ""
	}
	return p.Submitted().UTC().Format("2006")
}
