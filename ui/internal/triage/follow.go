package triage

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/inbox"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/kit"
)

// AskFollow offers to follow search unless it is blank, the selected paper's authors, or whatever is typed.
func (l *List) AskFollow(search library.SearchArgs) {
	var menu *kit.Menu
	follow := func(label string, args library.SearchArgs) kit.Option {
		return kit.Option{Label: words.Clean(label), Choose: func() { l.Enqueue(kit.Reopening(menu, following(l.Env, args))) }}
	}
	author := func(name string) kit.Option {
		return follow("the author "+name, library.SearchArgs{Authors: []string{name}})
	}
	var authors []string
	if selected := l.Selected(); selected != nil {
		authors = selected.Authors
	}
	menu = l.NewMenu("Follow, so that new papers come to the Inbox", "a category, a query or an author", func(typed string) (options []kit.Option) {
		switch {
		case library.CategoryList(typed) != nil:
			options = append(options, follow("the category "+typed, library.SearchArgs{Query: typed}))
		case looksLikeAName(typed):
			options = append(options, author(typed), follow("the search “"+typed+"”", library.SearchArgs{Query: typed}))
		case typed != "":
			options = append(options, follow("the search “"+typed+"”", library.SearchArgs{Query: typed}), author(typed))
		case !IsBlankSearch(search):
			options = append(options, follow(kit.JoinDots("this search", search.Query, strings.Join(search.Filters(), ", ")), search))
		}
		for _, name := range authors {
			name = tex.ToUnicode(name)
			if name != typed && strings.Contains(words.Fold(name), words.Fold(typed)) {
				options = append(options, author(name))
			}
		}
		return options
	})
	l.Send(menu)
}

// looksLikeAName reports a few capitalised words, not all of which are common in abstracts.
func looksLikeAName(text string) bool {
	all := strings.Fields(text)
	isCapitalized := func(word string) bool {
		return word != strings.ToLower(word) && (word != strings.ToUpper(word) || len(word) <= 2)
	}
	isRare := func(word string) bool { return !rank.IsKnown(words.Fold(word)) }
	return len(all) >= 2 && len(all) <= 4 && isCapitalized(all[0]) && isCapitalized(all[len(all)-1]) && slices.ContainsFunc(all, isRare)
}

// following returns the job that adds a follow.
func following(env *kit.Env, args library.SearchArgs) kit.Job {
	return func(ctx context.Context) kit.Outcome {
		follows, err := env.Service.Inbox.AddFollow(ctx, args)
		return kit.Outcome{Reply: FollowAdded{}, Status: "Following " + FollowLabels(follows) + "; new papers come to the Inbox", Err: err}
	}
}

// FollowLabels joins the names of some follows.
func FollowLabels(follows []inbox.Follow) string {
	labels := make([]string, len(follows))
	for i, f := range follows {
		labels[i] = f.Label
	}
	return words.Clean(strings.Join(labels, " · "))
}

// IsBlankSearch reports whether a search names nothing to look for.
func IsBlankSearch(a library.SearchArgs) bool {
	return cmp.Or(a.Query, a.From, a.To) == "" && len(a.AnyOf)+len(a.Authors)+len(a.Categories) == 0 && !a.MLOnly
}

// FollowAdded tells the Inbox of a new follow.
type FollowAdded struct{}
