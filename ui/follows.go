package ui

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/inbox"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/text/words"
)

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
