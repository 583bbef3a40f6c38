package library

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/library/match"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
)

// wordsWeight is what the words' order counts beside the encoder's. It was chosen on the tuning halves in docs/benchmarks.md.
const wordsWeight = 0.3

// Pool is papers that words have put in order, and that meaning may reorder. It is safe for concurrent use.
type Pool struct {
	papers []arxiv.Paper
	fusion rank.Fusion
}

// Settled is a pool's order, as far as the encoder has come.
type Settled struct {
	rank.Fused
	Papers []arxiv.Paper
	Notes  []string
}

// Liking is what a pool is to be ordered by.
type Liking struct {
	Question     string
	For, Against []arxiv.Paper
	Bonus        []float64 // as in rank.Fusion
}

// PoolLike returns a pool to be ordered by likeness, or nil if there is no encoder.
func (l *Library) PoolLike(papers []arxiv.Paper, by Liking) *Pool {
	return l.newPool(papers, rank.Fusion{Query: by.Question, For: prose(by.For), Against: prose(by.Against), Bonus: by.Bonus})
}

func (l *Library) newPool(papers []arxiv.Paper, f rank.Fusion) *Pool {
	if len(papers) == 0 || !l.encoder.Present() {
		return nil
	}
	f.Encoder, f.Texts, f.WordsWeight = l.encoder, prose(papers), wordsWeight
	return &Pool{papers, f}
}

// prose is what the encoder reads of each paper.
func prose(papers []arxiv.Paper) (texts []string) {
	for _, p := range papers {
		texts = append(texts, p.Title+". "+p.Abstract)
	}
	return texts
}

// Settle encodes for as long as patience allows. A screen calls it again while the order is Pending.
func (p *Pool) Settle(ctx context.Context, patience time.Duration) Settled {
	return p.settled(p.fusion.Run(ctx, patience))
}

// Wait is Settle for a caller who takes one order.
func (p *Pool) Wait(ctx context.Context) Settled { return p.settled(p.fusion.Wait(ctx)) }

func (p *Pool) settled(fused rank.Fused, err error) Settled {
	s := Settled{Fused: fused}
	for _, i := range fused.Order {
		s.Papers = append(s.Papers, p.papers[i])
	}
	if err != nil {
		s.Notes = []string{rank.StoppedNote(err)}
	}
	return s
}

// isSubjectSearch reports plain words that are to be ranked by relevance. Anything more exact is taken as it is written.
func (s textSearch) isSubjectSearch() bool {
	r := s.plan.Request
	return r.Sort == "relevance" && r.Order == "descending" && (s.match == "auto" || s.match == MatchRanked) &&
		s.text.CanRank() && len(s.quotedRuns()) == 0
}

// poolOf returns the hits that meaning may reorder, or nil: all that were ranked here, or else the index's first.
func (l *Library) poolOf(ctx context.Context, s textSearch, fetch fetcher, found hits, r SearchResult) (*Pool, error) {
	if !s.isSubjectSearch() || !l.encoder.Present() || found.Total == 0 {
		return nil, nil
	}
	papers := found.all
	if papers == nil && s.query.Offset < titleWindow {
		window := found.Request
		window.Offset, window.Limit = 0, titleWindow
		page, err := fetch(ctx, window)
		if err != nil {
			return nil, err
		}
		papers = page.Papers
	}
	if s.query.Offset >= len(papers) {
		return nil, nil
	}
	// Someone who gives a name or a whole title knows what they want, and need not wait.
	if best := r.matchOf(papers[0]); best.OnlyNames() || best.IsPastedTitle() {
		return nil, nil
	}
	f, tier := rank.Fusion{Query: words.Clean(s.query.Text)}, 0
	for _, p := range papers {
		if tier < int(match.Some) { // none is looser, and matching takes time
			tier = max(tier, r.grouped(r.matchOf(p)).Tier())
		}
		f.Tiers = append(f.Tiers, tier)
	}
	return l.newPool(papers, f), nil
}

// grouped is a match as it counts beside meaning. A paper that has all the words of a question,
// scattered, has them by chance as often as not, so that gives it no place before the others.
func (r SearchResult) grouped(m match.Match) match.Match {
	if r.IsQuestion && r.Strategy == StrategyRanked && m.Kind > match.Phrase {
		m.Kind = match.Some
	}
	return m
}

// Group is the kind of match under which a paper is listed.
func (r SearchResult) Group(m match.Match) match.Kind {
	if r.Pool == nil {
		return m.Kind
	}
	return r.grouped(m).Kind
}

// Paging says which part of a list is wanted.
type Paging struct {
	Offset, Limit int
	ForScreen     bool // it does not wait for the encoder
}

// SetPage gives a result its page of some ranked papers, the first of which are its pool.
func (l *Library) SetPage(ctx context.Context, r *SearchResult, ranked []arxiv.Paper, p Paging) error {
	if r.Pool != nil && p.Offset >= len(r.Pool.papers) {
		r.Pool = nil
	}
	return l.pageByMeaning(ctx, r, pageOf(ranked, p.Offset, p.Limit), p.Limit, p.ForScreen)
}

// pageByMeaning takes a result's page from its pool, and from page for what lies past that.
// A screen gets all the rest of the pool, to settle by itself.
func (l *Library) pageByMeaning(ctx context.Context, r *SearchResult, page []arxiv.Paper, limit int, forScreen bool) (err error) {
	r.RankedBy = rank.ByWords
	if r.Pool != nil {
		var s Settled
		if forScreen {
			s = r.Pool.Settle(ctx, 0)
			limit = max(limit, len(s.Papers)-r.Offset)
		} else {
			s = l.settleForPage(ctx, *r.Pool, r.Offset)
			if s.Reached > 0 && s.Reached < min(r.Offset+limit, len(s.Papers)) {
				s.Notes = append(s.Notes, fmt.Sprintf("Only the first %d are ranked by meaning; the rest go by words.", s.Reached))
			}
		}
		past := page[min(len(s.Papers)-r.Offset, len(page)):]
		page = pageOf(slices.Concat(s.Papers, past), r.Offset, limit)
		r.RankedBy, r.Notes = s.By(), append(r.Notes, s.Notes...)
	}
	r.Papers, err = l.store.WithMarks(ctx, page)
	return err
}

// depthReached names the stored answers that say how far the encoder came in a pool.
const depthReached = "depth reached"

// statelessDepth is what most machines reach in time.
const statelessDepth = 80

// settleForPage gives every page of a pool the order that its first page had, although the encoder may since have reached more.
func (l *Library) settleForPage(ctx context.Context, p Pool, offset int) Settled {
	if l.config.Stateless { // nothing is remembered, so each page goes equally deep
		p.fusion.Depth = statelessDepth
		return p.Wait(ctx)
	}
	key := fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, p.fusion.Query, p.fusion.For, store.BaseIDs(p.papers))))
	earlier, _ := l.store.Answers(ctx, depthReached, []string{key})
	if depth, _ := strconv.Atoi(earlier[key]); depth >= rank.EnoughDepth || depth > 0 && offset > 0 {
		p.fusion.Depth = depth
		return p.Wait(ctx)
	}
	s := p.Wait(ctx)
	if reached := strconv.Itoa(s.Reached); reached != earlier[key] {
		_ = l.store.SaveAnswers(ctx, depthReached, []store.Answer{{Question: key, Text: reached, Age: 24 * time.Hour}}) // the page stands without it
	}
	return s
}
