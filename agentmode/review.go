package agentmode

import (
	"context"
	"errors"
	"sync"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/review"
)

func reviewTool() tool {
	return running(tool{
		name: "arxiv_review", title: "Get an independent review", card: card{"other", []string{"check_id"}}, writes: true,
		description: "Ask a model of another family whether an accepted report's evidence bears out its verdict; with reply, continue that review. It changes no verdict.",
		example:     `{"check_id": "1"}`,
		input:       object(fields{"check_id": field("string", "From arxiv_report", "id", "check"), "reply": field("string", "")}, "check_id"),
	}, func(trail core.Trail, ctx context.Context, args core.ReviewArgs) (core.Check, error) {
		return trail.Service().Review(ctx, args)
	}, func(c core.Check) (string, core.Outcome) {
		var p page
		round := c.Reviews[len(c.Reviews)-1]
		p.line("Review of check %s by %s.", c.ID, report.Round(round))
		p.line(dataNotice)
		for _, line := range report.RoundLines(round) {
			p.quote("", line)
		}
		p.line("Your verdict stands as %s. Tell the user what the reviewer found.", c.Verdict)
		return p.text(), core.Done
	})
}

// hostRelay reaches the host's own models. It sends the bridge a notification
// with a ticket, and the bridge answers with a private call that has the ticket.
type hostRelay struct {
	notify func(method string, params any)

	mu      sync.Mutex
	last    int
	waiting map[int]chan *bridgeParams
}

func (h *hostRelay) chat(ctx context.Context, route review.Route, messages []review.Message) (review.Answer, error) {
	answered := make(chan *bridgeParams, 1)
	h.mu.Lock()
	h.last++
	ticket := h.last
	h.waiting[ticket] = answered
	h.mu.Unlock()

	h.notify("papersift/chat", map[string]any{"ticket": ticket, "route": route, "messages": messages})
	select {
	case p := <-answered:
		if p.Error != "" {
			return review.Answer{}, errors.New(p.Error)
		}
		return review.Answer{Text: p.Text}, nil
	case <-ctx.Done():
		h.answer(&bridgeParams{Ticket: ticket})
		h.notify("papersift/abandon", map[string]any{"ticket": ticket})
		return review.Answer{}, ctx.Err()
	}
}

func (h *hostRelay) answer(p *bridgeParams) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if answered, ok := h.waiting[p.Ticket]; ok {
		delete(h.waiting, p.Ticket)
		answered <- p
	}
}
