package sources

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"

	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/text/words"
)

//go:embed sources.toml
var builtinText string

const maxFileBytes = 1 << 20

// Registry is a set of sources that does not change. It is safe for concurrent use.
type Registry struct {
	sources []Source
	hosts   map[string][]prefix
	terms   func() map[string][]posting
}

// Builtin is the registry that ships with the program, parsed at first use.
var Builtin = sync.OnceValue(func() *Registry {
	entries, err := overlay(nil, builtinText)
	if err != nil {
		panic("sources.toml: " + err.Error())
	}
	return newRegistry(entries)
})

func newRegistry(entries []Source) *Registry {
	return &Registry{
		sources: entries,
		hosts:   indexHosts(entries),
		terms:   sync.OnceValue(func() map[string][]posting { return indexTerms(entries) }),
	}
}

// Load returns the built-in registry with the user's file, which need not exist, laid over it.
func Load(path string) (*Registry, error) {
	text, err := disk.ReadText(path, maxFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return Builtin(), nil
	}
	if err != nil {
		return nil, err
	}
	entries, err := overlay(Builtin().sources, text)
	if err != nil {
		return nil, fmt.Errorf("%s: %s", path, strings.TrimPrefix(err.Error(), "toml: "))
	}
	return newRegistry(entries), nil
}

// overlay returns a file's entries followed by the rest of base, so that the
// file wins a tie. An entry whose id is in base keeps the fields that it omits.
func overlay(base []Source, text string) ([]Source, error) {
	var file struct {
		Source []toml.Primitive `toml:"source"`
	}
	meta, err := toml.Decode(text, &file)
	if err != nil {
		return nil, fmt.Errorf("%w; each entry starts with [[source]]", err)
	}
	entries := make([]Source, len(file.Source))
	seen := map[string]bool{}
	for i, table := range file.Source {
		s := &entries[i]
		if err := meta.PrimitiveDecode(table, s); err != nil {
			return nil, err
		}
		if s.ID == "" || strings.Trim(s.ID, "abcdefghijklmnopqrstuvwxyz0123456789-_.") != "" {
			return nil, fmt.Errorf(`source %d needs an id of lower-case letters, digits and hyphens, as in id = "team-wiki"`, i+1)
		}
		if seen[s.ID] {
			return nil, fmt.Errorf("source %q is listed twice", s.ID)
		}
		seen[s.ID] = true
		if at := slices.IndexFunc(base, func(b Source) bool { return b.ID == s.ID }); at >= 0 {
			*s = base[at]
			// The decoder writes into a slice that is already there.
			s.URLs = slices.Clone(s.URLs)
			s.Keywords = slices.Clone(s.Keywords)
			s.Areas = slices.Clone(s.Areas)
			if err := meta.PrimitiveDecode(table, s); err != nil {
				return nil, err
			}
		}
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return nil, fmt.Errorf("unknown key %q: a [[source]] has id, name, urls, keywords, areas, layer, kind, access, licence, stale and tier", words.Shorten(unknown[0].String(), 60))
	}
	for i := range entries {
		if err := entries[i].normalise(); err != nil {
			return nil, fmt.Errorf("source %q: %w", entries[i].ID, err)
		}
	}
	for _, s := range base {
		if !seen[s.ID] {
			entries = append(entries, s)
		}
	}
	return entries, nil
}
