package core

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/snapshot"
	"github.com/papersift/papersift/internal/textfile"
)

// Import streams a metadata snapshot into the library. After an interruption,
// the same file goes on from where it stopped.
func (s *Service) Import(ctx context.Context, path string, report func(Intake)) (Intake, error) {
	in := Intake{Problems: []string{}}
	file, err := os.Open(path)
	if err != nil {
		return in, textfile.CannotRead(path, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || info.IsDir() {
		return in, fault.Inputf("cannot import %s: name a file of JSON lines", path)
	}
	absolute, _ := filepath.Abs(path)
	bookmark, done := fmt.Sprintf("import %s %d %d", absolute, info.Size(), info.ModTime().UnixNano()), 0
	regular := info.Mode().IsRegular() // a pipe has no size, and may give other lines next time
	if regular {
		if err := s.store.Bookmark(ctx, bookmark, &done); err != nil {
			return in, err
		}
	}
	in.Resumed = done > 0

	// Reading and storing each get a core.
	type step struct {
		snapshot.Batch
		err error
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	steps := make(chan step, 1)
	go func() {
		defer close(steps)
		for batch, err := range snapshot.Batches(file, done) {
			select {
			case steps <- step{batch, err}:
			case <-ctx.Done():
				return
			}
		}
	}()
	start := int64(0) // where in the file this run's work began
	for {
		var next step
		more := false
		select {
		case next, more = <-steps:
		case <-ctx.Done(): // the reader may be skipping, or waiting on a pipe
		}
		if !more {
			break
		}
		added, err := s.store.AddBatch(ctx, next.Papers, bookmark, max(next.Lines, done))
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return in, err
		}
		in.count(len(next.Papers), added, next.Bad)
		if next.err != nil {
			return in, fault.Inputf("cannot import %s: %w", path, next.err)
		}
		if in.Resumed && start == 0 {
			start = next.Bytes
		}
		if regular {
			in.Fraction = float64(next.Bytes-start) / float64(max(info.Size()-start, next.Bytes-start, 1))
		}
		report(in)
	}
	if ctx.Err() != nil {
		return in, ctx.Err()
	}
	if _, err = s.store.AddBatch(ctx, nil, bookmark, nil); err == nil && in.Read == 0 && !in.Resumed {
		err = fault.Inputf("%s has no record that can be read (%s); it should hold one JSON object on each line", path, append(in.Problems, "it is empty")[0])
	}
	return in, err
}
