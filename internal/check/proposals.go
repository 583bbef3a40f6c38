package check

import (
	"context"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
)

// ShortlistArgs reads the shortlist, or proposes papers for it.
type ShortlistArgs struct {
	Project string     `json:"project,omitempty"` // the current one if empty
	Tag     string     `json:"tag,omitempty"`
	Offset  int        `json:"offset,omitempty"`
	Propose []Proposal `json:"propose,omitempty"`
}

// Proposal is a paper that an agent thinks the user should keep.
type Proposal struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

// ShortlistResult is a page of the kept papers and open proposals, or the papers just proposed, with the marks that they now have.
type ShortlistResult struct {
	Project   paper.Project
	Others    []string // the names of the other projects
	Total     int
	Pending   int // of Total, the open proposals, which come last
	Offset    int
	Missing   []string
	Notes     []string
	Papers    []paper.Paper
	Proposing bool
	Outcome   fault.Status
}

const maxReasonChars = 1000

// Shortlist is an agent's whole access to marks: it can change no decision of the user's.
func (t Trail) Shortlist(ctx context.Context, args ShortlistArgs) (ShortlistResult, error) {
	act := t.listKept
	if len(args.Propose) > 0 {
		act = t.propose
	}
	ctx, project, err := t.checks.library.InProject(ctx, args.Project)
	if err != nil {
		return ShortlistResult{}, err
	}
	all, err := t.checks.library.Projects(ctx)
	if err != nil {
		return ShortlistResult{}, err
	}
	r, err := act(ctx, args)
	if err != nil {
		return r, err
	}
	r.Project = project
	for _, other := range all {
		if !other.Current {
			r.Others = append(r.Others, other.Name)
		}
	}
	var shown []store.Shown
	for _, p := range r.Papers {
		shown = append(shown, store.Shown{ID: p.ID.String()})
	}
	shown = append(shown, missingIDs(r.Missing)...)
	r.Notes = append(r.Notes, t.record(ctx, nil, shown)...)
	return r, nil
}

func (t Trail) listKept(ctx context.Context, args ShortlistArgs) (ShortlistResult, error) {
	papers, err := t.checks.library.Marked(ctx, []string{args.Tag}, paper.Kept)
	if err != nil {
		return ShortlistResult{}, err
	}
	pending, err := t.checks.library.Marked(ctx, []string{args.Tag}, paper.Proposed)
	if err != nil {
		return ShortlistResult{}, err
	}
	papers, err = t.checks.library.WithHighlights(ctx, papers) // not the proposals', or proposing a paper would reveal them
	papers = append(papers, pending...)
	for i := range papers {
		papers[i].Files = nil
	}
	start := min(max(args.Offset, 0), len(papers))
	end := min(start+library.MaxLimit, len(papers))
	return ShortlistResult{Total: len(papers), Pending: len(pending), Offset: start, Papers: papers[start:end]}, err
}

func (t Trail) propose(ctx context.Context, args ShortlistArgs) (ShortlistResult, error) {
	ids, reasons, err := readProposals(args)
	if err != nil {
		return ShortlistResult{}, err
	}
	got, err := t.get(ctx, library.GetArgs{IDs: ids})
	if err != nil {
		return ShortlistResult{}, err
	}
	for _, text := range ids {
		asked, _ := paper.ParseID(text)
		if id, _ := t.checks.library.IDOf(ctx, text); reasons[id.Base] == "" { // it may be stored under another id
			reasons[id.Base] = reasons[asked.Base]
		}
	}
	r := ShortlistResult{Proposing: true, Missing: got.Missing, Notes: got.Notes, Outcome: got.Outcome()}
	if cfg := t.checks.config; cfg.Stateless || cfg.Demo {
		r.Notes = append(r.Notes, "Nothing is saved in this mode, so the user will not see these proposals: name them in your answer.")
	}
	edits, err := t.checks.store.EditMarks(ctx, paper.Records(got.Papers), func(i int, m *paper.Marks) (string, error) {
		if m.Mark == paper.Unmarked || m.Mark == paper.Proposed {
			m.Mark = paper.Proposed
			m.Reason = reasons[got.Papers[i].ID.Base]
		}
		return "", nil
	})
	for _, e := range edits {
		e.After.Note, e.After.Tags, e.After.Files = "", nil, nil // or proposing a paper would reveal the note on one that was dismissed
		r.Papers = append(r.Papers, e.After)
	}
	r.Total = len(r.Papers)
	return r, err
}

// readProposals returns the ids as given, and the reasons by id without a version.
func readProposals(args ShortlistArgs) (ids []string, reasons map[string]string, err error) {
	if len(args.Propose) > library.MaxLimit {
		return nil, nil, fault.Inputf("propose has %d papers and the limit is %d: choose the best", len(args.Propose), library.MaxLimit)
	}
	if args.Tag != "" {
		return nil, nil, fault.Inputf("tag filters the kept papers and cannot go with propose: only the user tags a paper")
	}
	reasons = map[string]string{}
	for i, p := range args.Propose {
		reason := words.Clean(p.Reason)
		if reason == "" || utf8.RuneCountInString(reason) > maxReasonChars {
			return nil, nil, fault.Inputf("propose[%d].reason must say why, in at most %d characters", i, maxReasonChars)
		}
		id, _ := paper.ParseID(p.ID)
		ids = append(ids, p.ID)
		reasons[id.Base] = reason
	}
	return ids, reasons, nil
}
