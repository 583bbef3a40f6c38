package triage

import (
	"cmp"
	"context"
	"slices"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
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

// changed returns an outcome that has every screen load again at once, so that the next key finds the list as it now is.
func changed(status string, undo kit.Job, err error) kit.Outcome {
	return kit.Outcome{Reply: kit.LibraryChanged{}, Status: status, Undo: undo, Err: err}
}

// AddHighlight saves a highlight. One that exists keeps its remark.
func AddHighlight(env *kit.Env, h paper.Highlight) {
	saveHighlight(env, h, paper.NoteEdit{}, "")
}

// EditRemark opens the editor on a highlight's remark. Saving makes the highlight if it is not there.
func EditRemark(env *kit.Env, h paper.Highlight) {
	env.EditText("Remark on “"+words.Shorten(words.Clean(h.Text), 60)+"”", h.Note, func(edit paper.NoteEdit) {
		saveHighlight(env, h, edit, "Remark saved")
	})
}

// saveHighlight merges an edit with what another process has written meanwhile.
// The status is ifThere, unless that is empty or the highlight is new.
func saveHighlight(env *kit.Env, h paper.Highlight, edit paper.NoteEdit, ifThere string) {
	l, highlighted := env.Service.Library, kit.JoinDots("Highlighted", env.Keys.Label(action.Passages)+" lists them")
	env.Enqueue(func(ctx context.Context) kit.Outcome {
		before, wasThere, err := asStored(ctx, l, h)
		after, merged := before, false
		after.Note, merged = paper.MergeNote(edit.Base, edit.Text, before.Note)
		if err == nil {
			err = l.SaveHighlight(ctx, after)
		}
		status := highlighted
		if wasThere {
			status = cmp.Or(ifThere, status)
		}
		return changed(kit.UnlessMerged(status, merged), undoSaving(l, before, after, wasThere), err)
	})
}

// undoSaving removes a highlight only if the saving made it, and nothing was written on it since.
func undoSaving(l *library.Library, before, after paper.Highlight, wasThere bool) kit.Job {
	return func(ctx context.Context) kit.Outcome {
		now, isThere, err := asStored(ctx, l, after)
		if !isThere {
			return kit.Outcome{Status: "That highlight was removed meanwhile", Err: err}
		}
		if !wasThere && now.Note == after.Note {
			return changed("The highlight is undone", nil, l.RemoveHighlight(ctx, now))
		}
		var merged bool
		now.Note, merged = paper.UndoNote(before.Note, after.Note, now.Note)
		status := "The remark is as it was"
		if now.Note != before.Note {
			status = "The highlight stays, with the remark that was written meanwhile"
		}
		return changed(kit.UnlessMerged(status, merged), nil, l.SaveHighlight(ctx, now))
	}
}

// RemoveHighlight removes a highlight. An undo restores it with its latest remark.
func RemoveHighlight(env *kit.Env, h paper.Highlight) {
	l := env.Service.Library
	env.Enqueue(func(ctx context.Context) kit.Outcome {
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
