package fulltext

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// OpenFile reads the user's own PDF, and returns the record under which Read and Select give its text. That is the
// library's paper if one has the file. Otherwise the library gains no paper. No request is made.
func (r *Reader) OpenFile(ctx context.Context, name string) (arxiv.Paper, error) {
	f, text, err := r.readFile(ctx, name)
	if err == nil {
		err = r.saveOwn(ctx, f, text)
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
	marked, err := r.store.WithMarks(ctx, owners[:1])
	if err != nil {
		return arxiv.Paper{}, err
	}
	owner := marked[0]
	hasMoved := len(owner.Files) > 0 && owner.PDF() == "" // any other copy is only read
	if err := r.store.JoinOwnFile(ctx, f, owner.ID, hasMoved); err != nil {
		return arxiv.Paper{}, err
	}
	if owner.ID.IsArxiv() { // it has a text of its own, so the file's stays under the file's id
		text.Paper.Title, text.Paper.Authors = owner.Title, owner.Authors
		return text.Paper, nil
	}
	text.Paper = owners[0]
	return text.Paper, r.saveOwn(ctx, f, text)
}

// saveOwn is the only way in which the text of a file is stored.
func (r *Reader) saveOwn(ctx context.Context, f paper.OwnFile, text *Text) error {
	data, _ := json.Marshal(text) // plain data
	return r.store.SaveOwnText(context.WithoutCancel(ctx), text.Paper.ID.Base, f, asText, data)
}

// isOf goes by the first passage alone, since another paper's words may well occur further on.
func (t *Text) isOf(p arxiv.Paper, printedTitle string) bool {
	return opensAs(p, printedTitle, t.Passages[:min(len(t.Passages), 1)])
}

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
	f.Digest = disk.Digest(data)
	if f.Path, err = filepath.Abs(name); err != nil {
		return f, nil, err
	}
	text, err = r.textOf(ctx, &f, name, data)
	return f, text, err
}

// textOf also fills in the file's title. It takes the stored text only if that was read from the same bytes.
func (r *Reader) textOf(ctx context.Context, f *paper.OwnFile, name string, data []byte) (*Text, error) {
	if known, _ := r.store.OwnFile(ctx, f.ID().Base); known != nil && known.Digest == f.Digest && !r.config.Refresh {
		f.Title = known.Title
		if text, err := r.Stored(ctx, f.Record()); text != nil || err != nil {
			return text, err
		}
	}
	text, title, err := r.readOwn(ctx, f.Record(), name, data)
	if err != nil {
		return nil, err
	}
	f.Title = words.Clean(cmp.Or(title, strings.TrimSuffix(filepath.Base(f.Path), filepath.Ext(f.Path))))
	text.Paper = f.Record()
	return text, nil
}
