package zotero

import (
	"context"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/tex"
)

// PushArgs adjust Push.
type PushArgs struct {
	Collection string // "" for none
	// WithNotes sends the user's notes and tags too, which Zotero may sync to its servers.
	WithNotes bool
}

// push is one run of Push. Its papers and its result's items are in the same order.
type push struct {
	*client
	Result
	withNotes bool
	into      collection
	papers    []paper.Paper
}

// Push adds the project's kept papers that Zotero lacks. If it fails after it may have written, it has a result as well as an error.
func (z *Zotero) Push(ctx context.Context, args PushArgs) (Result, error) {
	c, err := z.connect(ctx)
	if err != nil {
		return Result{}, err
	}
	p := &push{client: c, withNotes: args.WithNotes}
	if p.into, _, err = c.findCollection(ctx, args.Collection); err != nil {
		return Result{}, err
	}
	if p.papers, err = z.library.Marked(ctx, nil, paper.Kept); err != nil {
		return Result{}, err
	}
	slices.Reverse(p.papers) // Zotero gets them in the order in which they were kept
	if p.papers, err = z.library.WithKeys(ctx, p.papers); err != nil {
		return Result{}, err
	}
	if err := p.prepare(ctx); err != nil {
		return Result{}, err
	}
	if err = p.addItems(ctx); err == nil {
		err = p.addNotes(ctx)
	}
	p.reportNotes()
	return p.Result, err
}

// prepare finds what is to be written, and gets consent if there is anything.
func (p *push) prepare(ctx context.Context) error {
	version, err := p.plan(ctx)
	if items, notes := p.Count(Unsent); err != nil || items+notes == 0 {
		return err
	}
	if err := p.authorize(ctx); err != nil {
		return err
	}
	if !p.hasVersion(ctx, version) { // the user, or another push, added something while the dialog was open
		_, err = p.plan(ctx)
	}
	return err
}

// plan marks what Zotero lacks as Unsent, and returns the library's version.
func (p *push) plan(ctx context.Context) (string, error) {
	items, version, err := p.items(ctx)
	if err != nil {
		return "", err
	}
	x := newIndex(items)
	p.Result = Result{Collection: p.into.path, Items: []Outcome{}, Notes: []string{}}
	for _, kept := range p.papers {
		o := Outcome{Status: Unsent, ID: kept.ID.Base, Title: tex.ToUnicode(kept.Title)}
		takesNote := true
		if found := x.find(kept); len(found) > 0 {
			w := found[0]
			o.Status, o.ZoteroKey = Present, w.Key
			// An earlier push may have stopped between an item and its note.
			takesNote = w.isOurs() && !w.inTrash() && !slices.ContainsFunc(x.children[w.Key], func(it item) bool { return it.kind() == "note" })
			if w.inTrash() {
				o.Status, o.Detail = Skipped, "It is in Zotero's trash: restore it there."
			} else if p.into.key != "" && !slices.ContainsFunc(found, p.isInCollection) {
				o.Detail = "It is not in this collection, and was not moved."
			}
		}
		if p.withNotes && kept.Note != "" && takesNote {
			o.Note = Unsent
		}
		p.Items = append(p.Items, o)
	}
	return version, nil
}

func (p *push) isInCollection(w *work) bool {
	return slices.Contains(valueOf[[]string](w.item, "collections"), p.into.key)
}

// write is an object to create, and where to record what became of it.
type write struct {
	object
	outcome *Outcome
	status  *Status
}

func (p *push) addItems(ctx context.Context) error {
	var writes []write
	for i, kept := range p.papers {
		o := &p.Items[i]
		if o.Status != Unsent {
			continue
		}
		made := objectOf(kept)
		if p.into.key != "" {
			made["collections"] = []string{p.into.key}
		}
		if p.withNotes {
			tags := []tag{}
			for _, name := range kept.Tags {
				tags = append(tags, tag{name})
			}
			made["tags"] = tags
		}
		writes = append(writes, write{made, o, &o.Status})
	}
	return p.writeAll(ctx, "item", writes)
}

func (p *push) addNotes(ctx context.Context) error {
	var writes []write
	for i, kept := range p.papers {
		if o := &p.Items[i]; o.Note == Unsent && o.ZoteroKey != "" {
			writes = append(writes, write{noteOf(o.ZoteroKey, kept.Note), o, &o.Note})
		}
	}
	return p.writeAll(ctx, "note", writes)
}

func (p *push) writeAll(ctx context.Context, what string, writes []write) error {
	done := 0
	for batch := range slices.Chunk(writes, batchSize) {
		progress.Reached(ctx, "adding "+what+"s to Zotero", done, len(writes))
		done += len(batch)
		var objects []object
		for _, w := range batch {
			objects = append(objects, w.object)
		}
		results, err := p.create(ctx, objects)
		for i, result := range results {
			switch w := batch[i]; {
			case result.refusal != "":
				*w.status = Failed
				w.outcome.Detail = strings.TrimSpace(w.outcome.Detail + " Zotero refused the " + what + ": " + result.refusal)
			case result.key == "":
				*w.status = Unconfirmed
			default:
				*w.status = Added
				if w.outcome.ZoteroKey == "" {
					w.outcome.ZoteroKey = result.key
				}
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// reportNotes says where the user's notes and tags went.
func (p *push) reportNotes() {
	var onNew, onPresent bool
	for i, o := range p.Items {
		onNew = onNew || o.Status == Added && p.papers[i].IsNoted()
		onPresent = onPresent || o.Status == Present && o.Note == "" && p.papers[i].IsNoted()
	}
	switch {
	case onNew && p.withNotes:
		p.Notes = append(p.Notes, "The new items have your tags, and Zotero may sync those and your notes to its servers.")
	case onNew:
		p.Notes = append(p.Notes, "Your notes and tags were not sent; --with-notes sends them.")
	}
	if onPresent && p.withNotes {
		p.Notes = append(p.Notes, "No notes or tags were sent for the other papers that Zotero had, since a push changes no item.")
	}
}
