package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/judge"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/words"
)

// GetArgs asks for papers by id.
type GetArgs struct {
	IDs      []string `json:"ids"`
	MaxChars int      `json:"max_chars,omitempty"` // the length of a segment; 0 for the whole abstract
	Segment  int      `json:"segment,omitempty"`   // from 1
}

const maxGetIDs = 10_000

// GetResult holds the papers in the order asked for.
type GetResult struct {
	Requested int          `json:"requested"`
	Returned  int          `json:"returned"`
	Source    Source       `json:"source"`    // the least current of the papers' sources
	Missing   []string     `json:"missing"`   // what arXiv lacks, and what is no id
	Unchecked []string     `json:"unchecked"` // what could not be asked about
	Notes     []string     `json:"notes"`
	Papers    []paper.View `json:"papers"`

	// Records is Papers with nothing truncated.
	Records []paper.Paper `json:"-"`

	outage    error
	malformed int
}

// Outcome tells a missing paper from one that could not be checked.
func (r GetResult) Outcome() Outcome {
	switch {
	case len(r.Missing) > 0:
		return Wrong
	case len(r.Unchecked) > 0:
		return Unanswered
	}
	return Done
}

// Get fetches papers. It fails only if it has none to return.
func (s *Service) Get(ctx context.Context, args GetArgs) (GetResult, error) {
	args.IDs = Distinct(args.IDs)
	switch {
	case len(args.IDs) == 0:
		return GetResult{}, fault.Inputf("no id given: name at least one, such as 1706.03762")
	case len(args.IDs) > maxGetIDs:
		return GetResult{}, fault.Inputf("%d ids are over the limit of %d: ask in parts", len(args.IDs), maxGetIDs)
	case args.MaxChars < 0 || args.Segment < 0:
		return GetResult{}, fault.Inputf("max_chars and segment cannot be negative; segments count from 1")
	}
	r, err := s.get(ctx, args.IDs)
	if err != nil {
		return GetResult{}, err
	}
	why := strings.Join(r.Notes, " ")
	switch {
	case len(r.Records) > 0 || len(r.Missing) > 0 && len(r.Unchecked) > 0:
	case len(r.Unchecked) > 0:
		return GetResult{}, fmt.Errorf("could not check %s: %w", listed(r.Unchecked), r.outage)
	case r.malformed == len(r.Missing):
		return GetResult{}, arxivErrorf(arxiv.CodeBadID, "%s", why)
	default:
		return GetResult{}, arxivErrorf(arxiv.CodeNotFound, "%s Check the id, or search for the title.", why)
	}

	segment, most := max(args.Segment, 1), 0
	for _, p := range r.Records {
		view, segments := p.View(), arxiv.Segments(p.Abstract, args.MaxChars)
		view.Abstract, view.AbstractTruncated = "", len(segments) > 1 || segment > 1
		view.Segment, view.SegmentsTotal, most = segment, len(segments), max(most, len(segments))
		if segment <= len(segments) {
			view.Abstract = segments[segment-1]
		} else {
			r.Notes = append(r.Notes, fmt.Sprintf("The abstract of %s ends with segment %d.", p.ID, len(segments)))
		}
		r.Papers = append(r.Papers, view)
	}
	if len(r.Records) > 0 && segment > most {
		return GetResult{}, fault.Inputf("there is no segment %d: at this max_chars the last is %d", segment, most)
	}
	return r, nil
}

func (s *Service) get(ctx context.Context, texts []string) (GetResult, error) {
	r := GetResult{Source: FromCache, Missing: []string{}, Unchecked: []string{}, Notes: []string{}, Papers: []paper.View{}}
	var ids, ask []arxiv.ID
	texts = Distinct(texts)
	for _, text := range texts {
		id, err := arxiv.ParseID(text)
		if err != nil {
			r.Missing, r.Notes, r.malformed = append(r.Missing, nameOf(text)), append(r.Notes, err.Error()+"."), r.malformed+1
			continue
		}
		// The latest version tells "no such version" from "no such paper", and shows a withdrawal.
		ids, ask = append(ids, id), append(ask, id, id.Latest())
	}
	known, err := s.resolve(ctx, "fetching papers", ask, resolveOptions{})
	if err != nil {
		return r, err
	}
	var records []arxiv.Paper
	var stale []string
	for _, id := range ids {
		record, found := known.found[id]
		switch {
		case found:
			records = append(records, record.Paper)
			if record.source == FromLibrary {
				stale = append(stale, id.String())
			}
		case known.absent[id] && id.Version <= known.found[id.Latest()].ID.Version && id.Version > 0:
			// A later version proves that this one exists.
			r.Unchecked = append(r.Unchecked, id.String())
			known.outage = cmp.Or(known.outage, arxivErrorf(arxiv.CodeParse, "arXiv sent only a later version; leave the version out to get that"))
			continue
		case known.absent[id] || known.absent[id.Latest()]:
			r.Missing = append(r.Missing, id.String())
		default:
			r.Unchecked = append(r.Unchecked, id.String())
		}
		if note := s.noteOn(id, known); note != "" {
			r.Notes = append(r.Notes, note)
		}
	}
	if len(stale) > 0 || s.config.Offline {
		r.Source = FromLibrary
	} else if known.asked {
		r.Source = FromArxiv
	}
	if len(stale) > 0 {
		why := cmp.Or(known.outage, errors.New("its index does not list it"))
		r.Notes = append(r.Notes, fmt.Sprintf("From the local library, and not confirmed by arXiv today: %s (%v).", listed(stale), why))
	}
	if len(r.Unchecked) > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Could not check %s, which may well exist: %v.", listed(r.Unchecked), known.outage))
	}
	r.Requested, r.Returned, r.outage, r.Notes = len(texts), len(records), known.outage, append(r.Notes, known.notes...)
	r.Records, err = s.store.WithMarks(ctx, records)
	return r, err
}

// Distinct drops each id that an earlier one names too, however the two are written.
func Distinct(ids []string) (distinct []string) {
	seen := map[string]bool{}
	for _, text := range ids {
		if name := nameOf(text); !seen[name] {
			seen[name] = true
			distinct = append(distinct, text)
		}
	}
	return distinct
}

// nameOf is an id in its canonical form, or the start of text that is none.
func nameOf(text string) string {
	id, _ := arxiv.ParseID(text)
	return cmp.Or(id.String(), words.Shorten(words.Clean(text), 80))
}

// noteOn says what a reader should know about an id besides its record.
func (s *Service) noteOn(id arxiv.ID, known resolution) string {
	latest, exists := known.found[id.Latest()]
	_, found := known.found[id]
	switch {
	case known.absent[id.Latest()] && judge.MayNotBeIndexed(id, s.now()):
		return fmt.Sprintf("arXiv does not list %s, but an id this new may not be indexed yet.", id.Base)
	case known.absent[id.Latest()]:
		return fmt.Sprintf("arXiv has no paper %s.", id.Base)
	case known.absent[id] && exists:
		return fmt.Sprintf("%s exists but has no v%d; the latest is %s.", id.Base, id.Version, latest.ID)
	case !found || id.Version == 0 || latest.ID.Version <= id.Version:
		return ""
	case latest.Standing() == arxiv.Withdrawn:
		return fmt.Sprintf("%s appears withdrawn as of its latest version, %s.", id.Base, latest.ID)
	}
	return fmt.Sprintf("%s has a later version, %s.", id, latest.ID)
}

// listed names a few items and counts the rest.
func listed(items []string) string {
	const most = 10
	if len(items) > most {
		items = append(slices.Clone(items[:most]), fmt.Sprintf("and %d more", len(items)-most))
	}
	return strings.Join(items, ", ")
}
