package triage

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
)

// MarksEdited is papers with the marks that this program has just stored.
type MarksEdited struct {
	Papers []paper.Paper
	Undone bool
}

func edited(edits []library.Edit, undone bool) MarksEdited {
	msg := MarksEdited{Undone: undone}
	for _, e := range edits {
		msg.Papers = append(msg.Papers, e.After)
	}
	return msg
}

// bulkActions can be done to several papers at once.
var bulkActions = []action.Action{action.Keep, action.Dismiss, action.Unmark, action.Tags, action.CopyID, action.CopyBibTeX, action.Cite, action.Export}

// nameOf returns the title of one paper, or the number of several.
func nameOf(papers ...paper.Paper) string {
	if len(papers) == 1 {
		return "“" + words.Shorten(tex.ToUnicode(papers[0].Title), 44) + "”"
	}
	return words.Count(len(papers), "paper")
}

// Act does what an action means for a paper, on any screen.
func Act(env *kit.Env, a action.Action, p paper.Paper) {
	if (a == action.Similar || a == action.CitedBy) && paper.MayBeOwnFile(p.ID.Base) && p.Mark != paper.Kept {
		env.Say("That would send words of your PDF to a search; keep it first with %s if you want that", env.Keys.Label(action.Keep))
		return
	}
	switch a {
	case action.Note, action.Tags:
		annotatePaper(env, a, p, func() {})
	case action.FullText:
		env.Send(kit.OpenText{Paper: p})
	case action.SavePDF:
		env.Send(pdfWanted(p))
	case action.CitedBy:
		env.Send(kit.OpenCiting(p.Paper))
	case action.Similar:
		env.Send(kit.OpenSimilar{Id: p.ID.Base, Name: nameOf(p)})
	case action.Open, action.OpenPDF:
		openPaper(env, p, a == action.OpenPDF)
	default:
		actOnAll(env, a, []paper.Paper{p}, func() {})
	}
}

// openPaper opens a paper's page or its PDF, which for one that is not arXiv's are its entry's address and its attachment.
func openPaper(env *kit.Env, p paper.Paper, wantsPDF bool) {
	address := p.ID.AbsURL()
	if wantsPDF {
		address = p.ID.PDFURL()
	}
	if address != "" {
		env.Send(kit.OpenURL(address))
		return
	}
	env.Enqueue(func(ctx context.Context) kit.Outcome {
		whole, err := env.Service.Library.Whole(ctx, []paper.Paper{p})
		switch {
		case err != nil:
			return kit.Outcome{Err: err}
		case wantsPDF && whole[0].PDF() != "":
			return kit.Outcome{Reply: kit.OpenURL(disk.FileURL(whole[0].PDF()))}
		case wantsPDF:
			return kit.Outcome{Status: "It has no arXiv id, and no PDF attached on this machine"}
		case whole[0].URL() == "":
			return kit.Outcome{Status: "Its entry has no DOI or address to open"}
		}
		return kit.Outcome{Reply: kit.OpenURL(whole[0].URL())}
	})
}

// annotatePaper asks for a note or for tags, and calls begun unless the user cancels.
func annotatePaper(env *kit.Env, a action.Action, p paper.Paper, begun func()) {
	name := nameOf(p)
	if a == action.Note {
		env.EditText(kit.NotePrefix+p.ID.Base+" "+name, p.Note, func(note paper.NoteEdit) {
			begun()
			EditMarks(env, []paper.Paper{p}, library.Change{Note: &note.Text, BaseNote: &note.Base}, "Saved the note on "+name)
		})
		return
	}
	askTags(env, "Tags for "+p.ID.Base+" "+name, p.Tags, func(tags []string) {
		begun()
		EditMarks(env, []paper.Paper{p}, library.Change{Tags: &tags, BaseTags: &p.Tags}, "Saved the tags on "+name)
	})
}

// actOnAll does one of bulkActions, and calls begun unless the user cancels it.
func actOnAll(env *kit.Env, a action.Action, papers []paper.Paper, begun func()) {
	name := nameOf(papers...)
	switch a {
	case action.Tags:
		askTags(env, "Add tags to "+name, nil, func(tags []string) {
			begun()
			EditMarks(env, papers, library.Change{AddTags: tags}, "Tagged "+name)
		})
		return
	case action.Export:
		askExport(env, name, begun, func(ctx context.Context) ([]paper.Paper, error) { return env.Service.Library.Whole(ctx, papers) })
		return
	case action.Cite:
		citePapers(env, papers, begun)
		return
	case action.Keep:
		EditMarks(env, papers, library.Change{Mark: new(paper.Kept)}, "Kept "+name)
	case action.Dismiss:
		EditMarks(env, papers, library.Change{Mark: new(paper.Dismissed)}, "Dismissed "+name)
	case action.Unmark:
		EditMarks(env, papers, library.Change{Mark: new(paper.Unmarked)}, "Cleared the mark on "+name)
	case action.CopyID:
		env.Copy(strings.Join(idsOf(Pointers(papers)), " "))
	case action.CopyBibTeX:
		env.Enqueue(func(ctx context.Context) kit.Outcome {
			entries, err := env.Service.Library.Export(ctx, export.BibTeX, papers, export.Options{})
			return kit.Outcome{Reply: kit.CopyText(entries), Status: "Copied BibTeX for " + name, Err: err}
		})
	}
	begun()
}

// EditMarks queues a change that can be undone.
func EditMarks(env *kit.Env, papers []paper.Paper, change library.Change, status string) {
	env.Enqueue(func(ctx context.Context) kit.Outcome { return mark(ctx, env, papers, change, status) })
}

func mark(ctx context.Context, env *kit.Env, papers []paper.Paper, change library.Change, status string) kit.Outcome {
	edits, err := env.Service.Library.Mark(ctx, papers, change)
	remarked := slices.ContainsFunc(edits, func(e library.Edit) bool { return e.Before.Mark != e.After.Mark })
	said := status
	switch {
	case remarked && change.Mark == nil:
		said = kit.JoinDots("Kept", status)
	case remarked && len(edits) == 1 && edits[0].Before.Mark != paper.Unmarked:
		status += " (was " + string(edits[0].Before.Mark) + ")"
		said = status
	}
	return kit.Outcome{
		Reply:  edited(edits, false),
		Status: cmp.Or(conflictIn(edits), said),
		Err:    err,
		Undo: func(ctx context.Context) kit.Outcome {
			restored, err := env.Service.Library.Undo(ctx, edits)
			return kit.Outcome{Reply: edited(restored, true), Status: cmp.Or(conflictIn(restored), "Undone: "+status), Err: err}
		},
	}
}

// conflictIn describes a change that another process made meanwhile, or returns "".
func conflictIn(edits []library.Edit) string {
	for _, e := range edits {
		if e.Conflict != "" {
			return e.Conflict
		}
	}
	return ""
}

// dismissUndecided reads the marks from disk first, since a keep may still be in the queue.
func dismissUndecided(env *kit.Env, papers []paper.Paper, spared bool) {
	left := ""
	if spared {
		left = "suggestions stay, unless you filter first"
	}
	env.Enqueue(func(ctx context.Context) kit.Outcome {
		papers, err := env.Service.Library.Refreshed(ctx, papers)
		papers = slices.DeleteFunc(papers, func(p paper.Paper) bool { return !p.Mark.IsUndecided() })
		if len(papers) == 0 {
			return kit.Outcome{Status: kit.Capitalize(cmp.Or(left, "nothing here is undecided")), Err: err}
		}
		return mark(ctx, env, papers, library.Change{Mark: new(paper.Dismissed)}, kit.JoinDots("Dismissed "+words.Count(len(papers), "paper"), left))
	})
}

// HasRecord reports whether more than a paper's id is known. A check's evidence has only that.
func HasRecord(p paper.Paper) bool { return len(p.Authors) > 0 || paper.MayBeOwnFile(p.ID.Base) }

// WholeRecord returns a paper with its whole record. It asks arXiv only if the record or its version is unknown.
func WholeRecord(ctx context.Context, service *core.Service, p paper.Paper) (paper.Paper, error) {
	var whole library.GetResult
	var err error
	if HasRecord(p) && p.ID.Version > 0 {
		whole.Papers, err = service.Library.Whole(ctx, []paper.Paper{p})
	} else {
		whole, err = service.Library.Get(ctx, library.GetArgs{IDs: []string{p.ID.String()}})
	}
	if err != nil {
		return p, err
	}
	return whole.Papers[0], nil
}

// FetchRecord starts a task that gets the paper with an id.
func FetchRecord(env *kit.Env, slot **kit.Task, label, id string, done func(paper.Paper, error)) {
	kit.Start(env, slot, label, func(ctx context.Context) (paper.Paper, error) {
		found, err := env.Service.Library.Get(ctx, library.GetArgs{IDs: []string{id}})
		if err != nil {
			return paper.Paper{}, err
		}
		return found.Papers[0], nil
	}, done)
}

// askTags offers the tags that are in use, and the tab key takes the first.
func askTags(env *kit.Env, question string, current []string, submit func(tags []string)) {
	var known []string
	kit.Load(env, env.Service.Library.Tags, func(tags []string) { known = tags })
	p := env.Ask(question, strings.Join(append(slices.Clone(current), ""), ", "), func(text string) { submit(paper.ParseTags(text)) })
	p.TabHint = "complete"
	p.Below = func(text string) string {
		_, fitting := completeTag(text, known)
		return kit.JoinDots("commas between tags", strings.Join(fitting, ", "))
	}
	p.OnTab = func(text string) string {
		finished, fitting := completeTag(text, known)
		if len(fitting) == 0 {
			return text
		}
		return strings.TrimSpace(finished+" "+fitting[0]) + ", "
	}
}

// completeTag returns the text before the tag being typed, and the known tags that could be that one.
func completeTag(text string, known []string) (finished string, fitting []string) {
	at := max(strings.LastIndex(text, ","), strings.LastIndex(text, " #")) + 1
	finished = strings.TrimSpace(text[:at])
	if finished != "" && !strings.HasSuffix(finished, ",") {
		finished += ","
	}
	start := words.Fold(strings.TrimLeft(text[at:], "# "))
	given := paper.ParseTags(words.Fold(finished))
	for _, tag := range known {
		folded := words.Fold(tag)
		if strings.HasPrefix(folded, start) && !slices.Contains(given, folded) {
			fitting = append(fitting, tag)
		}
	}
	return finished, fitting
}
