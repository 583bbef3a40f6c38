package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/exit"
	"github.com/papersift/papersift/internal/finding"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/words"
)

// SearchBodies looks in each paper's body for the quotations that its abstract lacks.
func (v *Result) SearchBodies(ctx context.Context, reader *fulltext.Reader) error {
	var quoted []*finding.Finding
	var citations []*Citation
	for i := range v.Citations {
		c := &v.Citations[i]
		for j, f := range c.Findings {
			if f.Code == "quote" && c.Record != nil {
				quoted, citations = append(quoted, &c.Findings[j]), append(citations, c)
			}
		}
	}
	failures := map[arxiv.ID]error{}
	for i, c := range citations {
		progress.Reached(ctx, "reading papers", i, len(citations))
		text, err := v.bodyOf(ctx, reader, c, failures)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if _, status := exit.Classify(err); err != nil && status == exit.BadInput {
			return err
		}
		wasDoubted := c.Severity() == Doubted
		judgeInBody(quoted[i], text, err)
		if wasDoubted && c.Severity() != Doubted {
			v.Summary.Warnings--
		}
	}
	return nil
}

// bodyOf asks once for each paper, and for none after an outage, which failures has under the zero id.
func (v *Result) bodyOf(ctx context.Context, reader *fulltext.Reader, c *Citation, failures map[arxiv.ID]error) (*fulltext.Text, error) {
	id := c.Reference.ID
	if err := cmp.Or(failures[id], failures[arxiv.ID{}]); err != nil {
		return nil, err
	}
	p, err := reader.Record(ctx, id.String())
	var text *fulltext.Text
	if err == nil {
		text, err = reader.Read(ctx, p)
	}
	failures[id] = err
	if arxiv.Unavailable(err) {
		v.BodiesUnread = true
		if !errors.Is(err, library.ErrOffline) { // offline, the next may be in the store
			failures[arxiv.ID{}] = err
		}
	}
	return text, err
}

func judgeInBody(f *finding.Finding, text *fulltext.Text, failure error) {
	if failure != nil {
		f.Message = fmt.Sprintf("The quotation is not in the abstract, and the body could not be read: %v.", failure)
		return
	}
	passage, found := text.Quoting(f.Cited)
	switch {
	case found:
		f.Level = finding.Note
		f.Message = "The quotation is in the body, in the section “" + passage.Section + "”."
		f.Actual = words.Shorten(passage.Text, 600)
	case text.Source == fulltext.PDF:
		f.Message = "The quotation is not in the abstract or the PDF's text; that text is imperfect, so this proves little."
	default:
		f.Message = "The quotation is in neither the abstract nor the body."
	}
}
