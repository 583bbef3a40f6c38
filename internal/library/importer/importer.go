// Package importer keeps the papers that files name.
//
// Each entry of a bibliography goes to the library as it is written. Of any other text, the papers are kept that it
// cites by a DOI, or by an arXiv id that is not another paper's. A PDF is kept as itself.
package importer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

// Import gathers what to keep. It is used once.
type Import struct {
	library.KeepArgs
	Library  *library.Library
	Verifier *verify.Verifier
	Catalogs *catalog.Catalogs
	Files    cite.Files
	// ByTitle looks on arXiv for what gives no id.
	ByTitle bool
	// Notes says what has been left out so far.
	Notes []string

	missing, unchecked []string
	whyNone            error
}

// HasNotes reports whether any entry brings a note or a tag.
func (im *Import) HasNotes() bool {
	return slices.ContainsFunc(im.Entries, func(in library.Incoming) bool { return len(in.Notes)+len(in.Tags) > 0 })
}

// Keep keeps all that was gathered, and accounts for what was left out.
func (im *Import) Keep(ctx context.Context) (library.GetResult, error) {
	if len(im.IDs)+len(im.Entries) == 0 && im.whyNone != nil {
		return library.GetResult{}, im.whyNone
	}
	r, err := im.Library.Keep(ctx, im.KeepArgs)
	r.Missing, r.Unchecked, r.Notes = append(r.Missing, im.missing...), append(r.Unchecked, im.unchecked...), append(r.Notes, im.Notes...)
	return r, err
}

// AddDocuments takes their entries, and what the rest of their text cites.
func (im *Import) AddDocuments(ctx context.Context, documents []cite.Document) error {
	var texts []cite.Document
	for _, d := range documents {
		if IsPDF(d.Path) {
			if err := im.AddPDF(ctx, d.Name); err != nil {
				return err
			}
		} else {
			texts = append(texts, d)
		}
	}
	if len(texts) == 0 {
		return nil
	}
	preprints, err := im.findPreprints(ctx, texts)
	if err != nil {
		return err
	}
	leftOut := 0
	for i, d := range texts {
		im.Notes = append(im.Notes, d.Problems...)
		im.addEntries(d, preprints)
		for j, ref := range d.WithoutID {
			switch id := preprints[&d.WithoutID[j]]; {
			case ref.Record != nil:
			case id != "":
				im.addID(id, &ref, fmt.Sprintf("%s:%d", d.Name, ref.Line))
			case ref.DOI != "" && (!ref.DOIMayBeCut || ref.Title().Chance < cite.Likely): // in a list of DOIs, the next looks like the rest of this one
				im.IDs = append(im.IDs, ref.DOI)
			default:
				leftOut++
			}
		}
		isRecord := func(ref cite.Reference) bool { return ref.Record != nil }
		texts[i].References, texts[i].WithoutID = slices.DeleteFunc(slices.Clone(d.References), isRecord), slices.DeleteFunc(slices.Clone(d.WithoutID), isRecord)
	}
	im.completeBareDOIs(ctx)
	if leftOut > 0 && !im.ByTitle {
		im.Notes = append(im.Notes, "Left out: "+words.Count(leftOut, "reference")+" with no arXiv id or DOI. --by-title looks for them on arXiv.")
	}
	return im.addCited(ctx, texts)
}

// addCited refuses a citation whose id is another paper's: keeping it would keep the wrong paper.
func (im *Import) addCited(ctx context.Context, documents []cite.Document) error {
	v, err := im.Verifier.Verify(ctx, documents)
	if err != nil {
		return err
	}
	for _, c := range v.Citations {
		wrongPaper := slices.ContainsFunc(c.Findings, func(f judge.Finding) bool { return f.Code == "title" && f.Level == judge.Error })
		if wrongPaper || c.Status == judge.Invalid {
			im.missing = append(im.missing, c.ID)
			im.Notes = append(im.Notes, fmt.Sprintf("%s: %s was not kept (%s); papersift verify says why.", c.Where(), c.ID, c.Status))
			if c.Reference.Annotations != nil {
				im.Notes = append(im.Notes, c.Where()+": its notes and tags were not taken, and are only in your file.")
			}
		} else {
			im.addID(c.Reference.ID.Base, c.Reference, c.Where())
		}
	}
	im.whyNone = cmp.Or(im.whyNone, fault.Inputf("nothing to keep. %s", v.Summary))
	return nil
}

// addID takes an arXiv id, with the notes and tags of the row that gave it.
func (im *Import) addID(id string, ref *cite.Reference, where string) {
	if own := ref.Annotations; own != nil {
		entry := paper.Entry{Origin: paper.FromLookup, Type: "misc", Arxiv: id}
		im.Entries = append(im.Entries, library.Incoming{Entry: entry, Notes: own.Notes, Tags: own.Tags, Where: where})
	} else {
		im.IDs = append(im.IDs, id)
	}
}

// completeBareDOIs gives the catalogs' records to the rows of a table that have a DOI and no title.
func (im *Import) completeBareDOIs(ctx context.Context) {
	bare := map[int]string{}
	for i, in := range im.Entries {
		if e := in.Entry; e.Origin == paper.FromPlain && e.Title() == "" && e.DOI() != "" {
			bare[i] = strings.ToLower(e.DOI())
		}
	}
	if len(bare) == 0 {
		return
	}
	found := im.Library.LookUpDOIs(ctx, slices.Collect(maps.Values(bare)))
	im.Notes = append(im.Notes, found.Notes...)
	for _, i := range slices.Sorted(maps.Keys(bare)) {
		if entry, isFound := found.Entries[bare[i]]; isFound {
			im.Entries[i].Entry = entry
		} else {
			im.Notes = append(im.Notes, fmt.Sprintf("%s: no record of %s could be had, so it is kept with no title.", im.Entries[i].Where, bare[i]))
		}
	}
}

// findPreprints gives the arXiv ids that ByTitle finds.
func (im *Import) findPreprints(ctx context.Context, documents []cite.Document) (map[*cite.Reference]string, error) {
	if !im.ByTitle {
		return nil, nil
	}
	preprints, err := im.Verifier.FindPreprints(ctx, documents)
	found := map[*cite.Reference]string{}
	var outage error
	for _, p := range preprints {
		name := cmp.Or(p.Reference.Key, words.Shorten(cmp.Or(p.Title, p.Reference.Passage), 60))
		switch {
		case p.ID != "":
			found[p.Reference] = p.ID
		case p.Outage != nil:
			outage = p.Outage
			im.unchecked = append(im.unchecked, name)
		case p.Reference.Record == nil && p.Reference.DOI == "":
			im.Notes = append(im.Notes, fmt.Sprintf("%s: %s was left out: %s.", p.Where(), name, p.Reason))
			im.whyNone = fault.Inputf("nothing to keep: no entry was found on arXiv")
		}
	}
	if outage != nil {
		im.Notes = append(im.Notes, fmt.Sprintf("Could not look for %s: %v.", words.Some(im.unchecked), outage))
		im.whyNone = fmt.Errorf("could not look for %s: %w", words.Some(im.unchecked), outage)
	}
	return found, err
}

// emptyEntry is one that has a key and no field, which the reader takes for other text.
var emptyEntry = lazyregexp.New(`(?m)^@\w+\{([^\s,{}=]+),?\s*\}`)

func (im *Import) addEntries(d cite.Document, preprints map[*cite.Reference]string) {
	var refs []*cite.Reference
	for ref := range d.All() {
		if ref.Record != nil && (refs == nil || ref.Record != refs[len(refs)-1].Record) { // an entry may give several ids
			refs = append(refs, ref)
		}
	}
	slices.SortStableFunc(refs, func(a, b *cite.Reference) int { return cmp.Or(a.Line-b.Line, a.Record.Number-b.Record.Number) })
	for _, ref := range refs {
		in := library.Incoming{Where: fmt.Sprintf("%s:%d", d.Name, ref.Line)}
		var whole bool
		in.Entry, in.Files, whole = ref.Record.Entry()
		if id := cmp.Or(ref.ID.Base, preprints[ref]); id != "" && in.Entry.ArxivID().Base == "" {
			in.Entry.Arxiv = id
		}
		if !whole && ref.ID.Base != "" { // arXiv's record says more
			in.Entry.Origin = paper.FromLookup
			in.Entry.Fields = slices.DeleteFunc(in.Entry.Fields, func(f paper.Field) bool { return f.Name == "journal" || f.Name == "booktitle" })
		}
		if ref.Fault != "" {
			im.missing = append(im.missing, ref.Written)
			im.Notes = append(im.Notes, fmt.Sprintf("%s: %s is no arXiv id (%s), so it is kept as your entry has it.", in.Where, ref.Written, ref.Fault))
		}
		if ref.Annotations != nil {
			in.Notes, in.Tags = ref.Annotations.Notes, ref.Annotations.Tags
		}
		for i, path := range in.Files {
			in.Files[i] = besideFile(d.Path, path)
		}
		im.Entries = append(im.Entries, in)
	}
	for _, m := range emptyEntry.FindAllStringSubmatch(document.TextOf(d.Raw), -1) {
		if !strings.HasPrefix(strings.ToLower(m[0]), "@comment") {
			im.Notes = append(im.Notes, fmt.Sprintf("%s: %s was left out: it has no fields.", d.Name, words.Shorten(m[1], 60)))
		}
	}
}

// besideFile makes absolute a path that is relative to the bibliography which gives it. Another system's stays as it is.
func besideFile(file, path string) string {
	path = disk.ExpandHome(path)
	if file == "" || filepath.IsAbs(path) || strings.ContainsAny(path, `:\`) || strings.HasPrefix(path, "/") {
		return path
	}
	return filepath.Join(filepath.Dir(file), path)
}
