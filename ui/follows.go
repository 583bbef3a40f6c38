package ui

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/inbox"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// askFollow offers the search on show, if any, the authors of the selected paper, and whatever is typed.
func (s *shell) askFollow(search library.SearchArgs, selected *paper.Paper) {
	follow := func(label string, args library.SearchArgs) option {
		return option{words.Clean(label), func(self overlay) { s.follow(args, self) }}
	}
	author := func(name string) option {
		return follow("the author "+name, library.SearchArgs{Authors: []string{name}})
	}
	var authors []string
	if selected != nil {
		authors = selected.Authors
	}
	s.overlay = s.newMenu("Follow, so that new papers come to the Inbox", "a category, a query or an author", func(typed string) (options []option) {
		switch {
		case library.CategoryList(typed) != nil:
			options = append(options, follow("the category "+typed, library.SearchArgs{Query: typed}))
		case typed != "":
			options = append(options, follow("the search “"+typed+"”", library.SearchArgs{Query: typed}), author(typed))
		case !isBlank(search):
			options = append(options, follow(dotted("this search", search.Query, strings.Join(search.Filters(), ", ")), search))
		}
		for _, name := range authors {
			name = tex.ToUnicode(name)
			if name != typed && strings.Contains(words.Fold(name), words.Fold(typed)) {
				options = append(options, author(name))
			}
		}
		return options
	})
}

func (s *shell) follow(args library.SearchArgs, retype overlay) {
	s.queue.add(func(ctx context.Context) outcome {
		follows, err := s.service.Inbox.AddFollow(ctx, args)
		return outcome{
			reply:  followAdded{},
			status: "Following " + followLabels(follows) + "; new papers come to the Inbox",
			err:    err,
			retype: retype,
		}
	})
}

func followLabels(follows []inbox.Follow) string {
	labels := make([]string, len(follows))
	for i, f := range follows {
		labels[i] = f.Label
	}
	return words.Clean(strings.Join(labels, " · "))
}

func (s *inboxScreen) askUnfollow() {
	follows, at := s.follows, 0
	if len(follows) == 0 {
		s.say("You follow nothing yet")
		return
	}
	p := s.ask("Stop following this, and drop its undecided papers from the Inbox", follows[0].Label, func(name string, prompt overlay) tea.Cmd {
		s.queue.add(func(ctx context.Context) outcome {
			removed, err := s.service.Inbox.RemoveFollow(ctx, name)
			return outcome{
				reply:  libraryChanged{},
				status: dotted("No longer following "+removed.Label, s.keys.label(actUndo)+" undoes"),
				err:    err,
				retype: prompt,
				undo: func(ctx context.Context) outcome {
					return outcome{
						reply:  libraryChanged{},
						status: "Following " + removed.Label + " again",
						err:    removed.Restore(ctx),
					}
				},
			}
		})
		return nil
	})
	p.tabHint, p.onTab = "next follow", func(string) string {
		at = (at + 1) % len(follows)
		return follows[at].Label
	}
}
