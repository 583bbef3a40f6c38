package fulltext

import (
	"context"
	"errors"
	"fmt"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/document/pdf"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/fulltext/pdfpaper"
)

const maxAttachedBytes = 256 << 20

// attached returns the user's PDF of a paper that is not arXiv's. An error names no path, since an agent may see it.
func (r *Reader) attached(ctx context.Context, id arxiv.ID) ([]byte, error) {
	opened, err := r.store.OwnFile(ctx, id.Base)
	if err != nil {
		return nil, err
	}
	if opened != nil {
		if data, err := disk.ReadBytes(opened.Path, maxAttachedBytes); err == nil && digestOf(data) == opened.Digest {
			return data, nil
		}
	}
	papers, err := r.store.WithMarks(ctx, []arxiv.Paper{{ID: id}})
	if err != nil {
		return nil, err
	}
	why := "no PDF is attached to it; attach one"
	if path := papers[0].PDF(); path != "" {
		if data, err := disk.ReadBytes(path, maxAttachedBytes); err == nil {
			return data, nil
		}
		why = "its attached PDF cannot be read; attach one"
	} else if len(papers[0].Files) > 0 {
		why = "none of its attached files is a PDF on this machine; if one has moved, attach it again"
	} else if opened != nil {
		return nil, fault.Mark(fault.NoFullText, errors.New("the PDF has moved or changed since it was opened; open it again"))
	}
	err = fmt.Errorf("%s has no arXiv id, and %s with papersift shortlist add FILE.pdf", id, why)
	if url := papers[0].URL(); url != "" {
		err = fmt.Errorf("%w, or see %s", err, url)
	}
	return nil, fault.Mark(fault.NoFullText, err)
}

// readAttached reads the PDF once, and again with config.Refresh.
func (r *Reader) readAttached(ctx context.Context, p arxiv.Paper) (*Text, error) {
	if stored, err := r.Stored(ctx, p); err != nil || stored != nil && !r.config.Refresh {
		return stored, err
	}
	data, err := r.attached(ctx, p.ID)
	if err != nil {
		return nil, err
	}
	name := "the PDF that is attached to " + p.ID.Base
	pages, err := r.pagesOf(ctx, name, data)
	if err != nil {
		return nil, err
	}
	text, err := ownText(p, name, pages)
	if err != nil {
		return nil, err
	}
	return r.save(ctx, text), nil
}

func (r *Reader) pagesOf(ctx context.Context, name string, data []byte) ([]pdf.Page, error) {
	pages, err := pdf.Read(ctx, data, r.config.PDFCache())
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err == nil, errors.Is(err, pdf.ErrNoReader):
		return pages, err
	}
	return nil, fault.Mark(fault.NoFullText, fmt.Errorf("cannot read %s: %w", name, err))
}

func ownText(p arxiv.Paper, name string, pages []pdf.Page) (*Text, error) {
	a := assemble(p, PDF, pdfpaper.Blocks(pages))
	if len(a.Passages)+len(a.References) == 0 {
		return nil, fault.Mark(fault.NoFullText, fmt.Errorf("cannot read %s: %w", name, pdf.ErrScan))
	}
	if a.bodyChars() < leastBodyChars {
		a.Notes = append(a.Notes, "The PDF has very little text. If it is a scan, run OCR on it.")
	}
	a.Notes = append(a.Notes, "This is the text of your PDF: its maths and tables are flattened, and its sections are guessed.")
	return &a.Text, nil
}
