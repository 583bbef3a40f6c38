package inbox

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/inbox"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/kit"
)

// filter narrows the Inbox by words, and to one follow.
type filter struct {
	*kit.Filter
	follow *inbox.Follow     // nil for all
	texts  map[string]string // by id
}

// filterText returns a paper's words, each after a space, so that "rag" does not match "average".
func filterText(p *paper.Paper) string {
	parts := slices.Concat([]string{p.Title, p.Abstract, p.ID.Base, p.Comment}, p.Authors, p.Categories)
	return wordStarts(tex.Plain(strings.Join(parts, " ")))
}

func wordStarts(text string) string { return " " + strings.Join(words.Split(text), " ") }

func (f *filter) narrows() bool { return f.follow != nil || len(f.Words) > 0 }

func (f *filter) passes(item *inbox.Item) bool {
	if f.follow != nil && !slices.Contains(followsOf(item), f.follow.ID) {
		return false
	}
	lacks := func(word string) bool { return !strings.Contains(f.texts[item.ID.Base], wordStarts(word)) }
	return !slices.ContainsFunc(f.Words, lacks)
}

func (s *screen) showOnly(follow *inbox.Follow) {
	s.filter.follow = follow
	s.list.Refilter()
}

// update keeps the text of decided papers that are still listed, and drops a follow that was removed.
func (f *filter) update(listing loaded, held map[string]*inbox.Item) {
	for id := range held {
		if listing.texts[id] == "" {
			listing.texts[id] = f.texts[id]
		}
	}
	f.texts = listing.texts
	isChosen := func(follow inbox.Follow) bool { return follow.ID == f.follow.ID }
	if f.follow != nil && !slices.ContainsFunc(slices.Concat(listing.Follows, pseudoFollows), isChosen) {
		f.follow = nil
	}
}

// News and suggestions are listed as follows. The store gives news the id 0.
var pseudoFollows = []inbox.Follow{
	{Label: "news of kept papers"},
	{Label: "suggestions", Follow: store.Follow{ID: suggestionsID}},
}

const suggestionsID = -1

func followsOf(item *inbox.Item) []int {
	if item.Suggested {
		return []int{suggestionsID}
	}
	return item.Follows
}

func (s *screen) askWhichFollow() {
	counts := map[int]int{}
	for _, p := range s.undecided() {
		for _, id := range followsOf(s.reasons[p.ID.Base]) {
			counts[id]++
		}
	}
	offer := func(label string, count int, follow *inbox.Follow) kit.Option {
		return kit.Option{Label: fmt.Sprintf("%5s  %s", words.Number(count), words.Clean(label)), Choose: func() {
			s.showOnly(follow)
			s.list.MoveTo(0)
		}}
	}
	options := []kit.Option{offer("everything", len(s.undecided()), nil)}
	for _, follow := range s.listing.Follows {
		options = append(options, offer(follow.Label, counts[follow.ID], &follow))
	}
	for _, follow := range pseudoFollows {
		if counts[follow.ID] > 0 {
			options = append(options, offer(follow.Label, counts[follow.ID], &follow))
		}
	}
	s.Send(s.NewChoice("Show the papers of", options...))
}

func (s *screen) askUnfollow() {
	follows, at := s.listing.Follows, 0
	if len(follows) == 0 {
		s.Say("You follow nothing yet")
		return
	}
	p := s.Ask("Stop following this, and drop its undecided papers from the Inbox", follows[0].Label, func(name string) {
		s.Enqueue(func(ctx context.Context) kit.Outcome {
			removed, err := s.Service.Inbox.RemoveFollow(ctx, name)
			return kit.Outcome{
				Reply:  kit.LibraryChanged{},
				Status: "No longer following " + removed.Label,
				Err:    err,
				Undo: func(ctx context.Context) kit.Outcome {
					return kit.Outcome{
						Reply:  kit.LibraryChanged{},
						Status: "Following " + removed.Label + " again",
						Err:    removed.Restore(ctx),
					}
				},
			}
		})
	})
	p.TabHint, p.OnTab = "next follow", func(string) string {
		at = (at + 1) % len(follows)
		return follows[at].Label
	}
}
