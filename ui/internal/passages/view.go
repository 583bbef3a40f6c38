package passages

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
)

func (s *screen) Count() int { return len(s.highlights) + len(s.passages) }

func (s *screen) divider(index int) string {
	if index == len(s.highlights) {
		return "passages"
	}
	return ""
}

func (s *screen) Item(index, width int, selected, compact bool) []string {
	item := kit.Item{Glyph: " ", Highlight: s.stems}
	var source, remark string
	if index < len(s.highlights) {
		h := s.highlights[index]
		item.Glyph, item.Title = s.Theme.Accent.Render("“"), words.Clean(h.Text)
		source, remark = tex.ToUnicode(h.paper.Title), words.Clean(h.Note)
	} else {
		hit := s.passages[index-len(s.highlights)]
		item.Title, source = words.Clean(hit.sentence), tex.ToUnicode(hit.Paper.Title)
	}
	item.Detail = s.Theme.Dim.Render(source)
	if remark == "" {
		return s.Theme.Item(item, width, selected, compact)
	}
	item.Brief = s.Theme.Good.Render(" ✎ " + words.Shorten(remark, max(width/3, 2)))
	rows := s.Theme.Item(item, width, selected, compact)
	if compact {
		return rows
	}
	return slices.Insert(rows, len(rows)-1, "  "+kit.Pad(s.Theme.Good.Render("✎ "+remark), width-2))
}

func (s *screen) Document(index, width int) kit.Document {
	if index >= len(s.highlights) {
		hit := s.passages[index-len(s.highlights)]
		return s.document(hit.Paper, hit.Paper.ID, hit.Section, hit.Text, width)
	}
	h := s.highlights[index]
	d := s.document(&h.paper.Paper, h.MadeIn(), h.Section, h.Text, width)
	if h.Note != "" {
		d.Add(s.Theme.Hanging("Remark", s.lines(h.Note, width-kit.LabelWidth)))
	}
	return d
}

func (s *screen) document(p *arxiv.Paper, version arxiv.ID, section, text string, width int) kit.Document {
	label := version.String()
	if paper.MayBeOwnFile(label) {
		label = "your PDF"
	}
	head := slices.Concat(
		kit.LimitRows(kit.Wrap(tex.ToUnicode(p.Title), width, s.Theme.Strong), 2, width),
		kit.LimitRows(kit.Wrap(words.Clean(kit.JoinDots(label, section)), width, s.Theme.Dim), 1, width))
	return kit.Document{Head: head, Tail: s.lines(text, width)}
}

// lines keeps the line breaks of a remark or a table.
func (s *screen) lines(text string, width int) (rows []string) {
	for line := range strings.Lines(text) {
		line = words.Clean(line)
		rows = append(rows, kit.Wrap(line, width, s.Theme.Plain, s.stems.Spans(line, s.Theme.Match)...)...)
	}
	return rows
}

func (s *screen) View(width, height int) kit.Frame {
	search := s.Hint(action.Search, "search")
	back := s.Hint(action.Back, "clear")
	f := kit.Frame{Header: s.header(width), Activity: s.search.Activity(), Hints: []kit.Hint{search}}
	if !s.AtTop() { // at the top, the root says that it goes back
		f.Hints = append(f.Hints, back)
	}
	switch {
	case s.Count() > 0:
		f.Body, f.Divider = s.pane.View(width, height, s.banner(width))
		hints := []kit.Hint{s.Hint(action.Read, "read it there")}
		if _, onHighlight := s.current(); onHighlight {
			hints = append(hints, s.Hint(action.Note, "remark"), s.Hint(action.Unmark, "remove"))
		}
		paging := slices.DeleteFunc(s.pane.ReaderHints(), func(h kit.Hint) bool { return h.Key == back.Key })
		f.Hints = slices.Concat(hints, f.Hints, paging)
	case !s.loaded || s.search != nil:
	case s.err != nil:
		f.Body = s.Notice(width, "The texts could not be searched.", kit.ErrorText(s.err)+".")
	case s.query.Text == "":
		f.Body = s.Notice(width, "Nothing is highlighted yet.", s.Keys.Label(action.Highlight)+" marks a sentence in a paper's full text.",
			s.Hint(action.Search, "find a passage in the papers that you have kept and read"))
	case s.searched == 0:
		f.Body = s.Notice(width, "No highlight has those words.", "A paper's text is searched too, once you have kept it and opened it with "+s.Keys.Label(action.FullText)+".")
	default:
		f.Body = s.Notice(width, "Nothing has those words.", "Your highlights were searched, and the "+words.Count(s.searched, "paper")+" that you have kept and read.")
	}
	if s.Typing() {
		f.Hints = []kit.Hint{{Key: "enter", Text: "to the results"}, {Key: "esc", Text: "clear"}}
	}
	return f
}

func (s *screen) banner(width int) []string {
	if s.err == nil {
		return nil
	}
	return kit.Banner("The texts could not be searched. "+kit.ErrorText(s.err)+".", width, s.Theme.Warn)
}

func (s *screen) header(width int) string {
	left, counts := " "+s.Theme.Strong.Render("Highlights"), words.Count(len(s.highlights), "highlight")
	if s.query.Text == "" {
		counts += " in " + words.Count(len(s.papers), "paper")
	} else if s.searched > 0 {
		counts = kit.JoinDots(counts, words.Count(s.searched, "paper")+" searched")
	}
	if s.query.IsOn() {
		left = s.query.View(max(width-len(counts)-8, width/2))
	}
	return kit.Justify(left, s.Theme.Dim.Render(counts+" "), width)
}
