package check

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/skill"
)

// Trail is the library as one conversation, or one person's check, uses it: what
// it is shown is recorded, so that its reports can be held to that.
type Trail struct {
	checks      *Checks
	name, model string
	held        *held // nil if what is shown is recorded at once

	// Structured says that the caller is a program, which gets every item of a result.
	Structured bool
}

// Trail returns the trail of that name. With "" nothing is recorded.
func (cs *Checks) Trail(name, model string) Trail {
	if short := words.Shorten(words.Clean(name), 200); short != name {
		name = fmt.Sprintf("%s#%.8x", short, sha256.Sum256([]byte(name))) // different names stay different
	}
	return Trail{checks: cs, name: name, model: words.Shorten(words.Clean(model), 200)}
}

// NewTrailName returns a name that no other trail has.
func NewTrailName(prefix string) string { return prefix + "-" + strings.ToLower(rand.Text()[:16]) }

// held is what a call has fetched, before it is known to have been delivered.
type held struct {
	search *store.TrailSearch
	shown  []store.Shown
}

// Holding returns the trail for one call, which records nothing until Deliver.
func (t Trail) Holding() Trail {
	t.held = &held{}
	return t
}

// Deliver records what a Holding trail fetched, apart from the papers withheld
// from the caller. A cancelled call delivers nothing. It returns notes as record does.
func (t Trail) Deliver(ctx context.Context, withheld []string) []string {
	if ctx.Err() != nil {
		return nil
	}
	fetched := t.held
	t.held = nil
	delivered := slices.DeleteFunc(fetched.shown, func(s store.Shown) bool { return slices.Contains(withheld, s.ID) })
	if search := fetched.search; search != nil {
		search.Found = slices.DeleteFunc(search.Found, func(p arxiv.Paper) bool { return slices.Contains(withheld, p.ID.String()) })
	}
	return t.record(ctx, fetched.search, delivered)
}

// record adds to the trail. It returns a note in place of an error, since a result is still good when it cannot be recorded.
func (t Trail) record(ctx context.Context, search *store.TrailSearch, shown []store.Shown) []string {
	if t.name == "" || search == nil && len(shown) == 0 {
		return nil
	}
	if t.held != nil {
		t.held.search = cmp.Or(search, t.held.search)
		t.held.shown = append(t.held.shown, shown...)
		return nil
	}
	if err := t.checks.store.ExtendTrail(context.WithoutCancel(ctx), t.name, search, shown); err != nil {
		return []string{fmt.Sprintf("This will not count towards a report: %v.", err)}
	}
	return nil
}

func whole(p arxiv.Paper) store.Shown {
	return store.Shown{ID: p.ID.String(), Paper: &p, To: len(p.Abstract)}
}

func missingIDs(texts []string) (shown []store.Shown) {
	for _, text := range texts {
		id, _ := paper.ParseID(text)
		malformed := strings.TrimPrefix(strings.ToLower(words.Shorten(words.Clean(text), 80)), "arxiv:")
		shown = append(shown, store.Shown{ID: cmp.Or(id.String(), malformed), Missing: true})
	}
	return shown
}

// get is Library.Get, and records the ids as missing if that is why it failed.
func (t Trail) get(ctx context.Context, args library.GetArgs) (library.GetResult, error) {
	result, err := t.checks.library.Get(ctx, args)
	if arxiv.HasCode(err, arxiv.CodeNotFound, arxiv.CodeBadID) {
		t.record(ctx, nil, missingIDs(args.IDs))
	}
	return result, err
}

// Search is Library.Search. An abstract that was not truncated counts as read.
func (t Trail) Search(ctx context.Context, args library.SearchArgs) (library.SearchResult, error) {
	result, err := t.checks.library.Search(ctx, args)
	if arxiv.HasCode(err, arxiv.CodeBadID) {
		t.record(ctx, nil, missingIDs(library.IDsIn(args.Query)))
	}
	if err != nil {
		return result, err
	}
	shown := shownBy(result)
	if result.ByID() && result.Total == 0 && result.Source != library.FromLibrary {
		shown = missingIDs(library.IDsIn(args.Query))
	}
	result.Notes = append(result.Notes, t.record(ctx, trailSearch(args, result), shown)...)
	return result, nil
}

func shownBy(result library.SearchResult) (shown []store.Shown) {
	for _, p := range result.Papers {
		if _, truncated := result.Opening(p); truncated {
			shown = append(shown, store.Shown{ID: p.ID.String()})
		} else {
			shown = append(shown, whole(p.Paper))
		}
	}
	return shown
}

// Searched records a search whose results a person is yet to read.
func (t Trail) Searched(ctx context.Context, args library.SearchArgs, result library.SearchResult) error {
	return t.checks.store.ExtendTrail(ctx, t.name, trailSearch(args, result), nil)
}

// Read records that a person was shown a whole abstract.
func (t Trail) Read(ctx context.Context, p arxiv.Paper) error {
	return t.checks.store.ExtendTrail(ctx, t.name, nil, []store.Shown{whole(p)})
}

// ReadBody records that passages of a paper were shown, with the ids that they cite, and returns notes as record does.
func (t Trail) ReadBody(ctx context.Context, p arxiv.Paper, passages []fulltext.Passage) []string {
	shown := store.Shown{ID: p.ID.String()}
	var text strings.Builder
	for _, passage := range passages {
		text.WriteString(passage.Text + "\n\n")
		shown.Passages = append(shown.Passages, skill.Passage{Paper: p, Section: passage.Section, Text: passage.Text})
	}
	return t.record(ctx, nil, append(idsIn(text.String()), shown))
}

var (
	categoryTerm = lazyregexp.New(`\bcat:`)
	orOperator   = lazyregexp.New(`\bOR\b`)
)

// trailSearch describes a search for the trail, and is nil for a look-up by id. Two searches are the same if they
// differ only in paging, order, matching, or the order and endings of their words.
func trailSearch(args library.SearchArgs, r library.SearchResult) *store.TrailSearch {
	if r.ByID() {
		return nil
	}
	var identity []string
	for _, part := range [][]string{{args.Query}, args.AnyOf} {
		identity = append(identity, strings.Join(slices.Sorted(maps.Keys(words.Stems(strings.Join(part, " ")))), " "))
	}
	// Names and categories are not English: He is an author, and cs.IT a category.
	for _, part := range [][]string{args.Authors, args.Categories} {
		identity = append(identity, strings.Join(slices.Compact(slices.Sorted(slices.Values(words.Split(strings.Join(part, " "))))), " "))
	}
	identity = append(identity, strings.TrimSpace(args.From), strings.TrimSpace(args.To), cmp.Or(args.Field, "all"))
	alternatives := r.Strategy == arxiv.StrategyRaw && orOperator.MatchString(r.Query)
	return &store.TrailSearch{
		Identity:  fmt.Sprintf("%q %t %t", identity, args.MLOnly, alternatives),
		FirstPage: args.Offset == 0,
		Search: skill.Search{
			Asked:      r.Query,
			Filters:    paper.List(args.Filters()),
			Sent:       r.SearchQuery,
			Strategy:   string(r.Strategy),
			Hits:       r.Total,
			Relaxed:    r.Approximate(),
			Library:    r.Source == library.FromLibrary,
			ByCategory: categoryTerm.MatchString(r.SearchQuery),
			Synonyms:   strings.TrimSpace(strings.Join(args.AnyOf, "")) != "" || alternatives,
			Found:      paper.Records(r.Papers),
		},
	}
}

// Get is Library.Get. An abstract counts as read once its segments cover all of it.
// A model that asks for BibTeX is shown no abstract.
func (t Trail) Get(ctx context.Context, args library.GetArgs) (library.GetResult, error) {
	result, err := t.get(ctx, args)
	if err != nil {
		return result, err
	}
	shown := missingIDs(result.Missing)
	for _, p := range result.Papers {
		if args.BibTeX && !t.Structured {
			shown = append(shown, store.Shown{ID: p.ID.String()})
			continue
		}
		segment := result.Segment(p)
		shown = append(shown, store.Shown{
			ID:    p.ID.String(),
			Paper: &p.Paper,
			From:  segment.Start,
			To:    segment.Start + len(segment.Text),
		})
	}
	result.Notes = append(result.Notes, t.record(ctx, nil, shown)...)
	return result, nil
}

// Saw records the ids in text that came from the user or from another tool.
func (t Trail) Saw(ctx context.Context, text string) { t.record(ctx, nil, idsIn(text)) }

func idsIn(text string) (shown []store.Shown) {
	for _, ref := range cite.Read("seen", text).References {
		if ref.Fault == "" {
			shown = append(shown, store.Shown{ID: ref.ID.Base})
		}
	}
	return shown
}
