package suggest

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/store"
)

const (
	// fromLibrary is how many of the library's papers are ranked, besides the cited ones.
	fromLibrary = 500
	// The encoder reads the best of them, and few examples, since it must read them all before it can order anything.
	papersEncoded   = 100
	examplesEncoded = 30
)

// Candidates is papers that can be ranked again and again. It is safe for concurrent use.
type Candidates struct {
	library *library.Library
	papers  []arxiv.Paper
	given   int                 // the first papers came from the caller
	cites   map[string][]string // by id, where the references are known
	texts   *texts
}

// Among makes candidates of just some papers.
func (s *Suggester) Among(papers []arxiv.Paper) *Candidates {
	return &Candidates{library: s.library, papers: papers, given: len(papers), texts: new(texts)}
}

// Gather adds to some given papers the undecided ones that may be worth a look:
// a round's, the library's best by words, and those that kept papers cite. It makes no request.
func (s *Suggester) Gather(ctx context.Context, in Interest, round Round, given []arxiv.Paper) (*Candidates, error) {
	found, err := s.store.Candidates(ctx, store.Lookup{
		Keywords: in.keywords(in.Question, in.Kept),
		Field:    "all",
		Limit:    fromLibrary + min(len(in.decided), fromLibrary),
		Public:   in.isPublic,
	})
	if err != nil {
		return nil, err
	}
	cites, err := s.links.Cited(ctx, in.Kept)
	if err != nil {
		return nil, err
	}
	cited, _, err := s.mostCited(ctx, in, cites)
	if err != nil {
		return nil, err
	}
	c := &Candidates{library: s.library, papers: slices.Clone(given), given: len(given), cites: cites, texts: in.texts}
	seen := setOf(store.BaseIDs(given))
	for _, p := range slices.Concat(round.papers, found, cited) {
		if !seen[p.ID.Base] && !in.decided[p.ID.Base] {
			seen[p.ID.Base] = true
			c.papers = append(c.papers, p)
		}
	}
	ofCandidates, err := s.links.Cited(ctx, c.papers)
	maps.Copy(c.cites, ofCandidates)
	return c, err
}

// Ranked is a candidate, and why it stands where it does.
type Ranked struct {
	arxiv.Paper
	rank.Score
	Why   []string
	Given bool // it came from the caller
}

// Ranking is the undecided candidates, the best first by words and citations.
type Ranking struct {
	Papers []Ranked
	// Likely is how many are as like the kept papers as those are like one another. It is -1 with too few decisions to tell.
	Likely int
	// Pool is the best papers. It is nil unless meaning can reorder them.
	Pool *library.Pool
}

// LeastKept is how many kept papers there must be to learn from.
const LeastKept = 3

// leastDismissed keeps the line back while nearly all is kept. The first keeps are more alike than the later ones will be.
const leastDismissed = 5

// Rank does no I/O.
func (c *Candidates) Rank(in Interest) Ranking {
	var undecided []Ranked
	for i, p := range c.papers {
		if !in.decided[p.ID.Base] {
			undecided = append(undecided, Ranked{Paper: p, Given: i < c.given})
		}
	}
	graph := newGraph(in.Kept, c.cites)
	query := rank.Query{Text: in.Question, For: c.texts.of(in.Kept), Against: c.texts.of(in.Dismissed)}
	if len(in.Kept) == 0 {
		query.Feedback = rank.QuestionFeedback
	}
	query.Bonus = graph.strengths(undecided, linksBesideWords)
	scores := query.Scores(c.texts.of(papersOf(undecided)))
	var ranking Ranking
	for _, i := range rank.Order(scores) {
		r := undecided[i]
		r.Score = scores[i]
		r.Why = in.why(r, graph)
		if r.Typical {
			ranking.Likely++
		}
		if r.Given || len(r.Why) > 0 {
			ranking.Papers = append(ranking.Papers, r)
		}
	}
	if len(in.Kept) < LeastKept || len(in.Dismissed) < leastDismissed {
		ranking.Likely = -1
	}
	best := first(ranking.Papers, papersEncoded)
	ranking.Pool = c.library.PoolLike(papersOf(best), library.Liking{
		Question: in.Question,
		For:      first(in.Kept, examplesEncoded),
		Against:  first(in.Dismissed, examplesEncoded),
		Bonus:    graph.strengths(best, linksBesideMeaning),
	})
	return ranking
}

func papersOf(ranked []Ranked) []arxiv.Paper {
	papers := make([]arxiv.Paper, len(ranked))
	for i, r := range ranked {
		papers[i] = r.Paper
	}
	return papers
}

// texts reads each paper's title and abstract only once.
type texts struct {
	mu     sync.Mutex
	reader rank.Reader
	byID   map[string]rank.Text
}

func (t *texts) of(papers []arxiv.Paper) []rank.Text {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.byID == nil {
		t.byID = map[string]rank.Text{}
	}
	read := make([]rank.Text, len(papers))
	for i, p := range papers {
		if _, known := t.byID[p.ID.Base]; !known {
			t.byID[p.ID.Base] = t.reader.Read(p.Title, p.Abstract)
		}
		read[i] = t.byID[p.ID.Base]
	}
	return read
}
