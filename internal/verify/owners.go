package verify

import (
	"context"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/claim"
)

const (
	namesAtOnce     = 10
	maxNameRequests = 6 // each costs 3 s
)

// findOwners looks for the papers that own the names which the cited papers lack: among those cited, then in
// titles, and then in abstracts. A well-known name would crowd the others out of that last search.
// A name may be of the writer's unpublished work, so it goes no further than the library unless that was asked for.
func (r *run) findOwners(ctx context.Context, v *Result) error {
	suspects := v.claimsWhere(func(_ *Citation, one *Claim) bool { return one.lacksName })
	if len(suspects) == 0 {
		return nil
	}
	known, cited := map[string]*arxiv.Paper{}, map[string]bool{}
	for _, c := range v.Citations {
		if c.Record != nil {
			known[c.Record.ID.Base], cited[c.Record.ID.Base] = &c.Record.Paper, true
		}
	}
	users := map[string][]*arxiv.Paper{}
	usersOf := func(name string) []*arxiv.Paper {
		if _, done := users[name]; !done {
			users[name] = usersAmong(known, name)
		}
		return users[name]
	}
	requests := 0
	for _, field := range []string{"ti", "abs"} {
		var names []string
		for _, s := range suspects {
			name := s.claim.source.Name
			isWorthAsking := words.IsCoined(name) || s.claim.source.NameBeside
			if isWorthAsking && !slices.Contains(names, name) && (field == "ti" || !claim.IsWellKnown(usersOf(name))) {
				names = append(names, name)
			}
		}
		for batch := range slices.Chunk(names, namesAtOnce) {
			if requests++; requests == maxNameRequests+1 && r.sendsProse() {
				r.notes = append(r.notes, "The text names too many methods that their papers' abstracts lack; the rest were looked for only in the papers seen before.")
			}
			if err := r.findNames(ctx, field, batch, r.sendsProse() && requests <= maxNameRequests, known); err != nil {
				return err
			}
		}
		clear(users)
	}
	isCited := func(p *arxiv.Paper) bool { return cited[p.ID.Base] }
	for _, s := range suspects {
		owner := claim.Owner(s.claim.source, &s.citation.Record.Paper, usersOf(s.claim.source.Name), isCited)
		if owner != nil {
			s.flagName(owner)
		}
	}
	return nil
}

// usersAmong returns the papers that use a name, sorted by id so that results are repeatable.
func usersAmong(known map[string]*arxiv.Paper, name string) (users []*arxiv.Paper) {
	for _, p := range known {
		if claim.Uses(p, name) {
			users = append(users, p)
		}
	}
	slices.SortFunc(users, func(a, b *arxiv.Paper) int { return strings.Compare(a.ID.Base, b.ID.Base) })
	return users
}

func (r *run) findNames(ctx context.Context, field string, names []string, online bool, known map[string]*arxiv.Paper) error {
	phrases := make([]arxiv.Expr, len(names))
	for i, name := range names {
		phrases[i] = arxiv.Phrase(field, name)
	}
	if online = online && r.outage == nil && !r.config.Offline; online {
		progress.Reached(ctx, "searching for methods' names", 0, 1)
	}
	page, _, err := r.search(ctx, arxiv.Any(phrases...), online)
	if ctx.Err() != nil {
		page, _, err = r.search(context.WithoutCancel(ctx), arxiv.Any(phrases...), false)
	}
	for i, p := range page.Papers {
		if known[p.ID.Base] == nil {
			known[p.ID.Base] = &page.Papers[i]
		}
	}
	return err
}
