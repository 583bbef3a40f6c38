package ui

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/tex"
	"github.com/papersift/papersift/internal/words"
)

// shortlistScreen holds what the user kept, under what agents proposed.
type shortlistScreen struct {
	*shell
	list   *paperList
	index  map[*paper.Paper]*sortKeys
	filter textinput.Model
	wanted []string // the filter's folded words
	order  int
}

// sortKeys is worked out once for a paper, so that a key press stays quick in a long list.
type sortKeys struct {
	title, surname string
	text           string // all that the filter looks at, with each tag between "#" and a line feed
	digest         uint64 // of the paper as it was loaded; 0 after an edit here
}

func sortKeysOf(p *paper.Paper) *sortKeys {
	title, authors := words.Fold(tex.ToUnicode(p.Title)), words.Fold(tex.ToUnicode(strings.Join(p.Authors, "\n")))
	text := strings.Join([]string{
		title, authors, p.ID.Base, p.Key,
		words.Fold(strings.Join(p.Categories, " ") + " " + strings.ReplaceAll(paper.HashTags(p.Tags), " #", "\n#") + "\n" + p.Note + " " + p.Reason),
	}, " ")
	// The title and the surname are cut from the text, so that they take no memory of their own.
	first, _, _ := strings.Cut(text[len(title)+1:][:len(authors)], "\n")
	return &sortKeys{
		title:   strings.TrimLeftFunc(text[:len(title)], func(r rune) bool { return !words.InWord(r) }),
		surname: first[strings.LastIndexByte(first, ' ')+1:],
		text:    text,
	}
}

// matches takes a word that starts with # as a tag, or as the first word of one.
func (k *sortKeys) matches(wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(word string) bool {
		if len(word) > 1 && word[0] == '#' {
			return !strings.Contains(k.text, word+"\n") && !strings.Contains(k.text, word+" ")
		}
		return !strings.Contains(k.text, word)
	})
}

type shortlistLoaded []entry

var shortlistOrders = []string{"latest kept first", "newest first", "by title", "by first author"}

func newShortlistScreen(sh *shell) *shortlistScreen {
	s := &shortlistScreen{shell: sh, index: map[*paper.Paper]*sortKeys{}, filter: newInput("words of a title, author or note, or #tag")}
	s.list = newPaperList(sh, func(p *paper.Paper) bool { return len(s.wanted) == 0 || s.index[p].matches(s.wanted) })
	return s
}

func (s *shortlistScreen) tab() (string, int) { return "Shortlist", len(s.list.all) }
func (s *shortlistScreen) typing() bool       { return s.filter.Focused() }

func (s *shortlistScreen) papers() *paperList { return s.list }

func (s *shortlistScreen) receive(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case abstractsLoaded:
		s.list.track(msg)
	case libraryChanged:
		s.queue.add(s.reload())
	case shortlistLoaded:
		s.list.all = s.list.all[:0]
		clear(s.index)
		for _, e := range msg {
			s.list.all, s.index[e.Paper] = append(s.list.all, e.Paper), e.sortKeys
		}
		s.sort()
		s.list.refilter()
	case marksEdited:
		s.admit(msg.papers)
		s.list.applyMarks(msg)
	}
	return nil
}

// reload keeps every entry whose paper is unchanged in the library, so that a
// long shortlist is never in memory twice. The job does not look inside those.
func (s *shortlistScreen) reload() job {
	held := make(map[uint64]entry, len(s.index))
	for p, keys := range s.index {
		held[keys.digest] = entry{p, keys}
	}
	return func(ctx context.Context) outcome {
		loaded := make(shortlistLoaded, 0, len(held)+1)
		err := s.service.EachShortlistBrief(ctx, func(p paper.Paper) {
			digest := digestOf(&p)
			e, unchanged := held[digest]
			if !unchanged {
				e = entry{&p, sortKeysOf(&p)}
				e.digest = digest
			}
			loaded = append(loaded, e)
		})
		return outcome{reply: loaded, err: err}
	}
}

var digestSeed = maphash.MakeSeed()

func digestOf(p *paper.Paper) uint64 {
	var hash maphash.Hash
	hash.SetSeed(digestSeed)
	_ = json.NewEncoder(&hash).Encode(p) // plain data always encodes
	return hash.Sum64()
}

// admit adds and drops papers as their marks now say.
func (s *shortlistScreen) admit(papers []paper.Paper) {
	changed := make(map[string]bool, len(papers))
	for _, p := range papers {
		changed[p.ID.Base] = true
	}
	s.list.all = slices.DeleteFunc(s.list.all, func(p *paper.Paper) bool {
		if changed[p.ID.Base] {
			delete(s.index, p)
		}
		return changed[p.ID.Base]
	})
	for _, p := range papers {
		if p.Mark == paper.Kept || p.Mark == paper.Proposed {
			p.Brief = true // the edit may have come from a brief copy
			s.index[&p] = sortKeysOf(&p)
			at, _ := slices.BinarySearchFunc(s.list.all, entry{&p, s.index[&p]}, func(other *paper.Paper, e entry) int {
				return s.compare(entry{other, s.index[other]}, e)
			})
			s.list.all = slices.Insert(s.list.all, at, &p)
		}
	}
}

type entry struct {
	*paper.Paper
	*sortKeys
}

func (s *shortlistScreen) compare(a, b entry) int {
	if a.Mark != b.Mark {
		return strings.Compare(string(b.Mark), string(a.Mark)) // proposed before kept
	}
	var order int
	switch s.order {
	case 0:
		order = b.MarkedAt.Compare(a.MarkedAt)
	case 1:
		order = b.Submitted().Compare(a.Submitted())
	case 2:
		order = strings.Compare(a.title, b.title)
	default:
		order = strings.Compare(a.surname, b.surname)
	}
	return cmp.Or(order, strings.Compare(b.ID.Base, a.ID.Base))
}

func (s *shortlistScreen) sort() {
	entries := make([]entry, len(s.list.all))
	for i, p := range s.list.all {
		entries[i] = entry{p, s.index[p]}
	}
	slices.SortFunc(entries, s.compare)
	for i, e := range entries {
		s.list.all[i] = e.Paper
	}
}

func (s *shortlistScreen) input(msg tea.Msg) tea.Cmd {
	s.list.mouse(msg)
	switch keyOf(msg) {
	case "esc":
		s.filter.Reset()
		s.filter.Blur()
	case "enter", "down":
		s.filter.Blur()
	default:
		s.typeInto(&s.filter, msg)
	}
	s.applyFilter()
	return nil
}

func (s *shortlistScreen) applyFilter() {
	if wanted := strings.Fields(words.Fold(s.filter.Value())); !slices.Equal(wanted, s.wanted) {
		s.wanted, s.list.highlight = wanted, words.Stems(s.filter.Value())
		s.list.refilter()
	}
}

func (s *shortlistScreen) act(a action) tea.Cmd {
	switch {
	case a == actSearch || a == actFilters:
		s.filter.Focus()
	case a == actBack && !s.list.reading:
		s.filter.Reset()
		s.applyFilter()
	case a == actSort:
		s.order = (s.order + 1) % len(shortlistOrders)
		s.sort()
		s.list.refilter()
		s.list.moveTo(0)
	case a == actExport:
		wanted, what := s.wanted, "the shortlist"
		if len(wanted) > 0 {
			what = "the kept papers that match the filter"
		}
		s.exportShortlist(func(p *paper.Paper) bool { return sortKeysOf(p).matches(wanted) }, what)
	default:
		return s.list.act(a)
	}
	return nil
}

func (s *shortlistScreen) view(width, height int) frame {
	proposed := 0
	for proposed < len(s.list.all) && s.list.all[proposed].Mark == paper.Proposed {
		proposed++
	}
	counts := words.Number(len(s.list.all)-proposed) + " kept"
	if proposed > 0 {
		counts = dotted(words.Number(proposed)+" proposed", counts)
	}
	left := " " + s.theme.strong.Render(counts)
	if s.typing() || len(s.wanted) > 0 {
		left = s.theme.title.Render(" / ") + s.theme.input(s.filter, width/2)
		counts = fmt.Sprintf("%d of %d", s.list.count(), len(s.list.all))
	} else {
		counts = ""
	}
	f := frame{header: spread(left, s.theme.dim.Render(dotted(counts, shortlistOrders[s.order])+" "), width)}
	switch {
	case s.list.count() > 0:
		f.body, f.divider = s.list.view(width, height, nil)
		f.hints = s.list.hints()
		if s.list.selected().Mark == paper.Kept {
			f.hints = f.hints[1:]
		}
		f.hints = append(f.hints, s.keys.hint(actExport, "export"), s.keys.hint(actSearch, "filter"), s.keys.hint(actSort, "sort"),
			s.keys.hint(actNote, "note"), s.keys.hint(actTags, "tags"), s.keys.hint(actOpen, "open"), s.keys.hint(actCopyBibTeX, "copy BibTeX"))
	case len(s.list.all) > 0:
		f.body = s.message(width, "Nothing on the shortlist matches.", "", s.keys.hint(actBack, "clear the filter"))
	default:
		f.body = s.message(width, "Your shortlist is empty.", "Press "+s.keys.label(actKeep)+" on a paper to keep it here.", hint{"1", "go to Search"})
	}
	if s.typing() {
		f.hints = []hint{{"enter", "done"}, {"esc", "clear"}}
	}
	return f
}
