package fulltext

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/document/pdf"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/fulltext/pdfpaper"
	"github.com/papersift/papersift/internal/paper"
)

const maxAttachedBytes = 256 << 20

// attached returns the user's PDF of a paper that is not arXiv's: the one that was last read, or else another that
// is of this paper. An error names no path, since an agent may see it.
func (r *Reader) attached(ctx context.Context, id arxiv.ID) (f paper.OwnFile, data []byte, err error) {
	last, err := r.store.OwnFile(ctx, id.Base)
	if err != nil {
		return f, nil, err
	}
	papers, err := r.store.WithMarks(ctx, []arxiv.Paper{{ID: id}})
	if err != nil {
		return f, nil, err
	}
	p := papers[0]
	paths := slices.DeleteFunc(slices.Clone(p.Files), func(path string) bool {
		return !filepath.IsAbs(path) || !strings.EqualFold(filepath.Ext(path), ".pdf")
	})
	if last != nil {
		paths = slices.Insert(paths, 0, last.Path)
	}
	// With nothing to compare it with, an attachment is what the user says it is.
	isFirst := last == nil && (p.Entry == nil || p.Entry.Digest == "")
	why := "no PDF is attached to it; attach one"
	if p.PDF() != "" {
		why = "its attached PDF cannot be read; attach one"
	} else if len(p.Files) > 0 {
		why = "none of its attached files is a PDF on this machine; if one has moved, attach it again"
	}
	for _, path := range paths {
		if data, err = disk.ReadBytes(path, maxAttachedBytes); err != nil {
			continue
		}
		f = paper.OwnFile{Path: path, Digest: disk.Digest(data)}
		if isFirst || last != nil && f.Digest == last.Digest {
			return f, data, nil
		}
		if is, err := r.isFileOf(ctx, p.ID, f, data); is || err != nil {
			return f, data, err
		}
		why = "its attached file is no longer a PDF of this paper; attach the right one"
	}
	if last != nil && len(p.Files) == 0 {
		return f, nil, fault.Mark(fault.NoFullText, errors.New("the PDF has moved or changed since it was opened; open it again"))
	}
	err = fmt.Errorf("%s has no arXiv id, and %s with papersift shortlist add FILE.pdf", id, why)
	if url := p.URL(); url != "" {
		err = fmt.Errorf("%w, or see %s", err, url)
	}
	return f, nil, fault.Mark(fault.NoFullText, err)
}

// isFileOf goes by the rule of OpenFile: the paper is known to have these bytes, or it has their path and they open with its title.
func (r *Reader) isFileOf(ctx context.Context, id arxiv.ID, f paper.OwnFile, data []byte) (bool, error) {
	same, atPath, err := r.store.PapersOfFile(ctx, f)
	isIt := func(p arxiv.Paper) bool { return p.ID.Base == id.Base }
	if err != nil || slices.ContainsFunc(same, isIt) {
		return err == nil, err
	}
	at := slices.IndexFunc(atPath, isIt)
	if at < 0 {
		return false, nil
	}
	text, err := r.textOf(ctx, &f, attachedTo(id), data)
	if fault.KindOf(err) == fault.NoFullText {
		return false, nil
	}
	return err == nil && text.isOf(atPath[at], f.Title), err
}

func attachedTo(id arxiv.ID) string { return "the PDF that is attached to " + id.Base }

// readAttached reads the PDF once, and again with config.Refresh.
func (r *Reader) readAttached(ctx context.Context, p arxiv.Paper) (*Text, error) {
	if stored, err := r.Stored(ctx, p); err != nil || stored != nil && !r.config.Refresh {
		return stored, err
	}
	f, data, err := r.attached(ctx, p.ID)
	if err != nil {
		return nil, err
	}
	text, _, err := r.readOwn(ctx, p, attachedTo(p.ID), data)
	if err != nil {
		return nil, err
	}
	f.Title = p.Title
	if err := r.saveOwn(ctx, f, text); err != nil {
		text.Notes = append(text.Notes, fmt.Sprintf("The text was not saved: %v.", err))
	}
	return text, nil
}

// readOwn reads the user's PDF as the text of p, and also returns the title that it prints.
func (r *Reader) readOwn(ctx context.Context, p arxiv.Paper, name string, data []byte) (_ *Text, title string, _ error) {
	pages, err := pdf.Read(ctx, data, r.config.PDFCache())
	a := assemble(p, PDF, pdfpaper.Blocks(pages))
	switch {
	case ctx.Err() != nil, errors.Is(err, pdf.ErrNoReader):
		return nil, "", cmp.Or(ctx.Err(), err)
	case len(a.Passages)+len(a.References) == 0:
		return nil, "", fault.Mark(fault.NoFullText, fmt.Errorf("cannot read %s: %w", name, cmp.Or(err, pdf.ErrScan)))
	case a.bodyChars() < leastBodyChars:
		a.Notes = append(a.Notes, "The PDF has very little text. If it is a scan, run OCR on it.")
	}
	a.Notes = append(a.Notes, "This is the text of your PDF: its maths and tables are flattened, and its sections are guessed.")
	return &a.Text, pdf.FrontOf(pages).Title, nil
}
