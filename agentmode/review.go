package agentmode

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/check/review"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/report/view"
	"github.com/papersift/papersift/internal/text/words"
)

func reviewTool() tool {
	return withHandler(tool{
		Name:        "arxiv_review",
		Title:       "Get an independent review",
		Card:        card{"other", []string{"check_id"}},
		Writes:      true,
		Description: "Ask a model of another family whether an accepted report's evidence bears out its verdict; with reply, continue that review. It changes no verdict.",
		example:     `{"check_id": "1"}`,
		Input:       object(fields{"check_id": field("string", "From arxiv_report", "id", "check"), "reply": field("string", "")}, "check_id"),
	}, func(trail core.Trail, ctx context.Context, args check.ReviewArgs) (check.Check, error) {
		return trail.Service.Checks.Review(ctx, args)
	}, writeReview)
}

// writeReview gives the last round. What the user wrote on the check stays with them.
func writeReview(p *page, c check.Check) *view.Review {
	c.Note = ""
	round := c.Reviews[len(c.Reviews)-1]
	round.Reply = p.shorten(round.Reply, 500)
	round.Text = p.shorten(round.Text, maxQuotedChars/2)
	round.Reasoning = p.shorten(round.Reasoning, maxQuotedChars/2)
	quotes := round.Quotes
	round.Quotes = []review.Quote{}
	p.items(len(quotes), func(i int) {
		q := quotes[i]
		q.ID, q.Quote = p.shorten(q.ID, 60), p.shorten(q.Quote, 1000)
		round.Quotes = append(round.Quotes, q)
	})
	p.line("Review of check %s by %s.", c.ID, report.Round(round))
	p.dataFollows()
	for _, line := range report.RoundLines(round) {
		p.quote("", line)
	}
	if len(round.Quotes) < len(quotes) {
		p.warn("The rest of the review is in the user's Checks tab.")
	}
	p.warn("Your verdict stands as %s. Tell the user what the reviewer found.", c.Verdict)
	if !p.whole { // the rest is what the agent sent
		c.Claim, c.Summary, c.Read = words.Shorten(c.Claim, 200), "", nil
		c.Searches, c.Evidence, c.Reviews = c.Searches[:0], c.Evidence[:0], []review.Round{round}
	}
	return &view.Review{Check: c}
}

// hostRelay reaches the host's own models. It sends the bridge a notification
// with a ticket, and the bridge answers with a private call that has the ticket.
type hostRelay struct {
	notify func(method string, params any)

	last    atomic.Int64
	waiting sync.Map // a chan *bridgeParams for each open ticket
}

func (h *hostRelay) chat(ctx context.Context, route config.Route, messages []review.Message) (review.Answer, error) {
	answered := make(chan *bridgeParams, 1)
	ticket := h.last.Add(1)
	h.waiting.Store(ticket, answered)

	h.notify("papersift/chat", map[string]any{"ticket": ticket, "route": route, "messages": messages})
	select {
	case p := <-answered:
		if p.Error != "" {
			return review.Answer{}, errors.New(p.Error)
		}
		return review.Answer{Text: p.Text}, nil
	case <-ctx.Done():
		h.waiting.Delete(ticket)
		h.notify("papersift/abandon", map[string]any{"ticket": ticket})
		return review.Answer{}, ctx.Err()
	}
}

func (h *hostRelay) answer(p *bridgeParams) {
	if answered, ok := h.waiting.LoadAndDelete(p.Ticket); ok {
		answered.(chan *bridgeParams) <- p
	}
}
