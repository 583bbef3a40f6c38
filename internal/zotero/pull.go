package zotero

import (
	"context"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/words"
)

// pull is one run of Pull.
type pull struct {
	*client
	index
	marked      map[string]paper.Paper // the project's papers, by the keys of their items
	annotations int
}

// Pull keeps in the project the items of a collection and of those inside it, or with "" of the whole library.
// Nothing is kept unless all could be read.
func (z *Zotero) Pull(ctx context.Context, collectionName string) (Result, error) {
	c, err := z.connect(ctx)
	if err != nil {
		return Result{}, err
	}
	from, within, err := c.findCollection(ctx, collectionName)
	if err != nil {
		return Result{}, err
	}
	items, _, err := c.items(ctx)
	if err != nil {
		return Result{}, err
	}
	items = slices.DeleteFunc(items, item.inTrash)
	p := &pull{client: c, index: newIndex(items)}
	if p.marked, err = z.markedIn(ctx, p.index); err != nil {
		return Result{}, err
	}
	items = slices.DeleteFunc(items, func(it item) bool {
		isWithin := slices.ContainsFunc(valueOf[[]string](it, "collections"), func(key string) bool { return within[key] })
		return it.field("parentItem") != "" || from.key != "" && !isWithin
	})

	r := Result{Collection: from.path, Items: make([]Outcome, len(items)), Notes: []string{}}
	var entries []library.Incoming
	var outcomes []*Outcome
	for i, it := range items {
		progress.Reached(ctx, "reading Zotero's items", i, len(items))
		o := &r.Items[i]
		*o = Outcome{Status: Skipped, Title: it.title(), ZoteroKey: it.Key}
		switch known := p.marked[it.Key]; {
		case !it.isWork():
			o.Detail = "This " + it.kind() + " has no parent item."
		case known.Mark == paper.Dismissed:
			o.ID, o.Detail = known.ID.Base, "You dismissed it; papersift shortlist add keeps it."
		default:
			in, err := p.incoming(ctx, it, o)
			if err != nil {
				return Result{}, err
			}
			entries, outcomes = append(entries, in), append(outcomes, o)
		}
	}
	if p.annotations > 0 {
		r.Notes = append(r.Notes, "Left "+words.Count(p.annotations, "annotation")+` in PDFs; Zotero's "Add Note from Annotations" makes a note that is pulled.`)
	}
	if len(entries) == 0 {
		return r, nil
	}
	kept, err := z.library.Keep(ctx, library.KeepArgs{Entries: entries})
	if err != nil {
		return Result{}, err
	}
	r.account(kept, outcomes)
	return r, nil
}

// markedIn returns the kept and dismissed papers by the keys of their items.
// An item that may be several is the one with its citation key, or else a kept one.
func (z *Zotero) markedIn(ctx context.Context, x index) (map[string]paper.Paper, error) {
	papers, err := z.library.Marked(ctx, nil, paper.Kept, paper.Dismissed)
	marked := map[string]paper.Paper{}
	for _, p := range papers {
		for _, w := range x.find(p) {
			if other, has := marked[w.Key]; !has || p.Key == w.entry.Key || other.Key != w.entry.Key && other.Mark != paper.Kept {
				marked[w.Key] = p
			}
		}
	}
	return marked, err
}

// incoming is an item with its notes, tags and PDFs.
func (p *pull) incoming(ctx context.Context, it item, o *Outcome) (library.Incoming, error) {
	in := library.Incoming{Entry: it.entry(), Notes: []string{it.field("extra")}, Where: "Zotero " + it.Key}
	// An item that is as we pushed it has less than the paper's own record, and must not replace that.
	if known, isKept := p.marked[it.Key]; isKept && known.Key == in.Entry.Key && it.isOurs() && it.field("dateModified") == it.field("dateAdded") {
		in.Entry.Origin = paper.FromLookup
		if known.Entry != nil {
			in.Entry = known.Entry.All()[0]
		}
	}
	for _, t := range valueOf[[]tag](it, "tags") {
		in.Tags = append(in.Tags, t.Tag)
	}
	for _, child := range p.children[it.Key] {
		in.Notes = append(in.Notes, document.HTMLNoteText(child.field("note"))) // an attachment can have one too
		p.annotations += len(p.children[child.Key])
		if !child.isPDF() {
			continue
		}
		switch path, err := p.filePath(ctx, child.Key); {
		case err != nil:
			return in, err
		case path == "":
			o.Detail = "Zotero gave no path for its PDF."
		default:
			in.Files = append(in.Files, path)
		}
	}
	return in, nil
}

var statusOf = map[library.Action]Status{library.Added: Added, library.Updated: Updated, library.Unchanged: Present, library.Duplicate: Present}

// account gives each outcome what the import says of its entry, and keeps the import's other notes.
func (r *Result) account(kept library.GetResult, outcomes []*Outcome) {
	isRemark := map[string]bool{}
	for i, t := range kept.Taken {
		o := outcomes[i]
		o.Status, o.ID = statusOf[t.Action], t.ID
		o.Detail = strings.TrimSpace(o.Detail + " " + strings.Join(t.Remarks, " "))
		for _, remark := range t.Remarks {
			isRemark[t.Where+"): "+remark] = true
		}
	}
	for _, note := range kept.Notes {
		if _, rest, _ := strings.Cut(note, " ("); !isRemark[rest] {
			r.Notes = append(r.Notes, note)
		}
	}
	r.Unchecked = kept.Unchecked
}
