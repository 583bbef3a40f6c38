package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
)

var errInjected = errors.New("injected")

// failingConn fails one statement. It has only the methods of driver.Conn, so every statement goes through Prepare.
type failingConn struct {
	driver.Conn
	countdown *int
}

func (c failingConn) Prepare(query string) (driver.Stmt, error) {
	if *c.countdown--; *c.countdown == 0 {
		return nil, errInjected
	}
	return c.Conn.Prepare(query)
}

type failingConnector struct {
	path      string
	countdown *int
}

func (c failingConnector) Driver() driver.Driver { return connect("", 1).Driver() }

func (c failingConnector) Connect(context.Context) (driver.Conn, error) {
	conn, err := c.Driver().Open(disk.FileURL(c.path))
	return failingConn{conn, c.countdown}, err
}

func TestAFailedStatementUndoesTheWholeWrite(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	entry := func(key, title, doi string) paper.Entry {
		return paper.NewEntry(paper.Details{Key: key, Title: title, DOI: doi, Authors: []names.Author{{Given: "Mei", Family: "Lin"}}})
	}
	addEntries := func(s *Store, entries ...paper.Entry) error {
		_, err := s.AddEntries(ctx, entries, make([][]string, len(entries)))
		return err
	}
	note := func(s *Store, id arxiv.ID, text string) error {
		_, err := s.EditMarks(ctx, []arxiv.Paper{{ID: id}}, func(_ int, m *paper.Marks) (string, error) {
			m.Mark, m.Note, m.Tags = paper.Kept, text, []string{text}
			return "", nil
		})
		return err
	}
	other := openStore(t, "")
	noError(t, addEntries(other, entry("lids", "Hinges of another work", ""), entry("moss2", "Moss", "10.1000/moss")))
	noError(t, note(other, numbered(1).ID, "theirs"))
	_, err := other.RecordEdits(ctx)
	noError(t, err)
	var work Work
	noError(t, other.ReadWork(ctx, func(r WorkReader) {
		for _, kind := range Kinds() {
			work.Edits = slices.AppendSeq(work.Edits, r.Edits(kind))
		}
		work.Papers = slices.Collect(r.Papers())
	}))

	s, countdown := openStore(t, filepath.Join(t.TempDir(), "library.db")), 0
	noError(t, s.writer.Close())
	s.writer = sql.OpenDB(failingConnector{s.path, &countdown})
	for _, c := range []struct {
		name  string
		write func() error
	}{
		{"import", func() error {
			return addEntries(s, entry("kettles", "Kettles", ""), entry("lids", "Lids", ""), entry("moss", "Moss", ""), entry("moss", "Moss", "10.1000/moss"))
		}},
		{"mark", func() error { return note(s, paper.RefID("kettles"), "ours") }},
		{"join", func() error { return s.Add(ctx, []arxiv.Paper{numbered(1)}) }},
		{"project", func() error {
			_, err := s.EditProject(ctx, true, func([]paper.Project) (paper.Project, error) { return paper.Project{Name: "tea"}, nil })
			return err
		}},
		{"merge", func() error {
			_, err := s.Merge(ctx, work)
			return err
		}},
	} {
		countdown = 0
		_, err := s.RecordEdits(ctx) // or a merge would do that first, in a write of its own
		noError(t, err)
		version := func() int {
			n, err := readValue[int](ctx, s, `PRAGMA data_version`) // the pool has one connection so far
			noError(t, err)
			return n
		}
		before := version()
		for failing := 1; ; failing++ {
			countdown = failing
			err := c.write()
			if countdown > 0 { // it has fewer statements
				noError(t, err)
				break
			}
			if !errors.Is(err, errInjected) || version() != before {
				t.Fatalf("%s, with statement %d failing: %v; the store changed: %t", c.name, failing, err, version() != before)
			}
		}
		if version() == before {
			t.Errorf("%s changed nothing", c.name)
		}
	}
}
