package ui

import (
	"context"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/arxiv"
	blocks "github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/exit"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
)

// referencesScreen is the layer that lists what a paper cites: first the papers, then the entries that lead to none.
type referencesScreen struct {
	*shell
	text   *fulltext.Text
	list   *paperList
	filter wordFilter
	task   *task
	err    error    // why some records are missing
	absent []string // the ids that arXiv says it lacks

	entries map[string]fulltext.Reference // of the papers, by id
	others  []fulltext.Reference
	shown   []fulltext.Reference // the others that pass the filter
}

type referencesFound library.GetResult

func (s *shell) hasReferences(text *fulltext.Text) bool {
	if len(text.References) == 0 {
		s.say("No list of references was found in this text")
	}
	return len(text.References) > 0
}

func (s *shell) listReferences(text *fulltext.Text) tea.Cmd {
	if !s.hasReferences(text) {
		return nil
	}
	r := &referencesScreen{shell: s, text: text}
	r.list = newPaperList(s, func(p *paper.Paper) bool { return r.passes(r.entries[p.ID.Base].String() + " " + p.Title) })
	r.list.content = r
	r.list.explain = r.explain
	r.list.divider = r.divider
	r.filter = wordFilter{list: r.list, field: newInput("words of a reference, or its [number]")}
	s.push(r)
	return r.lookUp()
}

// verifyReferences leaves the Verify tab as it is, and opens a layer like it.
func (s *shell) verifyReferences(text *fulltext.Text) tea.Cmd {
	if !s.hasReferences(text) {
		return nil
	}
	v := newVerifyScreen(s)
	s.push(v)
	name := "references of " + strings.ReplaceAll(text.Paper.ID.String(), "/", "_")
	return v.begin(func(ctx context.Context) ([]cite.Document, error) {
		d, err := citationsIn(ctx, name, text.References...)
		return []cite.Document{d}, err
	})
}

// citedBase is the id of the paper that an entry names, without a version; "" for none.
func citedBase(r fulltext.Reference) string {
	id, _ := arxiv.ParseID(r.ID)
	return id.Base
}

func (s *referencesScreen) lookUp() tea.Cmd {
	var ids []string
	for _, r := range s.text.References {
		if id := citedBase(r); id != "" {
			ids = append(ids, id)
		}
	}
	if len(ids) == 0 {
		s.show(referencesFound{}, nil)
		return nil
	}
	return start(s.shell, &s.task, "looking them up", func(ctx context.Context) (referencesFound, error) {
		found, err := s.service.Library.Get(ctx, library.GetArgs{IDs: ids})
		if exit.Is(err, arxiv.CodeNotFound) {
			return referencesFound{Missing: ids}, nil
		}
		return referencesFound(found), err
	})
}

// show keeps the paper's own order within each group. An entry that repeats a paper is listed once.
func (s *referencesScreen) show(found referencesFound, err error) {
	records := map[string]*paper.Paper{}
	for _, p := range pointers(found.Papers) {
		records[p.ID.Base] = p
	}
	s.err = err
	s.absent = found.Missing
	s.entries = map[string]fulltext.Reference{}
	s.others = nil
	s.list.clear()
	for _, r := range s.text.References {
		id := citedBase(r)
		if _, listed := s.entries[id]; listed {
			continue
		}
		if p := records[id]; p != nil {
			s.entries[id] = r
			s.list.all = append(s.list.all, p)
		} else {
			s.others = append(s.others, r)
		}
	}
	s.refilter()
}

func (s *referencesScreen) passes(text string) bool {
	text = words.Fold(text)
	return !slices.ContainsFunc(s.filter.wanted, func(word string) bool { return !strings.Contains(text, word) })
}

func (s *referencesScreen) refilter() {
	s.shown = slices.DeleteFunc(slices.Clone(s.others), func(r fulltext.Reference) bool { return !s.passes(r.String()) })
	s.list.refilter()
}

func (s *referencesScreen) tab() (string, int) { return "Full text", 0 }
func (s *referencesScreen) typing() bool       { return s.filter.field.Focused() }
func (s *referencesScreen) atTop() bool        { return !s.list.canGoBack() && !s.filter.isOn() }
func (s *referencesScreen) leave()             { stop(&s.task) }

func (s *referencesScreen) receive(msg tea.Msg) tea.Cmd {
	if r, ok := msg.(reply[referencesFound]); ok && r.settles(&s.task) {
		s.show(r.value, r.err)
	}
	s.list.track(msg)
	return nil
}

func (s *referencesScreen) input(msg tea.Msg) tea.Cmd {
	s.list.mouse(msg)
	s.filter.input(msg)
	s.refilter()
	return nil
}

func (s *referencesScreen) actions() []action {
	if s.task != nil {
		return []action{actBack}
	}
	return slices.Concat([]action{actSearch, actRefresh, actVerifyReferences}, listActions)
}

// other is the entry at an index, if that is one with no paper.
func (s *referencesScreen) other(index int) (fulltext.Reference, bool) {
	index -= s.list.count()
	if index < 0 || index >= len(s.shown) {
		return fulltext.Reference{}, false
	}
	return s.shown[index], true
}

func (s *referencesScreen) act(a action) tea.Cmd {
	entry, onOther := s.other(s.list.cursor)
	needsPaper := !slices.Contains(paneActions, a) && a != actExport && len(s.list.picked)+len(s.justKept.awaited) == 0
	switch {
	case a == actSearch:
		s.filter.field.Focus()
	case a == actRefresh:
		return s.lookUp()
	case a == actVerifyReferences:
		return s.verifyReferences(s.text)
	case a == actBack && !s.list.canGoBack():
		s.filter.clear()
		s.refilter()
	case a == actFollow:
		s.askFollow(library.SearchArgs{}, s.list.selected())
	case onOther && a == actFullText:
		return s.pushSearch().run(library.SearchArgs{Query: likelyTitle(s.ctx, entry)})
	case onOther && needsPaper:
		s.say("This entry has no record to act on; %s searches arXiv for it", s.keys.label(actFullText))
	default:
		return s.list.act(a)
	}
	return nil
}

// citationsIn reads each reference as an entry of a bibliography, whose line is its place in the list.
func citationsIn(ctx context.Context, name string, references ...fulltext.Reference) (cite.Document, error) {
	var source blocks.Document
	for i, r := range references {
		r.Label = ""
		source.Blocks = append(source.Blocks, blocks.Block{Kind: blocks.Entry, Place: blocks.Place{Line: i + 1}, Text: r.String()})
	}
	return cite.Of(ctx, name, source)
}

// likelyTitle is the whole entry where no title stands out.
func likelyTitle(ctx context.Context, r fulltext.Reference) string {
	d, _ := citationsIn(ctx, "", r) // it fails only when the program ends
	for _, cited := range slices.Concat(d.References, d.WithoutID) {
		if len(cited.Titles) > 0 {
			return cited.Titles[0].Text
		}
	}
	return r.Text
}
