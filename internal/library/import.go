package library

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"

	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library/snapshot"
	"github.com/papersift/papersift/internal/progress"
)

// Import streams a metadata snapshot into the library. After an interruption,
// the same file goes on from where it stopped.
func (l *Library) Import(ctx context.Context, path string, report func(Intake)) (Intake, error) {
	in := Intake{Problems: []string{}}
	file, err := progress.Await(ctx, "the content of "+path, func() (*os.File, error) { return os.Open(path) })
	if ctx.Err() != nil {
		return in, ctx.Err()
	}
	if err != nil {
		return in, disk.CannotRead(path, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || info.IsDir() {
		return in, fault.Inputf("cannot import %s: name a file of JSON lines", path)
	}
	bookmark := importBookmark(path, info)
	regular := info.Mode().IsRegular() // a pipe has no size, and may give other lines next time
	linesDone := 0
	if regular {
		if err := l.store.Bookmark(ctx, bookmark, &linesDone); err != nil {
			return in, err
		}
	}
	in.Resumed = linesDone > 0

	start := int64(0) // where in the file this run's work began
	for batch, readErr := range readAhead(ctx, file, linesDone) {
		added, err := l.store.AddBatch(ctx, batch.Papers, bookmark, max(batch.Lines, linesDone))
		if err != nil {
			return in, err
		}
		if ctx.Err() != nil {
			break
		}
		in.count(len(batch.Papers), added, batch.Bad)
		if readErr != nil {
			return in, fault.Inputf("cannot import %s: %w", path, readErr)
		}
		if in.Resumed && start == 0 {
			start = batch.Bytes
		}
		if regular {
			done := batch.Bytes - start
			in.Fraction = float64(done) / float64(max(info.Size()-start, done, 1))
		}
		report(in)
	}
	if ctx.Err() != nil {
		return in, ctx.Err()
	}
	if _, err := l.store.AddBatch(ctx, nil, bookmark, nil); err != nil {
		return in, err
	}
	if in.Read == 0 && !in.Resumed {
		why := append(in.Problems, "it is empty")[0]
		in.Problems = nil // the file is of another kind, and not one with bad lines
		return in, fault.Inputf("%s has no record that can be read (%s); library import fills the cache from arXiv's snapshot, which has one JSON object on each line. "+
			"To keep the papers of a bibliography, run: papersift shortlist add %s", path, why, path)
	}
	return in, nil
}

// importBookmark changes whenever the file does.
func importBookmark(path string, info fs.FileInfo) string {
	absolute, _ := filepath.Abs(path)
	return fmt.Sprintf("import %s %d %d", absolute, info.Size(), info.ModTime().UnixNano())
}

// readAhead is snapshot.Batches on a goroutine of its own, so that reading and
// storing each get a core. It ends with ctx, even while the reader waits on a pipe.
func readAhead(ctx context.Context, file io.Reader, skip int) iter.Seq2[snapshot.Batch, error] {
	type step struct {
		batch snapshot.Batch
		err   error
	}
	return func(yield func(snapshot.Batch, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		steps := make(chan step, 1)
		go func() {
			defer close(steps)
			for batch, err := range snapshot.Batches(file, skip) {
				select {
				case steps <- step{batch, err}:
				case <-ctx.Done():
					return
				}
			}
		}()
		for {
			select {
			case next, more := <-steps:
				if !more || !yield(next.batch, next.err) {
					return
				}
			case <-ctx.Done():
				return
			}
		}
	}
}
