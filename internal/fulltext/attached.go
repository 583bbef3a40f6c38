package fulltext

import (
	"context"
	"fmt"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/fault"
)

const maxAttachedBytes = 256 << 20

// attached returns the user's PDF of a paper that is not arXiv's. An error names no path, since an agent may see it.
func (r *Reader) attached(ctx context.Context, id arxiv.ID) ([]byte, error) {
	papers, err := r.store.WithMarks(ctx, []arxiv.Paper{{ID: id}})
	if err != nil {
		return nil, err
	}
	why := "no PDF is attached to it"
	if path := papers[0].PDF(); path != "" {
		if data, err := disk.ReadBytes(path, maxAttachedBytes); err == nil {
			return data, nil
		}
		why = "its attached PDF cannot be read"
	} else if len(papers[0].Files) > 0 {
		why = "none of its attached files is a PDF on this machine"
	}
	err = fmt.Errorf("%s has no arXiv id, and %s; attach one with papersift shortlist add FILE.pdf", id, why)
	if url := papers[0].URL(); url != "" {
		err = fmt.Errorf("%w, or see %s", err, url)
	}
	return nil, fault.Mark(fault.NoFullText, err)
}

// readAttached reads the PDF once, and again with config.Refresh.
func (r *Reader) readAttached(ctx context.Context, p arxiv.Paper) (*Text, error) {
	if stored, err := r.Stored(ctx, p); err != nil || stored != nil && !r.config.Refresh {
		return stored, err
	}
	text, err := r.fromPDF(ctx, p)
	if err != nil {
		return nil, err
	}
	text.Notes = append(text.Notes, "This is the text of the attached PDF: its maths and tables are flattened, and its sections are guessed.")
	return r.save(ctx, text), nil
}
