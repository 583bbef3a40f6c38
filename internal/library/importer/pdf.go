package importer

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/document/mention"
	"github.com/papersift/papersift/internal/document/pdf"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
)

const maxPDFBytes = 256 << 20

// IsPDF reports whether path is a file that starts as a PDF does.
func IsPDF(path string) bool {
	at := bytes.Index(disk.Head(path, 1024), []byte("%PDF-"))
	return at == 0 || at > 0 && strings.EqualFold(filepath.Ext(path), ".pdf")
}

// AddPDF takes the paper that a PDF is, with the file as its attachment.
func (im *Import) AddPDF(ctx context.Context, name string) error {
	data, err := disk.ReadBytes(name, maxPDFBytes)
	if err != nil {
		return err
	}
	path, err := filepath.Abs(name)
	if err != nil {
		return err
	}
	pages, err := pdf.Read(ctx, data, im.Files.Cache)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		im.missing = append(im.missing, name)
		im.whyNone = fault.Inputf("cannot read %s: %w", name, err)
		im.Notes = append(im.Notes, fmt.Sprintf("%s was not kept: %v.", name, err))
		return nil
	}
	entry := im.identify(ctx, name, pdf.FrontOf(pages))
	if entry.Value("author") == "" {
		entry.Digest = disk.Digest(data)
	}
	im.Entries = append(im.Entries, library.Incoming{Entry: entry, Files: []string{path}, Where: name})
	return nil
}

// identify goes by arXiv's stamp, by a DOI whose record has a title that is on the page, or else by the title.
func (im *Import) identify(ctx context.Context, name string, front pdf.Front) paper.Entry {
	bare := paper.Work{Title: front.Title}
	if stamp := mention.Find(front.Stamp); len(stamp) > 0 && stamp[0].Fault == "" {
		if got, err := im.Library.Get(ctx, library.GetArgs{IDs: []string{stamp[0].ID.Base}}); err == nil && len(got.Papers) == 1 {
			bare.Title = got.Papers[0].Title // an earlier version may have had another
		}
		entry := paper.EntryOf(bare)
		entry.Arxiv = stamp[0].ID.Base
		return entry
	}
	page := paper.TitleKey(strings.Join(words.Split(front.Text), " "))
	var outage error
	if doi, _ := mention.DOI(front.Text); doi != "" {
		doi = strings.ToLower(doi)
		found := im.Library.LookUpDOIs(ctx, []string{doi})
		entry, isFound := found.Entries[doi]
		if isFound && entry.Title() != "" && strings.Contains(page, paper.TitleKey(entry.Title())) {
			im.Notes = append(im.Notes, found.Notes...)
			return entry
		}
		if !isFound && !found.Absent[doi] {
			outage = found.Outage
		}
	}
	if bare.Title == "" {
		bare.Title = strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
		im.Notes = append(im.Notes, name+" shows no title, so it is kept under the name of the file.")
		return paper.EntryOf(bare)
	}
	entry, found, err := im.findByTitle(ctx, bare.Title, page)
	if found {
		return entry
	}
	if outage = cmp.Or(outage, err); outage != nil {
		im.Notes = append(im.Notes, fmt.Sprintf("%s could not be looked up (%v), so it goes by its title alone.", name, outage))
	} else {
		im.Notes = append(im.Notes, fmt.Sprintf("No catalog has %q, so %s goes by its title alone; add its BibTeX entry to complete it.", words.Shorten(bare.Title, 80), name))
	}
	return paper.EntryOf(bare)
}

// findByTitle asks arXiv and then Crossref for a work that has the title, and whose first author is on the page.
func (im *Import) findByTitle(ctx context.Context, title, page string) (entry paper.Entry, found bool, outage error) {
	isIt := func(itsTitle string, authors []string) bool {
		first := cmp.Or(names.Surnames(authors)...)
		return paper.TitleKey(itsTitle) == paper.TitleKey(title) && first != "" && strings.Contains(page, paper.TitleKey(first))
	}
	results, outage := im.Library.Search(ctx, library.SearchArgs{Query: `ti:"` + strings.Join(words.Split(title), " ") + `"`})
	if i := slices.IndexFunc(results.Papers, func(p paper.Paper) bool { return p.ID.IsArxiv() && isIt(p.Title, p.Authors) }); i >= 0 {
		entry = paper.EntryOf(paper.Work{Title: results.Papers[i].Title})
		entry.Arxiv = results.Papers[i].ID.Base
		return entry, true, nil
	}
	answers, err := im.Catalogs.Search().All(ctx, title)
	for _, w := range answers[title].Works {
		if isIt(w.Title, w.Authors) {
			return paper.EntryOf(w), true, nil
		}
	}
	return entry, false, cmp.Or(outage, err)
}
