package cite

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/document/mention"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/fulltext/pdfpaper"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/tagger"
)

// Document is what was found in one file or text.
type Document struct {
	Name       string
	Path       string            // absolute; "" for a text that is from no file
	Digest     [sha256.Size]byte // of its content
	Prose      []document.Block  // the blocks that are not records
	References []Reference       // with an arXiv id, in order
	WithoutID  []Reference       // bibliography entries that have none
	Problems   []string          // parts that could not be read
	Unread     bool              // none of it could be read
	Skipped    []string          // files beside it in its folder, of kinds that are not read
	Links      []Link            // every other URL and DOI
	Unsourced  []int             // the lines of substantial paragraphs of prose that cite nothing
	Dangling   []Dangling        // numbers and, after Attach, keys that have no entry

	pointers []pointer       // for Attach
	labels   map[string]bool // of a Typst document

	// For patches: the bytes as read, and the text that entries' offsets refer to.
	Raw  []byte
	Text string
}

// All yields the references with an arXiv id, and then those without.
func (d *Document) All() iter.Seq[*Reference] {
	return func(yield func(*Reference) bool) {
		for _, references := range [][]Reference{d.References, d.WithoutID} {
			for i := range references {
				if !yield(&references[i]) {
					return
				}
			}
		}
	}
}

// DropSource frees what only a patch or an import needs.
func (d *Document) DropSource() {
	d.Raw = nil
	for ref := range d.All() {
		ref.Entry, ref.Record = nil, nil
	}
}

// Link is a URL or DOI that is not an arXiv paper's.
type Link struct {
	URL string
	document.Place
}

// Read finds the citations in a short text that papersift has made or bounded itself.
func Read(name, text string) Document {
	d, err := ReadText(context.Background(), name, text)
	if err != nil {
		return Document{Name: name, Problems: []string{err.Error()}, Unread: true}
	}
	return d
}

// ReadText finds the citations in text. Its kind is told from the content, with the name as a hint.
func ReadText(ctx context.Context, name, text string) (Document, error) {
	source, err := document.ReadText(ctx, name, text)
	if err != nil {
		return Document{}, cannotRead(ctx, name, err)
	}
	d, err := Of(ctx, name, source)
	d.Digest = sha256.Sum256([]byte(text))
	return d, err
}

// reader adds to a Document.
type reader struct {
	*Document
	linked      map[string]bool
	seen        map[string]bool // ids that a block had, cited or not
	idsExpected bool
	dois        []Reference // each that the prose has, whether or not an entry does
}

func newReader(d *Document) *reader {
	return &reader{Document: d, linked: map[string]bool{}, seen: map[string]bool{}}
}

// Of finds the citations in a document that has been read.
func Of(ctx context.Context, name string, source document.Document) (Document, error) {
	d := Document{Name: name, Text: source.Text}
	r := newReader(&d)
	r.idsExpected = mention.OnlyIDs(source.Text)
	r.addProblems(source)
	if len(source.Blocks) > 0 && source.Blocks[0].Record != nil {
		d.References = slices.Grow(d.References, len(source.Blocks)) // a bibliography, whose list may be most of the memory
	}
	var passages []*passage
	for i := range source.Blocks {
		if ctx.Err() != nil {
			return Document{}, ctx.Err()
		}
		b := &source.Blocks[i]
		if b.Record != nil {
			r.addRecord(b)
			continue
		}
		d.Prose = append(d.Prose, *b)
		p := r.prepare(b)
		if record := b.RowRecord(); record != nil && (len(p.ids) == 0 || b.IsExported()) {
			r.addRecord(&document.Block{Place: b.Place, Record: record})
		} else {
			passages = append(passages, p)
		}
	}
	entries := pdfpaper.References(source.Pages) // surer than what the blocks make of those lines
	if err := r.addPassages(ctx, passages, entries); err != nil {
		return Document{}, err
	}
	r.takeEntries(entries)
	r.sweep(source)
	r.addLooseDOIs()
	if strings.HasSuffix(strings.ToLower(name), ".bib") {
		d.Unsourced = nil
	}
	r.noteUnreadList()
	byLine := func(a, b Reference) int { return a.Line - b.Line }
	slices.SortStableFunc(d.References, byLine)
	slices.SortStableFunc(d.WithoutID, byLine)
	slices.SortStableFunc(d.Links, func(a, b Link) int { return a.Line - b.Line })
	return d, nil
}

func (r *reader) addProblems(source document.Document) {
	for _, p := range source.Problems {
		if p.Line == 0 {
			r.Problems = append(r.Problems, r.Name+" "+p.Text)
		} else {
			r.Problems = append(r.Problems, fmt.Sprintf("%s:%d: %s", r.Name, p.Line, p.Text))
		}
	}
	if source.Lossy {
		r.Problems = append(r.Problems, r.Name+" is not in UTF-8, so each byte that could not be decoded was taken as any letter; save it as UTF-8")
	}
}

// addPassages finds every scope, and then reads them concurrently.
func (r *reader) addPassages(ctx context.Context, passages []*passage, listed []document.Block) error {
	entries := entriesByLabel(passages)
	claims, uses := r.findClaims(passages, entries, listed), usesOfEntries(passages, entries)
	markReferenceLists(passages)
	scopes, found := make([][]*scope, len(passages)), make([][]Reference, len(passages))
	for i := range passages {
		scopes[i] = scopesAt(passages, i)
	}
	readers := fault.OnEveryCore()
	for i, p := range passages {
		readers.Go(fault.Recovering(func() error {
			if ref, isEntry := asEntry(passages, i); isEntry {
				ref.Sentences, ref.Claims = uses[p].sentences, claims[site{passage: p}]
				found[i] = []Reference{ref}
			}
			for n := 0; n < len(scopes[i]) && ctx.Err() == nil; n++ {
				found[i] = append(found[i], p.citation(scopes[i], n, claims, uses[p]))
			}
			return nil
		}))
		if ctx.Err() != nil {
			break
		}
	}
	if err := cmp.Or(readers.Wait(), ctx.Err()); err != nil {
		return err
	}
	markListed(found)
	above := ""
	for i, p := range passages {
		switch {
		case len(scopes[i]) > 0:
			found[i][0].Heading, above = above, ""
			r.References = append(r.References, found[i]...)
		case len(found[i]) > 0:
			r.WithoutID = append(r.WithoutID, found[i]...)
		case p.Kind == document.Heading:
			above = words.Shorten(shown(p.plain), reach)
		case p.isUnsourced():
			r.Unsourced = append(r.Unsourced, p.Line)
		}
		found[i] = nil
	}
	return nil
}

// markListed sets Listed on an entry with no venue, if a passage near it is a reference with a venue or an id.
func markListed(found [][]Reference) {
	isPlain := func(refs []Reference) bool {
		return len(refs) == 1 && refs[0].Title().Chance >= Likely && (refs[0].Venue != "" || refs[0].Written != "")
	}
	for i, refs := range found {
		if len(refs) == 1 && refs[0].Written == "" && slices.ContainsFunc(found[max(i-2, 0):min(i+3, len(found))], isPlain) {
			refs[0].Listed = true
		}
	}
}

func markReferenceLists(passages []*passage) {
	inReferences, listLevel := false, 0
	for _, p := range passages {
		switch opensList := isListHeading(p.Text); {
		case opensList && p.Kind == document.Heading:
			inReferences, listLevel = true, p.Level
		case opensList && p.Kind == document.Paragraph:
			inReferences, listLevel = true, math.MaxInt
		case p.Kind == document.Heading && p.Level <= listLevel: // a lower one only groups the entries
			inReferences = false
		}
		p.inReferences = inReferences
	}
}

// citation reads one of a passage's scopes. A sole one also gets what cites the passage as an entry.
func (p *passage) citation(scopes []*scope, n int, claims map[site][]Claim, used usage) Reference {
	s := scopes[n]
	r := s.read()
	ref := r.ref
	if ref.Title().Chance < Sure || s.isPart || r.count(tagger.Other) > 0 { // or else it only names the work
		ref.Claims = claims[site{p, s.offset + 1}]
	}
	if len(scopes) == 1 || !p.Annotations.Mention(ref.Written) {
		ref.Annotations = p.Annotations
	}
	if p.Kind == document.Entry {
		ref.label = p.Label
	}
	if n > 0 && scopes[n-1].SamePaper(s.ID) {
		ref.Describes = false // it goes on from the last sentence, and need not name its subject again
	}
	if len(scopes) == 1 {
		ref.Sentences = used.sentences
		ref.Claims = append(ref.Claims, claims[site{passage: p}]...)
		ref.Quotes = append(ref.Quotes, used.quotes...)
	}
	return ref
}

func (r *reader) see(ids ...mention.ID) {
	for _, id := range ids {
		r.seen[cmp.Or(id.ID.Base, id.Written)] = true
	}
}

// sweep adds a citation for each id in the source that was neither read nor left out on purpose. Its passage is just its line.
func (r *reader) sweep(source document.Document) {
	for _, part := range source.Omitted {
		r.see(mention.Find(part)...)
	}
	number := 0
	for line := range strings.Lines(source.Text) {
		number++
		for _, id := range mention.Find(line) {
			if !id.Offered || id.Fault != "" || r.seen[id.ID.Base] {
				continue
			}
			r.see(id)
			around := line[max(id.Start-reach, 0):min(id.End+reach, len(line))]
			r.References = append(r.References, Reference{
				Place:   document.Place{Line: number},
				Written: id.Written,
				ID:      id.ID,
				Passage: words.Clean(strings.ToValidUTF8(around, "")),
			})
		}
	}
}

func (r *reader) addLinksIn(text string, at document.Place) {
	for _, found := range mention.Addresses(text) {
		r.addAddress(text, found, at)
	}
}

// addAddress records an address that is not arXiv's, once for a document. It takes a range of text,
// since what follows a DOI may show that it is cut short.
func (r *reader) addAddress(text string, found []int, at document.Place) {
	address := text[found[0]:found[1]]
	if link := mention.URL(address); !r.linked[link] && !mention.IsArxivs(link) {
		r.linked[link] = true
		r.Links = append(r.Links, Link{link, at})
	}
	if doi, _ := mention.DOI(address); doi != "" {
		_, mayBeCut := mention.DOI(text[found[0]:min(found[1]+reach, len(text))])
		r.dois = append(r.dois, Reference{Place: at, DOI: doi, DOIMayBeCut: mayBeCut, Passage: "doi:" + doi})
	}
}

// addLooseDOIs makes a reference of each DOI that stands by itself. In a PDF, such a one is the paper's own or a piece of an entry.
func (r *reader) addLooseDOIs() {
	held, lines := map[string]bool{}, map[int]bool{}
	for ref := range r.All() {
		if ref.DOI != "" {
			held[strings.ToLower(ref.DOI)], lines[ref.Line] = true, true
		}
	}
	for _, ref := range r.dois {
		if doi := strings.ToLower(ref.DOI); !held[doi] && !lines[ref.Line] && ref.Page == 0 {
			held[doi] = true
			r.WithoutID = append(r.WithoutID, ref)
		}
	}
}
