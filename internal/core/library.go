package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/snapshot"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/textfile"
)

// Intake is how far an import or a sync has come.
type Intake struct {
	Read     int      `json:"read"`  // records in this run
	Added    int      `json:"added"` // of those, new to the library
	Skipped  int      `json:"skipped"`
	Problems []string `json:"problems"` // the first of the skipped records, and why
	Resumed  bool     `json:"resumed"`

	// Fraction is how much of this run's work is done, from 0 to 1; 0 if that cannot be known.
	Fraction float64 `json:"-"`
}

const maxProblems = 20

func (in *Intake) count(read, added int, bad []string) {
	in.Read, in.Added, in.Skipped = in.Read+read, in.Added+added, in.Skipped+len(bad)
	in.Problems = append(in.Problems, bad[:min(len(bad), maxProblems-len(in.Problems))]...)
}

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
		return in, fmt.Errorf("cannot import %s: name a file of JSON lines", path)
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
	start := int64(-1)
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
			return in, fmt.Errorf("cannot import %s: %w", path, next.err)
		}
		if start < 0 {
			start = map[bool]int64{true: next.Bytes}[in.Resumed]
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
		err = fmt.Errorf("%s has no record that can be read (%s); it should hold one JSON object on each line", path, append(in.Problems, "it is empty")[0])
	}
	return in, err
}

const syncPrefix = "sync "

// syncPosition is where a category's harvest stands.
type syncPosition struct {
	From    time.Time `json:"from"`
	Token   string    `json:"token"`
	Started time.Time `json:"started"` // of the harvest that Token belongs to
}

// Sync harvests what changed in some categories or archives since their last
// sync, or since from. With none it takes those synced before.
func (s *Service) Sync(ctx context.Context, categories []string, from string, report func(Intake)) (Intake, error) {
	in := Intake{Problems: []string{}}
	var since time.Time
	var err error
	if from != "" {
		since, _, err = arxiv.ParseDate(from, s.now())
	}
	if err == nil && len(categories) == 0 {
		if categories, err = s.store.Bookmarks(ctx, syncPrefix); err == nil && len(categories) == 0 {
			err = errors.New("nothing has been synced yet: name a category or archive, as in papersift library sync cs.CL --from 2025")
		}
	}
	names := make([]string, len(categories))
	for i := 0; err == nil && i < len(names); i++ {
		// A set such as cs:cs:CL or physics:hep-th names a category too.
		parts := strings.Split(categories[i], ":")
		names[i], err = arxiv.ParseCategory(strings.Join(parts[min(1, len(parts)-1):], "."))
	}
	if err == nil && s.config.Offline {
		err = errOffline()
	}
	for i := 0; err == nil && i < len(names); i++ {
		err = s.syncCategory(arxiv.InBackground(ctx), names[i], since, &in, report)
	}
	return in, err
}

func (s *Service) syncCategory(ctx context.Context, category string, since time.Time, in *Intake, report func(Intake)) error {
	var at syncPosition
	if err := s.store.Bookmark(ctx, syncPrefix+category, &at); err != nil {
		return err
	}
	if !since.IsZero() && !since.Equal(at.From) {
		at = syncPosition{From: since}
	}
	in.Resumed = in.Resumed || at.Token != ""
	for seen, restarted := 0, false; ; {
		if at.Token == "" {
			at.Started = s.now()
		}
		page, err := s.client.Harvest(ctx, category, at.From, at.Token)
		if errors.Is(err, arxiv.ErrTokenExpired) && !restarted {
			at.Token, seen, restarted = "", 0, true
			continue
		}
		if err != nil {
			return fmt.Errorf("syncing %s: %w; what was fetched is stored, and a rerun goes on from there", category, err)
		}
		if at.Token = page.Token; at.Token == "" {
			at.From = at.Started.Add(-harvestOverlap)
		}
		added, err := s.store.AddBatch(ctx, page.Papers, syncPrefix+category, at)
		if err != nil {
			return err
		}
		in.count(len(page.Papers), added, page.Skipped)
		if seen, in.Fraction = seen+len(page.Papers), 0; page.Total > 0 && !in.Resumed {
			in.Fraction = min(float64(seen)/float64(page.Total), 1)
		}
		if report(*in); at.Token == "" {
			return nil
		}
	}
}

// Stats counts what the library holds.
func (s *Service) Stats(ctx context.Context) (store.Stats, error) { return s.store.Stats(ctx) }

// ClearLibrary empties the library. Marked papers, the inbox, follows and checks stay.
func (s *Service) ClearLibrary(ctx context.Context) error { return s.store.Clear(ctx) }
