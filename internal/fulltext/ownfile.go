package fulltext

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/document/pdf"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// OpenFile reads the user's own PDF, and returns the record under which Read and Select give its text. That is the
// library's paper if one has the file. Otherwise the library gains no paper. No request is made.
func (r *Reader) OpenFile(ctx context.Context, name string) (arxiv.Paper, error) {
	f, text, err := r.readFile(ctx, name)
	if err == nil {
		err = r.store.SaveOwnFile(ctx, f)
	}
	if err != nil {
		return arxiv.Paper{}, err
	}
	owners, atPath, err := r.store.PapersOfFile(ctx, f)
	// A path may hold a new draft of the paper, or by now another paper.
	owners = append(owners, slices.DeleteFunc(atPath, func(p arxiv.Paper) bool { return !text.isOf(p, f.Title) })...)
	if err != nil || len(owners) == 0 {
		return text.Paper, err
	}
	if owner := owners[0]; owner.ID.IsArxiv() {
		text.Paper.Title, text.Paper.Authors = owner.Title, owner.Authors
	} else {
		text.Paper = owner
		r.save(ctx, text)
	}
	return text.Paper, r.store.AttachOwnFile(ctx, f, owners[0].ID)
}

func (t *Text) isOf(p arxiv.Paper, printedTitle string) bool {
	a := assembler{Text: Text{Paper: p, Passages: t.Passages[:min(len(t.Passages), 1)]}, title: printedTitle}
	return a.isOfPaper()
}

// readFile takes the stored text of a file that was read before, under any name.
func (r *Reader) readFile(ctx context.Context, name string) (f paper.OwnFile, text *Text, err error) {
	data, err := disk.ReadBytes(name, maxAttachedBytes)
	switch {
	case err != nil:
		return f, nil, err
	case len(data) == 0:
		return f, nil, fault.Inputf("%s is empty; get it again", name)
	case !bytes.Contains(data[:min(len(data), 1024)], []byte("%PDF-")):
		return f, nil, fault.Inputf("%s is not a PDF; if it was downloaded, a web page may have come in its place", name)
	}
	f.Digest = digestOf(data)
	if f.Path, err = filepath.Abs(name); err != nil {
		return f, nil, err
	}
	if known, _ := r.store.OwnFile(ctx, f.ID().Base); known != nil && !r.config.Refresh {
		f.Title = known.Title
		if text, err = r.Stored(ctx, f.Record()); text != nil || err != nil {
			return f, text, err
		}
	}
	pages, err := r.pagesOf(ctx, name, data)
	if err != nil {
		return f, nil, err
	}
	f.Title = words.Clean(cmp.Or(pdf.FrontOf(pages).Title, strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))))
	if text, err = ownText(f.Record(), name, pages); err != nil {
		return f, nil, err
	}
	return f, r.save(ctx, text), nil
}

func digestOf(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
