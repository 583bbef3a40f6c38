package ui

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/skill"
)

// sentencePicker lists an abstract's sentences, and shows each where it stands.
type sentencePicker struct {
	pane
	work      *handCheck
	paper     arxiv.Paper
	abstract  string
	sentences []string // the closest to the claim first
}

func newSentencePicker(w *handCheck, p arxiv.Paper) *sentencePicker {
	inOrder := skill.Sentences(p)
	if len(inOrder) == 0 { // an imported record may have no abstract
		inOrder = []string{tex.ToUnicode(p.Title)}
	}
	s := &sentencePicker{
		work:      w,
		paper:     p,
		abstract:  strings.Join(inOrder, " "),
		sentences: words.Closest(inOrder, w.check.Claim),
	}
	s.pane = pane{shell: w.shell, content: s}
	return s
}

func (s *sentencePicker) count() int { return len(s.sentences) }

func (s *sentencePicker) item(index, width int, selected, compact bool) []string {
	it := listItem{glyph: " ", title: s.sentences[index]}
	evidence := s.work.check.Evidence
	if i := slices.IndexFunc(evidence, func(e check.Evidence) bool { return e.ID == s.paper.ID.String() && e.Quote == it.title }); i >= 0 {
		it.glyph = s.theme.accent.Render("●")
		it.brief = s.theme.verdict(evidence[i].Stance)
	}
	it.detail = it.brief
	return s.theme.item(it, width, selected, compact)
}

// document starts with the sentence whole, since the list may have cut it.
func (s *sentencePicker) document(index, width int) document {
	t, sentence := s.theme, s.sentences[index]
	return document{tail: slices.Concat(
		indent(t.accent.Render("│ "), wrap(sentence, width-2, t.match)), []string{""}, t.paperHead(&paper.Paper{Paper: s.paper}, nil, width), []string{""},
		wrap(s.abstract, width, t.plain, t.quoteSpans(s.abstract, sentence, sentence)...))}
}
