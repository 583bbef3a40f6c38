package cli

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
)

func (a *app) readStdin(ctx context.Context, limit int64) ([]byte, error) {
	if isTerminal(a.stdin) {
		a.out.notef("Reading from the terminal: paste the text, then press Ctrl+D.")
		ctx = progress.OnWait(ctx, func(progress.Wait) {})
	}
	return progress.Await(ctx, "the end of stdin", func() ([]byte, error) {
		return disk.ReadAll("stdin", a.stdin, limit)
	})
}

// documentReader reads stdin now, if it is named, and the files each time that it is called.
func (a *app) documentReader(ctx context.Context, paths []string) (func(context.Context) ([]cite.Document, error), error) {
	cfg, err := a.config()
	if err != nil {
		return nil, err
	}
	files := verify.Files(cfg)
	var piped []cite.Document
	if slices.Contains(paths, "-") {
		data, err := a.readStdin(ctx, cite.MaxBytes)
		if err != nil {
			return nil, err
		}
		piped, err = files.ReadBytes(ctx, "-", data)
		if err != nil {
			return nil, err
		}
	}
	return func(ctx context.Context) ([]cite.Document, error) {
		documents := slices.Clone(piped)
		for i, path := range paths {
			if path == "-" || slices.Contains(paths[:i], path) {
				continue
			}
			found, err := files.ReadPath(ctx, path)
			if errors.Is(err, fs.ErrNotExist) && library.LooksLikeID(path) {
				found = []cite.Document{cite.Read("argument", path)}
				err = nil
			}
			if err != nil {
				return nil, err
			}
			documents = append(documents, found...)
		}
		return documents, nil
	}, nil
}

func (a *app) readDocuments(ctx context.Context, paths []string) ([]cite.Document, error) {
	read, err := a.documentReader(ctx, paths)
	if err != nil {
		return nil, err
	}
	return read(ctx)
}
