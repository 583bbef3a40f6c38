package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/check/review"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/skill"
)

// ReviewArgs asks for an independent review of a check, or replies to the last one.
type ReviewArgs struct {
	CheckID        string `json:"check_id"`
	Reply          string `json:"reply,omitempty"`
	ExecutorFamily string `json:"-"` // a person's word on the family of the model that made the check
}

// noReview means that no independent reviewer answered.
func noReview(format string, args ...any) error {
	return fault.Mark(fault.Reviewer, fmt.Errorf(format, args...))
}

const reviewTimeout = 20 * time.Minute

var errCutOff = errors.New("its answer was cut off; raise the server's limit on tokens")

type hostChatKey struct{}

// WithHostChat returns a context in which routes that name a provider go through chat.
func WithHostChat(ctx context.Context, chat review.Chat) context.Context {
	return context.WithValue(ctx, hostChatKey{}, chat)
}

// Review sends a check to the first route that answers and is of another family
// than the check's maker, and stores the round. It changes no verdict.
func (cs *Checks) Review(ctx context.Context, args ReviewArgs) (Check, error) {
	c, err := cs.Get(ctx, args.CheckID)
	reply := paper.CleanNote(args.Reply)
	thread := lastThread(c.Reviews)
	switch {
	case err != nil:
		return c, err
	case c.Kind == Audited || c.Verdict == "":
		return c, fault.Inputf("check %s has no verdict on a claim to review: choose a finished claim check", c.ID)
	case reply != "" && thread == nil:
		return c, fault.Inputf("check %s has no review to reply to: ask for one first, without a reply", c.ID)
	case len([]rune(reply)) > paper.MaxNoteChars:
		return c, fault.Inputf("the reply is over the limit of %d characters: shorten it", paper.MaxNoteChars)
	case thread != nil:
		args.ExecutorFamily = cmp.Or(args.ExecutorFamily, thread[0].ExecutorFamily)
	}
	if reply == "" {
		thread = nil
	}
	round := review.Round{
		Created:  paper.Timestamp(cs.now()),
		Executor: cmp.Or(c.Model, "an unnamed model"),
		Reply:    reply,
		Quotes:   []review.Quote{},
	}
	executor := review.FamiliesOf(c.Model, args.ExecutorFamily)
	if c.Kind == ByHuman {
		round.Executor, executor = "human", nil
	} else if executor == nil {
		return c, noReview("the family of %s is unknown, so no review is sure to be independent; name it with papersift checks review %s --executor-family F", round.Executor, c.ID)
	}
	round.ExecutorFamily = strings.Join(executor, "+")

	failure := cs.askReviewers(ctx, subjectOf(c), thread, executor, &round)
	if failure != nil && reply == "" {
		return c, failure
	}
	if failure != nil {
		round.Error = failure.Error() // the reply was typed, so it is kept
	}
	c, err = cs.save(context.WithoutCancel(ctx), c, func(c *Check, _ skill.Trail) error {
		c.Reviews = append(c.Reviews, round)
		return nil
	})
	return c, cmp.Or(err, failure)
}

// lastThread is the rounds since the last one that was not a reply.
func lastThread(rounds []review.Round) []review.Round {
	for i, round := range slices.Backward(rounds) {
		if round.Reply == "" {
			return rounds[i:]
		}
	}
	return nil
}

func subjectOf(c Check) review.Subject {
	subject := review.Subject{
		Claim:    c.Claim,
		About:    c.About,
		Verdict:  c.Verdict,
		Searches: []string{},
		Evidence: []review.Quotation{},
		Read:     c.Read,
	}
	for _, search := range c.Searches {
		subject.Searches = append(subject.Searches, fmt.Sprintf("%s (%s)", search.Sent, words.Count(search.Hits, "hit")))
	}
	for _, e := range c.Evidence {
		subject.Evidence = append(subject.Evidence, review.Quotation{
			ID:       e.ID,
			Stance:   e.Stance,
			Quote:    e.Quote,
			Title:    e.Title,
			Abstract: e.Abstract,
			Section:  e.Section,
			Passage:  e.Passage,
		})
	}
	return subject
}

func (cs *Checks) askReviewers(ctx context.Context, subject review.Subject, thread []review.Round, executor []string, round *review.Round) error {
	var reasons []string
	isExecutors := func(family string) bool { return slices.Contains(executor, family) }
	for _, route := range cs.config.Reviewers {
		if thread != nil && (route.Name() != thread[0].Route || route.Model != thread[0].Reviewer) {
			continue
		}
		families := review.FamiliesOf(route.Model, route.Family)
		round.Route = route.Name()
		round.Reviewer = route.Model
		round.ReviewerFamily = strings.Join(families, "+")
		round.Effort = route.Effort
		var answer review.Answer
		var err error
		switch {
		case executor != nil && families == nil:
			err = errors.New("its family is unknown; set family on its route")
		case slices.ContainsFunc(families, isExecutors):
			err = errors.New("it is of the same family as the check's maker")
		default:
			progress.Reached(ctx, "asking "+route.Model, 0, 0)
			answer, err = cs.askRoute(ctx, route, review.Messages(subject, thread, round.Reply), "")
		}
		if err == nil && slices.ContainsFunc(review.Families(answer.Model), isExecutors) {
			err = fmt.Errorf("the answer came from %s, which is of the same family as the check's maker", answer.Model)
		}
		if err == nil {
			review.Read(round, answer.Text, subject)
			return nil
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		reasons = append(reasons, fmt.Sprintf("%s: %s", route.Model, words.Shorten(words.Clean(err.Error()), 300)))
	}
	switch {
	case reasons != nil:
		return noReview("no independent reviewer answered (%s); nothing was lost", strings.Join(reasons, "; "))
	case thread != nil:
		return noReview("this review is with %s at %s, which is not configured here; restore that route, or start a new review", thread[0].Reviewer, thread[0].Route)
	}
	return noReview("no reviewer is configured: add a [[reviewer]] with base_url and model to config.toml, or reviewer.routes to the plugin's config")
}

func (cs *Checks) askRoute(ctx context.Context, route config.Route, messages []review.Message, schema string) (answer review.Answer, err error) {
	timeout := cmp.Or(time.Duration(route.TimeoutMS)*time.Millisecond, reviewTimeout)
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	if route.Provider == "" {
		answer, err = review.OverHTTP(ctx, cs.client, route, messages, schema)
	} else if chat, ok := ctx.Value(hostChatKey{}).(review.Chat); ok {
		answer, err = chat(ctx, route, messages)
	} else {
		err = errors.New("its provider can be reached only inside the host")
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return review.Answer{}, fmt.Errorf("it did not answer within %s; raise its timeout", timeout)
	case err == nil && answer.CutOff && review.WithoutThinking(answer.Text) == "":
		return review.Answer{}, errCutOff
	case err == nil && review.WithoutThinking(answer.Text) == "":
		return review.Answer{}, errors.New("its answer was empty")
	}
	return answer, err
}
