package inbox

import (
	"cmp"
	"context"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/inbox/suggest"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/store"
)

// Contents is what waits in the inbox, before it is ranked. It never changes, and can be listed again after each mark.
type Contents struct {
	Follows []Follow
	Sources suggest.Sources
	HasKept bool

	arrivals   []Item // news, and then the newest first
	candidates *suggest.Candidates
	suggesting bool
}

// Listing is what is not yet decided. News of kept papers comes first.
type Listing struct {
	*Contents
	Ranked   bool // by likeness to the user's marks; else the newest first
	RankedBy rank.By
	Items    []Item
	Notes    []string
	// Likely is how many of the first items are worth a look, or -1 if that cannot be told.
	Likely int
	Yield  suggest.Yield
	// Pool is the best items by their words. It is nil unless meaning can reorder them.
	Pool *library.Pool
}

// Item is a paper, why it is there, and why it stands where it does.
type Item struct {
	store.Arrival
	rank.Score
	News      bool // it is about a paper that the user kept
	Suggested bool // no follow brought it
}

// List is what the follows brought. It does not ask arXiv, and waits a while for the encoder.
func (in *Inbox) List(ctx context.Context, newestFirst bool) (Listing, error) {
	contents, err := in.Contents(ctx, nil)
	if err != nil {
		return Listing{}, err
	}
	listing, err := in.byWords(ctx, contents, newestFirst)
	if listing.Pool != nil {
		listing.reorder(listing.Pool.Wait(ctx))
	}
	return listing, err
}

// Contents makes no request. With a round, which may be empty, it includes the project's suggestions.
func (in *Inbox) Contents(ctx context.Context, round *suggest.Round) (c *Contents, err error) {
	c = &Contents{}
	if c.Follows, err = in.Follows(ctx); err != nil {
		return nil, err
	}
	if c.Sources, err = in.suggester.Sources(ctx); err != nil {
		return nil, err
	}
	project, err := in.store.Project(ctx)
	if err != nil {
		return nil, err
	}
	c.HasKept = project.Kept > 0
	arrivals, err := in.store.Inbox(ctx)
	if err != nil {
		return nil, err
	}
	for _, a := range arrivals {
		c.arrivals = append(c.arrivals, Item{Arrival: a, News: a.Mark == paper.Kept})
	}
	slices.SortFunc(c.arrivals, newestItemFirst)
	var arrived []arxiv.Paper
	for _, item := range c.arrivals {
		if !item.News {
			arrived = append(arrived, item.Paper.Paper)
		}
	}
	if round == nil || c.Sources == suggest.Off {
		c.candidates = in.suggester.Among(arrived)
		return c, nil
	}
	interest, err := in.suggester.Interest(ctx)
	if err != nil {
		return nil, err
	}
	c.suggesting = !interest.IsBlank()
	c.candidates, err = in.suggester.Gather(ctx, interest, *round, arrived)
	return c, err
}

// ListAtOnce orders the contents by the marks as they now are. It leaves it to a screen to settle the pool.
func (in *Inbox) ListAtOnce(ctx context.Context, c *Contents, newestFirst bool) (Listing, error) {
	listing, err := in.byWords(ctx, c, newestFirst)
	if listing.Pool != nil {
		listing.reorder(listing.Pool.Settle(ctx, 0))
	}
	return listing, err
}

func (in *Inbox) byWords(ctx context.Context, c *Contents, newestFirst bool) (Listing, error) {
	l := Listing{Contents: c, RankedBy: rank.ByWords, Likely: -1, Items: append([]Item{}, c.arrivals...)}
	if !c.suggesting && (newestFirst || len(l.Items) == 0) {
		return l, nil
	}
	interest, err := in.suggester.Interest(ctx)
	if err != nil || !c.suggesting && len(interest.Kept) < suggest.LeastKept {
		return l, err
	}
	if !c.suggesting {
		interest.Question = ""
	}
	ranking := c.candidates.Rank(interest)
	if err := in.putInOrder(ctx, &l, ranking.Papers); err != nil {
		return l, err
	}
	if newestFirst {
		slices.SortFunc(l.Items, newestItemFirst)
	} else {
		l.Ranked, l.Pool = true, ranking.Pool
	}
	if c.suggesting {
		if l.Ranked && ranking.Likely >= 0 {
			l.Likely = l.countNews() + ranking.Likely
		}
		l.Yield, err = in.suggester.Yield(ctx)
	}
	return l, err
}

// putInOrder replaces all but the news with the ranked arrivals and the best suggestions.
func (in *Inbox) putInOrder(ctx context.Context, l *Listing, ranked []suggest.Ranked) error {
	arrivals := map[string]store.Arrival{}
	for _, item := range l.Items {
		arrivals[item.ID.Base] = item.Arrival
	}
	l.Items = l.Items[:l.countNews()]
	var suggested []arxiv.Paper
	for _, r := range ranked {
		if r.Given {
			l.Items = append(l.Items, Item{Arrival: arrivals[r.ID.Base], Score: r.Score})
		} else if len(suggested) < suggest.Listed {
			suggested = append(suggested, r.Paper)
			l.Items = append(l.Items, Item{Arrival: store.Arrival{Why: r.Why}, Score: r.Score, Suggested: true})
		}
	}
	marked, err := in.store.WithMarks(ctx, suggested)
	if err != nil {
		return err
	}
	for i := range l.Items {
		if l.Items[i].Suggested {
			l.Items[i].Paper, marked = marked[0], marked[1:]
		}
	}
	return nil
}

// reorder puts the pool's items in a settled order. Each place keeps its score, so that scores still fall down the list.
func (l *Listing) reorder(s library.Settled) {
	l.RankedBy, l.Notes = s.By(), s.Notes
	pooled := l.Items[l.countNews():]
	byWords := slices.Clone(pooled[:len(s.Order)])
	for place, i := range s.Order {
		pooled[place] = byWords[i]
		pooled[place].Value = byWords[place].Value
	}
}

func (l *Listing) countNews() (count int) {
	for count < len(l.Items) && l.Items[count].News {
		count++
	}
	return count
}

func newestItemFirst(a, b Item) int {
	switch {
	case a.News && !b.News:
		return -1
	case b.News && !a.News:
		return 1
	}
	return cmp.Or(b.ID.Month().Compare(a.ID.Month()), cmp.Compare(b.ID.Base, a.ID.Base))
}
