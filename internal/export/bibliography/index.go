package bibliography

import (
	"context"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/document"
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
	byID, byDOI, byTitle, byKey map[string][]entry
	taken                       map[string]bool // keys, in lower case
}

type entry struct {
	key, id, title string
	authors        names.List
	record         *document.Record
}

// anyKey also finds the key of an entry that is commented out, and may come back.
var anyKey = lazyregexp.New(`@\s*\w+\s*[{(]\s*([^\s,{}]+)`)

func newIndex(path, text string) (*Index, error) {
	x := &Index{
		byID:    map[string][]entry{},
		byDOI:   map[string][]entry{},
		byKey:   map[string][]entry{},
		byTitle: map[string][]entry{},
		taken:   map[string]bool{},
	}
	for _, found := range anyKey.FindAllStringSubmatch(text, -1) {
		x.taken[strings.ToLower(found[1])] = true
	}
	read, err := cite.ReadText(context.Background(), path, text)
	for _, ref := range slices.Concat(read.References, read.WithoutID) {
		if ref.Key != "" {
			x.add(ref)
		}
	}
	return x, err
}

func (x *Index) add(ref cite.Reference) {
	e := entry{key: ref.Key, id: ref.ID.Base, authors: ref.Authors, record: ref.Record}
	if len(ref.Titles) > 0 {
		e.title = ref.Titles[0].Text
	}
	x.byID[e.id] = append(x.byID[e.id], e)
	x.byKey[e.key] = append(x.byKey[e.key], e)
	title := judge.TitleKey(e.title)
	x.byTitle[title] = append(x.byTitle[title], e)
	doi := strings.ToLower(ref.DOI)
	x.byDOI[doi] = append(x.byDOI[doi], e)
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
		like := slices.Concat(x.byKey[p.Key], x.byKey[own.Key])
		if title := judge.TitleKey(own.Title()); title != "" {
			like = append(like, x.byTitle[title]...)
		}
		if doi := strings.ToLower(own.DOI()); doi != "" {
			like = append(like, x.byDOI[doi]...)
		}
		for _, e := range like {
			if e.record == nil {
				continue
			}
			if theirs, _, _ := e.record.Entry(); own.SameWork(theirs) || theirs.Revises(own) || e.key == p.Key && own.Origin != paper.FromBibTeX && theirs.Title() == own.Title() {
				return e.key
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
	identified := slices.Clone(x.byID[p.ID.Base])
	for _, doi := range p.DOIs {
		identified = append(identified, x.byDOI[strings.ToLower(doi)]...)
	}
	for _, e := range identified {
		if !e.isPlainlyAnother(p, title) {
			return e.key
		}
	}
	for _, e := range x.byTitle[judge.TitleKey(title)] {
		if e.title != "" && (e.sharesAuthor(p) || e.goesByTitleAlone()) {
			return e.key
		}
	}
	return ""
}

func (e entry) sharesAuthor(p arxiv.Paper) bool {
	compared := names.Compare(e.authors.FillUndecoded(p.Authors), p.Authors)
	return len(compared.Same)+len(compared.OtherGiven) > 0
}

// isPlainlyAnother reports an entry for another work, which has this paper's id by mistake.
func (e entry) isPlainlyAnother(p arxiv.Paper, title string) bool {
	if e.title == "" || e.sharesAuthor(p) {
		return false
	}
	cited, shared := words.Stems(e.title), 0
	for stem := range words.Stems(title) {
		if cited[stem] {
			shared++
		}
	}
	return 2*shared < len(cited)
}

// distinctiveWords is how long a title must be for two works not to share it by chance.
const distinctiveWords = 5

// goesByTitleAlone allows for a lone name, which may be a company's. Several other authors mean another work.
func (e entry) goesByTitleAlone() bool {
	named := len(e.authors.Names)
	return e.id == "" && (named == 0 || named == 1 && len(words.Split(e.title)) >= distinctiveWords)
}
