package agentmode

import (
	"context"
	"errors"
	"sync"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/check/review"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/exit"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/stored"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/view"
)

func reviewTool() tool {
	return running(tool{
		name:        "arxiv_review",
		title:       "Get an independent review",
		card:        card{"other", []string{"check_id"}},
		writes:      true,
		description: "Ask a model of another family whether an accepted report's evidence bears out its verdict; with reply, continue that review. It changes no verdict.",
		example:     `{"check_id": "1"}`,
		input:       object(fields{"check_id": field("string", "From arxiv_report", "id", "check"), "reply": field("string", "")}, "check_id"),
	}, func(trail core.Trail, ctx context.Context, args check.ReviewArgs) (stored.Check, error) {
		return trail.Service.Checks.Review(ctx, args)
	}, reviewText, view.OfReview)
}

func reviewText(p *page, r stored.Check) exit.Status {
	round := r.Reviews[len(r.Reviews)-1]
	p.line("Review of check %s by %s.", r.ID, report.Round(round))
	p.dataFollows()
	lines := report.RoundLines(round)
	shown := p.items(len(lines), func(i int) { p.quote("", words.Shorten(lines[i], maxQuotedChars)) })
	if shown < len(lines) {
		p.line("The rest of the review is in the user's Checks tab.")
	}
	p.warn("Your verdict stands as %s. Tell the user what the reviewer found.", r.Verdict)
	return exit.Done
}

// hostRelay reaches the host's own models. It sends the bridge a notification
// with a ticket, and the bridge answers with a private call that has the ticket.
type hostRelay struct {
	notify func(method string, params any)

	mu      sync.Mutex
	last    int
	waiting map[int]chan *bridgeParams
}

func (h *hostRelay) chat(ctx context.Context, route config.Route, messages []review.Message) (review.Answer, error) {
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
