package core

import (
	"context"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/words"
)

// ShortlistArgs reads the shortlist, or proposes papers for it.
type ShortlistArgs struct {
	Tag     string     `json:"tag,omitempty"`
	Offset  int        `json:"offset,omitempty"`
	Propose []Proposal `json:"propose,omitempty"`
}

// Proposal is a paper that an agent thinks the user should keep.
type Proposal struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

// ShortlistResult is a page of the kept papers, or the proposed ones with the marks that they now have.
type ShortlistResult struct {
	Total   int          `json:"total"`
	Offset  int          `json:"offset"`
	Missing []string     `json:"missing"`
	Notes   []string     `json:"notes"`
	Papers  []paper.View `json:"papers"`

	Proposing bool    `json:"-"`
	Outcome   Outcome `json:"-"`
}

const maxReasonChars = 1000

// Shortlist is an agent's whole access to marks: it can change no decision of the user's.
func (t Trail) Shortlist(ctx context.Context, args ShortlistArgs) (ShortlistResult, error) {
	r := ShortlistResult{Missing: []string{}, Notes: []string{}, Proposing: len(args.Propose) > 0}
	var papers []paper.Paper
	var err error
	if r.Proposing {
		papers, err = t.propose(ctx, args, &r)
		r.Total = len(papers)
	} else {
		papers, err = t.service.Marked(ctx, []string{args.Tag}, paper.Kept)
		r.Total, r.Offset = len(papers), min(max(args.Offset, 0), len(papers))
		papers = papers[r.Offset:min(r.Offset+MaxLimit, len(papers))]
	}
	var sightings []store.Sighting
	for _, p := range papers {
		sightings = append(sightings, store.Sighting{ID: p.ID.String()})
	}
	r.Papers, r.Notes = paper.Views(papers), append(r.Notes, t.record(ctx, nil, append(sightings, missingIDs(r.Missing)...))...)
	return r, err
}

func (t Trail) propose(ctx context.Context, args ShortlistArgs, r *ShortlistResult) ([]paper.Paper, error) {
	if len(args.Propose) > MaxLimit {
		return nil, fault.Inputf("propose has %d papers and the limit is %d: choose the best", len(args.Propose), MaxLimit)
	}
	if args.Tag != "" {
		return nil, fault.Inputf("tag filters the kept papers and cannot go with propose: only the user tags a paper")
	}
	var ids []string
	reasons := map[string]string{}
	for i, p := range args.Propose {
		reason := words.Clean(p.Reason)
		if reason == "" || len([]rune(reason)) > maxReasonChars {
			return nil, fault.Inputf("propose[%d].reason must say why, in at most %d characters", i, maxReasonChars)
		}
		id, _ := arxiv.ParseID(p.ID)
		ids, reasons[id.Base] = append(ids, p.ID), reason
	}
	got, err := t.get(ctx, GetArgs{IDs: ids})
	if err != nil {
		return nil, err
	}
	r.Missing, r.Notes, r.Outcome = got.Missing, got.Notes, got.Outcome()
	if cfg := t.service.config; cfg.Stateless || cfg.Demo {
		r.Notes = append(r.Notes, "Nothing is saved in this mode, so the user will not see these proposals: name them in your answer.")
	}
	edits, err := t.service.store.EditMarks(ctx, recordsOf(got.Records), func(i int, m *paper.Marks) {
		if m.Mark == paper.Unmarked || m.Mark == paper.Proposed {
			m.Mark, m.Reason = paper.Proposed, reasons[got.Records[i].ID.Base]
		}
	})
	var papers []paper.Paper
	for _, e := range edits {
		papers = append(papers, e.After)
	}
	return papers, err
}
