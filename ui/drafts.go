package ui

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
)

// notePrefix starts the heading of every editor whose text is a note.
const notePrefix = "Note on "

// drafts holds text that was typed and is not saved, by its editor's heading. It is safe for concurrent use.
type drafts struct {
	mu    sync.Mutex
	edits map[string]paper.NoteEdit
}

func (d *drafts) get(heading string) (paper.NoteEdit, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	edit, found := d.edits[heading]
	return edit, found
}

// put reports false, and forgets any earlier draft, for an edit that is empty or changes nothing.
func (d *drafts) put(heading string, edit paper.NoteEdit) bool {
	if text := paper.CleanNote(edit.Text); text == "" || text == edit.Base {
		d.drop(heading)
		return false
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.edits == nil {
		d.edits = map[string]paper.NoteEdit{}
	}
	d.edits[heading] = edit
	return true
}

func (d *drafts) drop(heading string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.edits, heading)
}

// storeDrafts moves the unsaved notes to the library's history, once the queue
// is drained. If it cannot, the error has their text.
func (s *shell) storeDrafts() (stored int, err error) {
	edits := s.queue.drafts.edits
	for _, heading := range slices.Sorted(maps.Keys(edits)) {
		subject, isNote := strings.CutPrefix(heading, notePrefix)
		if !isNote {
			continue
		}
		first, _, _ := strings.Cut(subject, " “")
		if id, notID := arxiv.ParseID(first); notID == nil && id.Base == first {
			subject = first
		}
		text := edits[heading].Text
		if failure := s.service.Library.KeepUnsaved(context.Background(), subject, text); failure != nil {
			err = errors.Join(err, fmt.Errorf("your note on %s was not saved (%w); it said: %s", subject, failure, text))
		} else {
			stored++
		}
	}
	return stored, err
}
