package agentmode

import (
	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/report/view"
	"github.com/papersift/papersift/internal/text/quote"
	"github.com/papersift/papersift/skill"
)

// ruling says whether a report was accepted.
type ruling struct {
	Accepted bool            `json:"accepted"`
	Disputed bool            `json:"disputed"`
	CheckID  string          `json:"check_id"`
	Problems []skill.Problem `json:"problems"`
	Caveats  []string        `json:"caveats"`
	Evidence []quotation     `json:"evidence"`
	view.Noted
}

// quotation is an accepted piece of evidence, in its whole sentence.
type quotation struct {
	ID        string `json:"id"`
	Stance    string `json:"stance"`
	Sentence  string `json:"sentence"`
	Objection string `json:"objection,omitempty"`
	Header    string `json:"header,omitempty"` // of a row's table
}

func writeReport(p *page, r check.ReportResult) *ruling {
	v := &ruling{Accepted: r.Accepted, Disputed: r.Disputed, CheckID: r.CheckID, Problems: []skill.Problem{}, Caveats: paper.List(r.Caveats), Evidence: []quotation{}}
	defer p.notes(&r.Notes)
	if !r.Accepted {
		p.outcome = fault.Wrong
		p.warn("Not accepted. Mend each of these, then call arxiv_report again:")
		p.items(len(r.Problems), func(i int) {
			problem := r.Problems[i]
			problem.Message = p.shorten(problem.Message, maxQuotedChars)
			p.line("- %s: %s", problem.Rule, problem.Message)
			v.Problems = append(v.Problems, problem)
		})
		if more := len(r.Problems) - len(v.Problems); more > 0 {
			p.warn("%d more will be listed once these are mended.", more)
		}
		return v
	}
	if r.Disputed {
		p.warn("Accepted as check %s, and marked as disputed for the user to settle. Your answer must carry these caveats:", r.CheckID)
	} else {
		p.warn("Accepted as check %s. Your answer must carry these caveats:", r.CheckID)
	}
	for _, caveat := range r.Caveats {
		p.line("- %s", caveat)
	}
	if len(r.Evidence) > 0 {
		p.warn("\nThe user will see each quotation in its whole sentence. Say no more than these do.")
		p.dataFollows()
	}
	listed(p, r.Evidence, "%d more are not listed.", func(e check.Evidence) {
		q := quotation{e.ID, e.Stance, p.shorten(e.Sentence, maxQuotedChars), e.Objection, p.shorten(quote.HeaderOver(e.Passage, e.Sentence), maxQuotedChars)}
		label := q.ID + " " + q.Stance
		if q.Objection != "" {
			label += " (disputed)"
		}
		p.quote(label+": ", q.Sentence)
		if q.Header != "" {
			p.quote("Its table's header: ", q.Header)
		}
		v.Evidence = append(v.Evidence, q)
	})
	return v
}
