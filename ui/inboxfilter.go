package ui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/inbox"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// inboxFilter narrows the Inbox by words, and to one follow.
type inboxFilter struct {
	wordFilter
	follow *inbox.Follow     // nil for all
	texts  map[string]string // by id
}

func newInboxFilter(list *paperList) inboxFilter {
	return inboxFilter{wordFilter: wordFilter{list: list, field: newInput("words of a title, abstract or author")}}
}

// filterText has a space before each word. A filter's word must start one, or "rag" would find "average".
func filterText(p *paper.Paper) string {
	parts := slices.Concat([]string{p.Title, p.Abstract, p.ID.Base, p.Comment}, p.Authors, p.Categories)
	return wordStarts(tex.Plain(strings.Join(parts, " ")))
}

func wordStarts(text string) string { return " " + strings.Join(words.Split(text), " ") }

func (f *inboxFilter) narrows() bool { return f.follow != nil || len(f.wanted) > 0 }

func (f *inboxFilter) passes(item *inbox.Item) bool {
	if f.follow != nil && !slices.Contains(item.Follows, f.follow.ID) {
		return false
	}
	lacks := func(word string) bool { return !strings.Contains(f.texts[item.ID.Base], wordStarts(word)) }
	return !slices.ContainsFunc(f.wanted, lacks)
}

func (f *inboxFilter) showOnly(follow *inbox.Follow) {
	f.follow = follow
	f.list.refilter()
}

// update keeps the text of a decided paper that holds its place, and lets go of a follow that is gone.
func (f *inboxFilter) update(listing inboxLoaded, held map[string]*inbox.Item) {
	for id := range held {
		if listing.texts[id] == "" {
			listing.texts[id] = f.texts[id]
		}
	}
	f.texts = listing.texts
	isChosen := func(follow inbox.Follow) bool { return follow.ID == f.follow.ID }
	if f.follow != nil && !slices.ContainsFunc(append(listing.Follows, keptNews), isChosen) {
		f.follow = nil
	}
}

// keptNews stands among the follows, with the id that the store gives such news.
var keptNews = inbox.Follow{Label: "news of kept papers"}

func (s *inboxScreen) askWhichFollow() {
	counts := map[int]int{}
	for _, p := range s.undecided() {
		for _, id := range s.reasons[p.ID.Base].Follows {
			counts[id]++
		}
	}
	offer := func(label string, count int, follow *inbox.Follow) option {
		return option{fmt.Sprintf("%5s  %s", words.Number(count), words.Clean(label)), func(overlay) {
			s.filter.showOnly(follow)
			s.list.moveTo(0)
		}}
	}
	options := []option{offer("everything", len(s.undecided()), nil)}
	for _, follow := range s.follows {
		options = append(options, offer(follow.Label, counts[follow.ID], &follow))
	}
	if counts[keptNews.ID] > 0 {
		options = append(options, offer(keptNews.Label, counts[keptNews.ID], &keptNews))
	}
	s.overlay = s.newMenu("Show the papers of", "", func(string) []option { return options })
}
