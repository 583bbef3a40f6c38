package bibliography

import (
	"context"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

// Index knows which papers a BibTeX file has. A nil Index has none. It never changes.
type Index struct {
	byClue map[clue][]*cite.Reference
	taken  map[string]bool // keys, in lower case
}

// clue is what an entry is looked up by. It has one field set.
type clue struct{ id, doi, title, key string }

func byDOI(doi string) clue     { return clue{doi: strings.ToLower(doi)} }
func byTitle(title string) clue { return clue{title: judge.TitleKey(title)} }

// anyKey also finds the key of an entry that is commented out, and may come back.
var anyKey = lazyregexp.New(`@\s*\w+\s*[{(]\s*([^\s,{}]+)`)

func newIndex(path, text string) (*Index, error) {
	x := &Index{byClue: map[clue][]*cite.Reference{}, taken: map[string]bool{}}
	for _, found := range anyKey.FindAllStringSubmatch(text, -1) {
		x.taken[strings.ToLower(found[1])] = true
	}
	read, err := cite.ReadText(context.Background(), path, text)
	for ref := range read.All() {
		if ref.Key != "" {
			x.add(ref)
		}
	}
	delete(x.byClue, clue{}) // entries that lack the same thing are not alike
	return x, err
}

func (x *Index) add(ref *cite.Reference) {
	for _, c := range []clue{{id: ref.ID.Base}, {key: ref.Key}, byDOI(ref.DOI), byTitle(ref.Title().Text)} {
		x.byClue[c] = append(x.byClue[c], ref)
	}
	if ref.Entry == nil {
		return
	}
	for alias := range strings.SplitSeq(ref.Entry.Field("ids").Value, ",") { // biblatex's other keys
		x.taken[strings.ToLower(strings.TrimSpace(alias))] = true
	}
}

// Find is KeyOf for a paper that may have the user's own entry, which tells editions and namesakes apart.
func (x *Index) Find(p paper.Paper) string {
	if x == nil || p.Entry == nil {
		return x.KeyOf(p.Paper)
	}
	for _, own := range p.Entry.All() {
		for _, ref := range slices.Concat(x.byClue[clue{key: p.Key}], x.byClue[clue{key: own.Key}], x.byClue[byTitle(own.Title())], x.byClue[byDOI(own.DOI())]) {
			if ref.Record == nil {
				continue
			}
			if theirs, _, _ := ref.Record.Entry(); own.SameWork(theirs) || theirs.Revises(own) || ref.Key == p.Key && own.Origin != paper.FromBibTeX && theirs.Title() == own.Title() {
				return ref.Key
			}
		}
	}
	if p.ID.IsArxiv() {
		return x.KeyOf(p.Paper)
	}
	return ""
}

// KeyOf returns the key of the entry for a paper, found by id, DOI or title; or "".
func (x *Index) KeyOf(p arxiv.Paper) string {
	if x == nil {
		return ""
	}
	title := tex.Plain(p.Title)
	identified := slices.Clone(x.byClue[clue{id: p.ID.Base}])
	for _, doi := range p.DOIs {
		identified = append(identified, x.byClue[byDOI(doi)]...)
	}
	for _, ref := range identified {
		// An entry for another work may have this paper's id by mistake.
		if cited := words.Stems(ref.Title().Text); sharesAuthor(ref, p) || 2*words.Shared(cited, words.Stems(title)) >= len(cited) {
			return ref.Key
		}
	}
	for _, ref := range x.byClue[byTitle(title)] {
		if sharesAuthor(ref, p) || goesByTitleAlone(ref) {
			return ref.Key
		}
	}
	return ""
}

func sharesAuthor(ref *cite.Reference, p arxiv.Paper) bool {
	compared := names.Compare(ref.Authors.FillUndecoded(p.Authors), p.Authors)
	return len(compared.Same)+len(compared.OtherGiven) > 0
}

// distinctiveWords is how long a title must be for two works not to share it by chance.
const distinctiveWords = 5

// goesByTitleAlone allows for a lone name, which may be a company's. Several other authors mean another work.
func goesByTitleAlone(ref *cite.Reference) bool {
	named := len(ref.Authors.Names)
	return ref.ID.Base == "" && (named == 0 || named == 1 && len(words.Split(ref.Title().Text)) >= distinctiveWords)
}
