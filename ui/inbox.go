package ui

import (
	"context"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/words"
)

// inboxScreen holds what is new for all that the user follows, until it is decided.
type inboxScreen struct {
	*shell
	list    *paperList
	reasons map[string]*core.InboxItem
	follows []core.Follow
	ranked  bool
	newest  bool
	moved   bool // the user has chosen a place in the list

	loading, refreshing *task
	refreshed           time.Time // when the last refresh began
	err                 error     // of the last refresh
}

type (
	inboxRefreshed struct{}
	followAdded    struct{}
)

// refreshEvery keeps an inbox that is left open overnight up to date.
const refreshEvery = time.Hour

func newInboxScreen(sh *shell) *inboxScreen {
	s := &inboxScreen{shell: sh}
	s.list = newPaperList(sh, func(p *paper.Paper) bool {
		if item := s.reasons[p.ID.Base]; item.News {
			return p.Mark == paper.Kept && p.MarkedAt.Before(item.Added)
		}
		return p.Mark == paper.Unmarked || p.Mark == paper.Proposed
	})
	s.list.explain = s.explain
	return s
}

func (s *inboxScreen) tab() (string, int) { return "Inbox", s.list.count() }
func (s *inboxScreen) typing() bool       { return false }
func (s *inboxScreen) papers() *paperList { return s.list }

// load ranks away from the queue, so that a long inbox holds up no mark.
func (s *inboxScreen) load() tea.Cmd {
	newest := s.newest
	return start(s.shell, &s.loading, "ranking", func(ctx context.Context) (core.Inbox, error) {
		inbox, err := s.service.Inbox(ctx, newest)
		for i := range inbox.Items {
			p := &inbox.Items[i].Paper
			p.Abstract, p.Brief = strings.Clone(words.Shorten(p.Abstract, 160)), true
		}
		return inbox, err
	})
}

func (s *inboxScreen) refresh() tea.Cmd {
	s.err, s.refreshed = nil, time.Now()
	return start(s.shell, &s.refreshing, "refreshing", func(ctx context.Context) (inboxRefreshed, error) {
		return inboxRefreshed{}, s.service.RefreshInbox(ctx)
	})
}

func (s *inboxScreen) receive(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case libraryChanged:
		return s.load()
	case followAdded:
		return s.refresh()
	case pulse:
		if len(s.follows) > 0 && s.refreshing == nil && time.Since(s.refreshed) > refreshEvery && !s.service.Config().Offline {
			return s.refresh()
		}
	case reply[inboxRefreshed]:
		if msg.settles(&s.refreshing) {
			s.err = msg.err
			return s.load()
		}
	case reply[core.Inbox]:
		if !msg.settles(&s.loading) {
			break
		}
		if msg.err != nil {
			s.complain(msg.err)
			break
		}
		s.show(msg.value)
	case marksEdited:
		s.list.track(msg)
		// An undo may bring back a paper that was decided before the last load.
		if msg.undone && slices.ContainsFunc(msg.papers, func(p paper.Paper) bool { return s.reasons[p.ID.Base] == nil }) {
			return s.load()
		}
	default:
		s.list.track(msg)
	}
	return nil
}

func (s *inboxScreen) show(inbox core.Inbox) {
	s.follows, s.ranked, s.reasons, s.list.all = inbox.Follows, inbox.Ranked, map[string]*core.InboxItem{}, nil
	for i := range inbox.Items {
		item := &inbox.Items[i]
		s.reasons[item.ID.Base], s.list.all = item, append(s.list.all, &item.Paper)
	}
	if s.list.refilter(); !s.moved {
		s.list.moveTo(0)
	}
	s.list.track(libraryChanged{}) // a mark may have been made while it loaded
}

func (s *inboxScreen) explain(p *paper.Paper) (why string, telling highlighter) {
	item := s.reasons[p.ID.Base]
	why = strings.Join(item.Why, "; ")
	if item.News {
		return why, nil
	}
	if len(item.For) > 0 {
		why += " · like kept: " + strings.Join(item.For, ", ")
	}
	if len(item.Against) > 0 {
		why += " · like dismissed: " + strings.Join(item.Against, ", ")
	}
	return why, words.Stems(strings.Join(item.For, " "))
}

func (s *inboxScreen) input(msg tea.Msg) tea.Cmd {
	s.moved = true
	s.list.mouse(msg)
	return nil
}

func (s *inboxScreen) act(a action) tea.Cmd {
	switch a {
	case actRefresh:
		return s.refresh()
	case actSort:
		s.newest, s.moved = !s.newest, false
		return s.load()
	case actFollow:
		s.ask("Follow a category, such as cs.CL, or a query", "", func(text string, prompt overlay) tea.Cmd {
			s.follow(core.SearchArgs{Query: text}, prompt)
			return nil
		})
		return nil
	}
	s.moved = true
	return s.list.act(a)
}

func (s *shell) follow(args core.SearchArgs, retype overlay) {
	s.queue.add(func(ctx context.Context) outcome {
		follows, err := s.service.AddFollow(ctx, args)
		return outcome{reply: followAdded{}, status: "Following " + followLabels(follows) + "; new papers come to the Inbox", err: err, retype: retype}
	})
}

func followLabels(follows []core.Follow) string {
	labels := make([]string, len(follows))
	for i, f := range follows {
		labels[i] = f.Label
	}
	return words.Clean(strings.Join(labels, " · "))
}

func (s *inboxScreen) view(width, height int) frame {
	order := "newest first"
	if s.ranked {
		order = "best first"
	} else if !s.newest {
		order += ", until you have kept " + words.Number(rank.LeastKept)
	}
	follow, refresh := s.keys.hint(actFollow, "follow a category or a query"), s.keys.hint(actRefresh, "refresh")
	f := frame{header: " " + s.theme.strong.Render(words.Number(s.list.count())+" to decide") + "  " + s.theme.dim.Render(followLabels(s.follows)),
		activity: s.refreshing.activity(), hints: []hint{follow, refresh}}
	trouble := ""
	if s.err != nil {
		trouble = errorText(s.err) + ". The next refresh catches up."
	}
	switch {
	case s.list.count() > 0:
		f.header = spread(f.header, s.theme.dim.Render(order+" "), width)
		f.body, f.divider = s.list.view(width, height, indent(" ", wrap(trouble, width-2, s.theme.warn)))
		f.hints = append(s.list.hints(), s.keys.hint(actDismissRest, "dismiss the rest"), s.keys.hint(actSort, "order"),
			s.keys.hint(actSimilar, "similar"), refresh, s.keys.hint(actFollow, "follow"))
	case s.refreshing != nil:
		f.body = s.message(width, "Fetching what is new…", "Your own searches go first, so you can carry on elsewhere.")
	case s.err != nil:
		f.body = s.message(width, "The inbox could not be refreshed.", trouble, refresh)
	case len(s.follows) == 0:
		f.body = s.message(width, "You follow nothing yet.", "New papers from what you follow wait here until you keep or dismiss them. "+
			"On the Search tab, "+s.keys.label(actFollow)+" follows the search on show.", follow)
	default:
		f.body = s.message(width, "Nothing is left to decide.", "arXiv announces papers on Sunday to Thursday evenings, US Eastern.", refresh, follow, s.keys.hint(actUndo, "undo"))
	}
	return f
}
