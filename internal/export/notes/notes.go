// Package notes keeps a folder with a Markdown file for each paper.
//
// Each file has a marker with its paper's id, by which it is found again under
// any name, and digests of what was written above it. A later export rewrites
// only the parts that are as it left them, so nothing of the user's is lost.
package notes

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

const maxNoteBytes = 16 << 20

// Result names the files by what became of them.
type Result struct {
	Created   []string `json:"created"`
	Updated   []string `json:"updated"`
	Unchanged []string `json:"unchanged"`
	Notes     []string `json:"notes"`
}

// String counts the files.
func (r Result) String() string {
	return fmt.Sprintf("%s, %d updated and %d unchanged", words.Count(len(r.Created), "new note"), len(r.Updated), len(r.Unchanged))
}

// Write brings the folder up to date for papers, which must have their keys.
// Earlier is the notes that each paper once had, by id. A file that would lose
// any other text of a note, as another library may have written, gets a backup.
func Write(ctx context.Context, cfg config.Config, folder string, papers []paper.Paper, earlier map[string][]string) (Result, error) {
	r := Result{Created: []string{}, Updated: []string{}, Unchanged: []string{}, Notes: []string{}}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return r, fault.Setupf("cannot make the folder for the notes: %w; choose another name", err)
	}
	found, isExported := findNotes(folder), map[string]bool{}
	for _, p := range papers {
		isExported[p.ID.Base] = true
	}
	for _, p := range papers {
		if ctx.Err() != nil {
			return r, ctx.Err()
		}
		paths := found[p.ID.Base]
		for _, id := range formerIDs(p) {
			if len(paths) == 0 && !isExported[id] {
				paths = found[id]
			}
		}
		if len(paths) == 0 {
			paths = []string{newPath(folder, p.Key)}
		}
		for _, path := range paths {
			if err := r.write(ctx, cfg, path, p, earlier[p.ID.Base]); err != nil {
				return r, err
			}
		}
	}
	return r, nil
}

func (r *Result) write(ctx context.Context, cfg config.Config, path string, p paper.Paper, earlier []string) error {
	var old []byte
	pg := newPage(p)
	if _, err := os.Stat(path); err == nil {
		old, pg = readNote(path)
	}
	if slices.Contains(formerIDs(p), pg.id) {
		pg.id = p.ID.Base
	}
	if pg.id != p.ID.Base {
		r.Unchanged = append(r.Unchanged, path)
		r.Notes = append(r.Notes, fmt.Sprintf("%s was left as it is, since it has no papersift line for %s in UTF-8; move it away to get a new note.", path, p.ID.Base))
		return nil
	}
	data, held := pg.updated(p, export.Options{Demo: cfg.Demo})
	if held {
		r.Notes = append(r.Notes, fmt.Sprintf("You edited %s above its papersift line, so that part was not brought up to date.", path))
	}
	switch {
	case bytes.Equal(data, old):
		r.Unchanged = append(r.Unchanged, path)
		return nil
	case old == nil:
		r.Created = append(r.Created, path)
	default:
		r.Updated = append(r.Updated, path)
	}
	saver := cfg.Saver()
	saver.Swept = true
	if pg.isCoveredBy(string(data), earlier) {
		return saver.Update(path, old, data)
	}
	saver.AlwaysBackUp = true
	backup, err := saver.Write(ctx, path, data)
	if backup != "" {
		r.Notes = append(r.Notes, fmt.Sprintf("%s had a note that papersift never held here; the old file is now %s.", path, backup))
	}
	return err
}

// readNote gives a page with no id for what is not a readable note.
func readNote(path string) ([]byte, page) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, page{}
	}
	data, _ := disk.ReadBytes(path, maxNoteBytes)
	return data, parse(string(data))
}

// findNotes maps ids to files, which the user may have copied, renamed or moved to a
// subfolder. Hidden folders hold an editor's settings and its trash. On the way it removes
// what a killed export left.
func findNotes(folder string) map[string][]string {
	found := map[string][]string{}
	root := folder + string(filepath.Separator) // so that a link is entered
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == root:
		case entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return filepath.SkipDir
		case strings.EqualFold(filepath.Ext(path), ".md"):
			_, pg := readNote(path)
			found[pg.id] = append(found[pg.id], path)
		default:
			disk.RemoveIfAbandoned(path, entry)
		}
		return nil
	})
	return found
}

// newPath names a file after a key. Another paper's note may have that name, since keys such as a:b and a-b give the same.
func newPath(folder, key string) string {
	name := disk.SafeName(key, '-')
	path := filepath.Join(folder, name+".md")
	for n := 2; ; n++ {
		if _, other := readNote(path); other.id == "" {
			return path
		}
		path = filepath.Join(folder, fmt.Sprintf("%s-%d.md", name, n))
	}
}

// formerIDs gives the ids that a paper may have had before it was joined to another.
func formerIDs(p paper.Paper) (ids []string) {
	if p.Entry != nil && p.Entry.Key == p.Key {
		ids = append(ids, paper.RefID(p.Key).Base)
	}
	if p.Entry != nil && p.Entry.DOI() != "" && !strings.HasPrefix(p.ID.Base, "ref:") {
		ids = append(ids, paper.DOIID(p.Entry.DOI()).Base)
	}
	return ids
}
