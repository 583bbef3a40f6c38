package verify

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/text/quote"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/claim"
	"github.com/papersift/papersift/internal/verify/judge"
)

// needingBodies returns the indexes of the groups whose paper is to be fetched under FullText: those whose abstract
// lacks a quotation, a figure or a name.
func (r *run) needingBodies(groups [][]*Citation) map[int]bool {
	if !r.FullText {
		return nil
	}
	needing := map[int]bool{}
	for i, citations := range groups {
		abstract := claim.Read(&citations[0].Record.Paper, nil)
		if slices.ContainsFunc(citations, func(c *Citation) bool { return c.goesBeyond(abstract) }) {
			needing[i] = true
		}
	}
	return needing
}

// bodyFor returns the body of the version that the citations share, or nil if it is neither
// stored nor to be fetched. Their quotations are looked for in it.
func (r *run) bodyFor(ctx context.Context, v *Result, citations []*Citation, fetch bool) (*fulltext.Text, error) {
	first := citations[0]
	if !fetch {
		record := first.Record.Paper
		record.ID = first.version()
		text, err := r.bodies.Stored(context.WithoutCancel(ctx), record)
		if text != nil {
			judgeQuotations(citations, text, nil)
		} else if slices.ContainsFunc(citations, (*Citation).hasOpenQuotation) {
			r.unread[unasked] = append(r.unread[unasked], record.ID.Base)
		}
		return text, err
	}
	text, err := r.fetchBody(ctx, v, first.version())
	if _, status := fault.Classify(err); err != nil && status == fault.BadInput {
		return nil, err
	}
	if quoted := judgeQuotations(citations, text, err); err != nil && !quoted {
		r.unread[err.Error()] = append(r.unread[err.Error()], first.Record.ID.Base)
	}
	return text, nil
}

const unasked = "a quotation that it lacks is unchecked, and --full-text looks for it in the body"

func (c *Citation) hasOpenQuotation() bool {
	return slices.ContainsFunc(c.Findings, func(f judge.Finding) bool { return f.Code == "quote" && f.Level == judge.Note })
}

// unreadNotes returns one note for each reason why bodies were not read.
func (r *run) unreadNotes() (notes []string) {
	for _, cause := range slices.Sorted(maps.Keys(r.unread)) {
		notes = append(notes, fmt.Sprintf("Only the abstract of %s was read: %s.", words.Some(r.unread[cause]), cause))
	}
	return notes
}

func (c *Citation) goesBeyond(abstract *claim.Paper) bool {
	return c.has("quote") || c.isOfItsRecord() && slices.ContainsFunc(c.Claims, func(one Claim) bool {
		return len(abstract.Unconfirmed(one.source)) > 0 || abstract.Lacks(one.source) && words.IsCoined(one.source.Name)
	})
}

// fetchBody fetches a paper's text. After an outage it returns that error without a request.
func (r *run) fetchBody(ctx context.Context, v *Result, id arxiv.ID) (*fulltext.Text, error) {
	if r.bodyOutage != nil {
		return nil, r.bodyOutage
	}
	p, err := r.bodies.Record(ctx, id.String())
	var text *fulltext.Text
	if err == nil {
		text, err = r.bodies.Read(ctx, p)
	}
	if err != nil && ctx.Err() != nil {
		v.BodiesUnread, r.bodyOutage = true, errors.New(stopCause(ctx))
		return nil, r.bodyOutage
	}
	if arxiv.Unavailable(err) {
		v.BodiesUnread = true
		if !errors.Is(err, library.ErrOffline) { // offline, the next may be in the store
			r.bodyOutage = err
		}
	}
	return text, err
}

// judgeQuotations looks in the body for the quotations that the abstract lacks, and reports whether there were any.
func judgeQuotations(citations []*Citation, text *fulltext.Text, failure error) (quoted bool) {
	for _, c := range citations {
		for i := range c.Findings {
			if c.Findings[i].Code == "quote" {
				quoted = true
				judgeInBody(&c.Findings[i], text, failure)
			}
		}
	}
	return quoted
}

// rowOrPassage gives of a table only its header and the row that is quoted.
func rowOrPassage(p fulltext.Passage, quotation string) string {
	for row := range strings.SplitSeq(p.Text, "\n") {
		if header := quote.HeaderOver(p.Text, row); header != "" && quote.Abridged(row, quotation) {
			return header + "\n" + row
		}
	}
	return p.Text
}

func judgeInBody(f *judge.Finding, text *fulltext.Text, failure error) {
	f.Level = judge.Warning
	if failure != nil {
		f.Message = fmt.Sprintf("The quotation is not in the abstract, and the body could not be read: %v.", failure)
		return
	}
	passage, found := text.Quoting(f.Cited)
	switch {
	case found:
		f.Level = judge.Note
		f.Message = "The quotation is in the body, in the section “" + passage.Section + "”."
		f.Actual = words.Shorten(rowOrPassage(passage, f.Cited), 600)
	case text.Source == fulltext.PDF:
		f.Message = "The quotation is not in the abstract or the PDF's text; that text is imperfect, so this proves little."
	default:
		f.Message = "The quotation is in neither the abstract nor the body."
	}
}
