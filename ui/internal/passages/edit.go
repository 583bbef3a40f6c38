package passages

import (
	"context"
	"slices"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/kit"
)

// asStored returns a highlight as the library has it now. One that is gone is returned as it is.
func asStored(ctx context.Context, l *library.Library, h paper.Highlight) (_ paper.Highlight, isThere bool, _ error) {
	all, err := l.Highlights(ctx, h.ID)
	if at := slices.IndexFunc(all, func(other paper.Highlight) bool { return other.Key() == h.Key() }); at >= 0 {
		return all[at], true, nil
	}
	return h, false, err
}

// changed tells every screen at once, so that the next key finds the list as it now is.
func changed(status string, undo kit.Job, err error) kit.Outcome {
	return kit.Outcome{Reply: kit.LibraryChanged{}, Status: status, Undo: undo, Err: err}
}

func (s *screen) editRemark(h paper.Highlight) {
	l := s.Service.Library
	heading := kit.NotePrefix + h.ID + " “" + words.Shorten(words.Clean(h.Text), 60) + "”"
	s.EditText(heading, h.Note, func(edit paper.NoteEdit, self kit.Overlay) {
		s.Enqueue(func(ctx context.Context) kit.Outcome {
			before, _, err := asStored(ctx, l, h)
			after, merged := before, false
			after.Note, merged = paper.MergeNote(edit.Base, edit.Text, before.Note)
			if err == nil {
				err = l.SaveHighlight(ctx, after)
			}
			outcome := changed(kit.UnlessMerged("Remark saved", merged), undoRemark(l, before, after), err)
			outcome.Reopen = self
			return outcome
		})
	})
}

func undoRemark(l *library.Library, before, after paper.Highlight) kit.Job {
	return func(ctx context.Context) kit.Outcome {
		now, isThere, err := asStored(ctx, l, after)
		if !isThere {
			return kit.Outcome{Status: "That highlight was removed meanwhile", Err: err}
		}
		var merged bool
		now.Note, merged = paper.UndoNote(before.Note, after.Note, now.Note)
		return changed(kit.UnlessMerged("The remark is as it was", merged), nil, l.SaveHighlight(ctx, now))
	}
}

func (s *screen) remove(h paper.Highlight) {
	l := s.Service.Library
	s.Enqueue(func(ctx context.Context) kit.Outcome {
		removed, isThere, err := asStored(ctx, l, h)
		if !isThere {
			return changed("", nil, err)
		}
		return changed("Highlight removed", undoRemoval(l, removed), l.RemoveHighlight(ctx, removed))
	})
}

func undoRemoval(l *library.Library, removed paper.Highlight) kit.Job {
	return func(ctx context.Context) kit.Outcome {
		now, _, err := asStored(ctx, l, removed) // it may have been made again
		if err == nil {
			now.Note = paper.AddNote(now.Note, removed.Note)
			err = l.SaveHighlight(ctx, now)
		}
		return changed("The highlight is back", nil, err)
	}
}
