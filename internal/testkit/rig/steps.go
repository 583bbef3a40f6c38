package rig

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/expect"
)

// Stocked has the whole shelf in its library, and returns the latest versions in order.
func Stocked(t *testing.T, adjust ...func(*config.Config)) (*Rig, []paper.Paper) {
	r := New(t, Shelf(), adjust...)
	return r, Fetched(t, r.Reopen(t, func(c *config.Config) {
		c.TimeoutMS = 20_000
	}), "2401.00001 2401.00002 2401.00003 2401.00004 2401.00005 2401.00006").Papers
}

// Offline is an adjustment for New and Reopen.
func Offline(c *config.Config) { c.Offline = true }

// Refresh is another, as --refresh makes.
func Refresh(c *config.Config) { c.Refresh = true }

// Fetched gets ids, which are separated by spaces.
func Fetched(t *testing.T, s *core.Service, ids string) library.GetResult {
	t.Helper()
	result, err := s.Library.Get(t.Context(), library.GetArgs{IDs: strings.Fields(ids)})
	expect.NoError(t, err)
	return result
}

// Searched is a search that must succeed.
func Searched(t *testing.T, s *core.Service, args library.SearchArgs) library.SearchResult {
	t.Helper()
	result, err := s.Library.Search(t.Context(), args)
	if err != nil {
		t.Fatalf("%+v: %v", args, err)
	}
	return result
}

// Import reads lines of a snapshot into the library.
func Import(t *testing.T, s *core.Service, lines ...string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "papers.jsonl")
	expect.NoError(t, os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600))
	in, err := s.Library.Import(t.Context(), path, func(library.Intake) {})
	expect.NoError(t, err)
	if in.Read != len(lines) {
		t.Fatalf("imported %+v", in)
	}
}
