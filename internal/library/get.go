package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// GetArgs asks for papers by id.
type GetArgs struct {
	IDs      []string `json:"ids"`
	MaxChars int      `json:"max_chars,omitempty"` // the length of a segment; 0 for the whole abstract
	Segment  int      `json:"segment,omitempty"`   // from 1
	BibTeX   bool     `json:"bibtex,omitempty"`
}

const maxGetIDs = 10_000

// GetResult holds the papers in the order asked for.
type GetResult struct {
	Requested int
	Source    Source   // the least current of the papers' sources
	Missing   []string // what arXiv lacks, and what is no id
	Unchecked []string // what could not be asked about
	Notes     []string
	Papers    []paper.Paper
	Taken     []Taken // of an import

	maxChars, segment int
	bibtex            *export.Options // nil unless entries were asked for
	outage            error
	malformed         int
	lookedUp          []paper.Entry // the catalogs' records of the DOIs that were asked for
}

// Segment is the part of an abstract that a look-up asked for.
type Segment struct {
	Text          string // "" if the abstract has no segment of this number
	Start         int    // in bytes
	Number, Total int
}

// Partial reports whether the abstract has more than this.
func (s Segment) Partial() bool { return s.Total > 1 || s.Number > 1 }

// Segment cuts a paper's abstract as the look-up asked.
func (r GetResult) Segment(p paper.Paper) Segment {
	all := arxiv.Segments(p.Abstract, r.maxChars)
	s := Segment{Number: max(r.segment, 1), Total: len(all)}
	for _, earlier := range all[:min(s.Number-1, s.Total)] {
		s.Start += len(earlier)
	}
	if s.Number <= s.Total {
		s.Text = all[s.Number-1]
	}
	return s
}

// BibTeX is a paper's entry, if the look-up asked for it.
func (r GetResult) BibTeX(p paper.Paper) string {
	if r.bibtex == nil {
		return ""
	}
	return export.Entry(p, *r.bibtex)
}

// Outcome tells a missing paper from one that could not be checked.
func (r GetResult) Outcome() fault.Status {
	switch {
	case len(r.Missing) > 0:
		return fault.Wrong
	case len(r.Unchecked) > 0:
		return fault.Unanswered
	}
	return fault.Done
}

// Get fetches papers. It fails only if it has none to return.
func (l *Library) Get(ctx context.Context, args GetArgs) (GetResult, error) {
	ids := Distinct(args.IDs)
	switch {
	case len(ids) == 0:
		return GetResult{}, fault.Inputf("no id given: name at least one, such as 1706.03762")
	case len(ids) > maxGetIDs:
		return GetResult{}, fault.Inputf("%d ids are over the limit of %d: ask in parts", len(ids), maxGetIDs)
	case args.MaxChars < 0 || args.Segment < 0:
		return GetResult{}, fault.Inputf("max_chars and segment cannot be negative; segments count from 1")
	}
	r, err := l.get(ctx, ids)
	if err != nil {
		return GetResult{}, err
	}
	if len(r.Papers) == 0 {
		if err := r.whyEmpty(); err != nil {
			return GetResult{}, err
		}
		return r, nil
	}

	r.maxChars, r.segment = args.MaxChars, args.Segment
	if args.BibTeX {
		r.bibtex = &export.Options{Demo: l.config.Demo}
	}
	last := 0
	for _, p := range r.Papers {
		s := r.Segment(p)
		last = max(last, s.Total)
		if s.Number > s.Total {
			r.Notes = append(r.Notes, fmt.Sprintf("The abstract of %s ends with segment %d.", p.ID, s.Total))
		}
	}
	if args.Segment > last {
		return GetResult{}, fault.Inputf("there is no segment %d: at this max_chars the last is %d", args.Segment, last)
	}
	return r, nil
}

// whyEmpty is nil where some ids are missing and some unchecked, which no one error could say.
func (r GetResult) whyEmpty() error {
	why := strings.Join(r.Notes, " ")
	switch {
	case len(r.Missing) > 0 && len(r.Unchecked) > 0:
		return nil
	case len(r.Unchecked) > 0:
		return fmt.Errorf("could not check %s: %w", words.Some(r.Unchecked), r.outage)
	case r.malformed == len(r.Missing):
		return arxiv.Errorf(arxiv.CodeBadID, "%s", why)
	}
	return arxiv.Errorf(arxiv.CodeNotFound, "%s Check the id, or search for the title.", why)
}

func (l *Library) get(ctx context.Context, texts []string) (GetResult, error) {
	texts = Distinct(texts)
	r := GetResult{Requested: len(texts), Source: FromCache}
	if len(texts) == 1 {
		if opened, err := l.openedFile(ctx, texts[0]); err != nil {
			return r, err
		} else if opened != nil {
			r.Papers = []paper.Paper{*opened}
			return r, nil
		}
	}
	var ids, ask []arxiv.ID
	var written []string
	for _, text := range texts {
		id, err := paper.ParseID(text)
		if err != nil {
			r.Missing = append(r.Missing, nameOf(text))
			r.Notes = append(r.Notes, err.Error()+".")
			r.malformed++
			continue
		}
		ids, written = append(ids, id), append(written, text)
	}
	ids, err := l.resolveOthers(ctx, ids, written, &r)
	if err != nil {
		return r, err
	}
	isAsked := map[arxiv.ID]bool{}
	ids = slices.DeleteFunc(ids, func(id arxiv.ID) bool { return isRepeat(isAsked, id) })
	for _, id := range ids {
		// The latest version tells "no such version" from "no such paper", and shows a withdrawal.
		ask = append(ask, id, id.Latest())
	}
	known, err := l.Resolve(ctx, "fetching papers", ask, ResolveOptions{})
	if err != nil {
		return r, err
	}
	r.outage = cmp.Or(known.Outage, r.outage)

	var records []arxiv.Paper
	var stale []string
	for _, id := range ids {
		record, found := known.Found[id]
		switch {
		case found:
			records = append(records, record.Paper)
			if record.Source == FromLibrary {
				stale = append(stale, id.String())
			}
		case known.skipsVersion(id):
			r.Unchecked = append(r.Unchecked, id.String())
			r.outage = cmp.Or(r.outage, arxiv.Errorf(arxiv.CodeParse, "arXiv sent only a later version; leave the version out to get that"))
			continue
		case known.Absent[id] || known.Absent[id.Latest()]:
			r.Missing = append(r.Missing, id.String())
		default:
			r.Unchecked = append(r.Unchecked, id.String())
		}
		if note := l.noteOn(id, known); note != "" {
			r.Notes = append(r.Notes, note)
		}
	}
	if len(stale) > 0 || l.config.Offline || len(records) > 0 && !slices.ContainsFunc(ids, arxiv.ID.IsArxiv) {
		r.Source = FromLibrary
	} else if known.Asked {
		r.Source = FromArxiv
	}
	r.noteDoubts(stale)
	r.Notes = append(r.Notes, known.Notes...)
	r.Papers, err = l.store.WithMarks(ctx, records)
	return r, err
}

func (r *GetResult) noteDoubts(stale []string) {
	if len(stale) > 0 {
		why := cmp.Or(r.outage, errors.New("its index does not list it"))
		r.Notes = append(r.Notes, fmt.Sprintf("From the papers seen before, and not confirmed by arXiv today: %s (%v).", words.Some(stale), why))
	}
	if len(r.Unchecked) > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Could not check %s, which may well exist: %v.", words.Some(r.Unchecked), r.outage))
	}
}

// skipsVersion reports whether arXiv left out a version that a later one proves to exist.
func (r Resolution) skipsVersion(id arxiv.ID) bool {
	return r.Absent[id] && id.Version > 0 && id.Version <= r.Found[id.Latest()].ID.Version
}

// Distinct drops each id that an earlier one names too, however the two are written.
func Distinct(ids []string) (distinct []string) {
	seen := map[string]bool{}
	for _, text := range ids {
		if !isRepeat(seen, nameOf(text)) {
			distinct = append(distinct, text)
		}
	}
	return distinct
}

// isRepeat adds a value to those seen, and reports whether it was there.
func isRepeat[T comparable](seen map[T]bool, value T) bool {
	was := seen[value]
	seen[value] = true
	return was
}

// nameOf is an id in its canonical form, or the start of text that is none.
func nameOf(text string) string {
	id, _ := paper.ParseID(text)
	return cmp.Or(id.String(), words.Shorten(words.Clean(text), 80))
}

// noteOn says what a reader should know about an id besides its record.
func (l *Library) noteOn(id arxiv.ID, known Resolution) string {
	latest, exists := known.Found[id.Latest()]
	_, found := known.Found[id]
	switch {
	case known.Absent[id.Latest()] && paper.MayNotBeIndexed(id, l.now()):
		return fmt.Sprintf("arXiv does not list %s, but an id this new may not be indexed yet.", id.Base)
	case known.Absent[id.Latest()]:
		return fmt.Sprintf("arXiv has no paper %s.", id.Base)
	case known.Absent[id] && exists:
		return fmt.Sprintf("%s exists but has no v%d; the latest is %s.", id.Base, id.Version, latest.ID)
	case !found || id.Version == 0 || latest.ID.Version <= id.Version:
		return ""
	case latest.Standing() == arxiv.Withdrawn:
		return fmt.Sprintf("%s appears withdrawn as of its latest version, %s.", id.Base, latest.ID)
	}
	return fmt.Sprintf("%s has a later version, %s.", id, latest.ID)
}
