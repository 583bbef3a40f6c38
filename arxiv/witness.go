package arxiv

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
)

// A failing arXiv can send the same empty feed that means "no such paper". So an
// empty answer is asked for again together with a witness, a paper known to be
// there, and absence is believed only from an answer that has the witness.

// firstWitness serves until the server has sent a paper.
const firstWitness = "1706.03762"

var errEmptyFeed = Errorf(CodeParse, "arXiv sent an empty answer even for papers that it has; try again later")

func (c *Client) noteWitness(page Page) {
	if len(page.Papers) > 0 {
		c.witness.Store(new(page.Papers[0].ID.Latest()))
	}
}

// Ping asks for any one paper, and fails unless it gets one.
func (c *Client) Ping(ctx context.Context) error {
	page, err := c.fetch(ctx, Request{Expr: submittedBetween(earliestSubmission, latestSubmission), Limit: 1})
	if err == nil && len(page.Papers) == 0 {
		return errEmptyFeed
	}
	return err
}

// askWithWitness has ask repeat a request with a witness. A mirror may lack the
// one that is tried first, so then the server is asked to name another.
func (c *Client) askWithWitness(ctx context.Context, ask func(witness ID) (answered bool, err error)) error {
	if answered, err := ask(*cmp.Or(c.witness.Load(), &ID{Base: firstWitness})); answered || err != nil {
		return err
	}
	if err := c.Ping(ctx); err != nil {
		return err
	}
	if answered, err := ask(*c.witness.Load()); answered || err != nil {
		return err
	}
	return errEmptyFeed
}

// confirmNoHits follows an empty answer to r. It returns the true page, or an error.
func (c *Client) confirmNoHits(ctx context.Context, r Request) (Page, error) {
	var joint Page
	onlyWitness := false
	err := c.askWithWitness(ctx, func(witness ID) (answered bool, err error) {
		joint, err = c.fetch(ctx, Request{Expr: Any(r.Expr, Expr{Field: "id", Value: witness.Base}), Limit: 2})
		answered = len(joint.Papers) > 0
		onlyWitness = answered && joint.Total == 1 && joint.Papers[0].ID.Base == witness.Base
		return answered, err
	})
	if err != nil || onlyWitness && !r.Expr.mayMatch(joint.Papers[0]) {
		return Page{}, err
	}
	page, err := c.fetch(ctx, r)
	if err == nil && page.Total == 0 && !onlyWitness {
		return Page{}, errEmptyFeed
	}
	return page, err
}

// mayMatch is false where p plainly is no hit, and so is in an answer only as its witness.
func (e Expr) mayMatch(p Paper) bool {
	matches := func(arg Expr) bool { return arg.mayMatch(p) }
	switch {
	case e.Op == Or:
		return slices.ContainsFunc(e.Args, matches)
	case e.Op == And:
		return !slices.ContainsFunc(e.Args, func(arg Expr) bool { return !matches(arg) })
	case e.Op != "", e.Field == dateField, e.Field == "id", strings.ContainsAny(e.Value, "*?"):
		return true
	}
	has := words.Stems(strings.Join(slices.Concat([]string{p.Title, p.Abstract, p.Comment, p.JournalRef}, p.Authors, p.Categories, p.DOIs), " "))
	for stem := range words.Stems(e.Value) {
		if !has[stem] {
			return false
		}
	}
	return true
}
