package cli

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/text/textfile"
	"github.com/papersift/papersift/internal/verify/cite"
)

// readStdin gives up when ctx ends, which a blocked read would not.
func (a *app) readStdin(ctx context.Context, limit int64) (data []byte, err error) {
	if isTerminal(a.stdin) {
		a.out.notef("Reading from the terminal: paste the text, then press Ctrl+D.")
	}
	type result struct {
		data []byte
		err  error
	}
	done := make(chan result, 1)
	go func() {
		data, err := textfile.ReadAll("stdin", a.stdin, limit)
		done <- result{data, err}
	}()
	select {
	case r := <-done:
		return r.data, r.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// documentReader reads stdin now, if it is named, and the files each time that it is called.
func (a *app) documentReader(ctx context.Context, paths []string) (func(context.Context) ([]cite.Document, error), error) {
	var piped []cite.Document
	if slices.Contains(paths, "-") {
		data, err := a.readStdin(ctx, cite.MaxBytes)
		if err != nil {
			return nil, err
		}
		d, err := cite.ReadBytes(ctx, "-", data)
		piped = append(piped, d)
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
			found, err := cite.ReadPath(ctx, path)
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
