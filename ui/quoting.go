package ui

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/skill"
)

// stances are what the keys say of a sentence in a check by hand.
var stances = map[action]string{actConfirm: skill.Supports, actReject: skill.Contradicts, actUnmark: ""}

// sentences cuts a part as a check does: a table into its rows.
func (p *pager) sentences(index int) (all []stretch) {
	if !p.parts[index].quotable() {
		return nil
	}
	text := p.parts[index].text
	end := 0
	for _, sentence := range (skill.Passage{Text: text}).Sentences() {
		if at := strings.Index(text[end:], sentence); at >= 0 && strings.Trim(sentence, "| ") != "" {
			end += at + len(sentence)
			all = append(all, stretch{index, end - len(sentence), end})
		}
	}
	return all
}

// beginPicking starts on the sentence with the current match, or else on the first that starts in view.
func (s *textScreen) beginPicking() {
	if s.matchInView() {
		match := s.search.matches[s.search.current]
		for _, sentence := range s.pager.sentences(match.part) {
			if match.start < sentence.end {
				s.pick(sentence)
				return
			}
		}
	}
	for _, r := range s.pager.inView() {
		for _, sentence := range s.pager.sentences(r.part) {
			if first, last := s.pager.rowsOf(sentence); first >= s.pager.top || last >= s.pager.top+s.pager.height-1 {
				s.pick(sentence)
				return
			}
		}
	}
	s.say("There is no passage on the screen to quote")
}

func (s *textScreen) pick(sentence stretch) {
	s.picked = &sentence
	s.pager.reveal(sentence)
}

func (s *textScreen) pickSentence(step int) {
	sentences := s.pager.sentences(s.picked.part)
	if next := slices.Index(sentences, *s.picked) + step; next >= 0 && next < len(sentences) {
		s.pick(sentences[next])
	} else if others := s.nextPassage(step); len(others) > 0 && step < 0 {
		s.pick(others[len(others)-1])
	} else if len(others) > 0 {
		s.pick(others[0])
	}
}

func (s *textScreen) pickPassage(step int) {
	if others := s.nextPassage(step); len(others) > 0 {
		s.pick(others[0])
	}
}

// nextPassage returns the sentences of the passage after the picked one, or before it.
func (s *textScreen) nextPassage(step int) []stretch {
	for i := s.picked.part + step; i >= 0 && i < len(s.pager.parts); i += step {
		if sentences := s.pager.sentences(i); len(sentences) > 0 {
			return sentences
		}
	}
	return nil
}

// actOnPick reports whether a key has a meaning for the picked sentence. Any other ends the picking.
func (s *textScreen) actOnPick(a action) bool {
	from := s.pager.parts[s.picked.part]
	sentence := from.text[s.picked.start:s.picked.end]
	stance, judges := stances[a]
	switch {
	case a == actDown:
		s.pickSentence(1)
	case a == actUp:
		s.pickSentence(-1)
	case a == actNextSegment || a == actPageDown:
		s.pickPassage(1)
	case a == actPrevSegment || a == actPageUp:
		s.pickPassage(-1)
	case judges && s.checking():
		s.recordShown()
		s.quote(s.check.check.ID, skill.Passage{Paper: s.paper.Paper, Section: from.section, Text: from.text}, sentence, stance)
	case a == actRead:
		s.quoteIntoNote(from, sentence)
	case a == actQuote:
		s.quoteIntoNote(from, from.text)
	default:
		s.picked = nil
		return a == actBack
	}
	return true
}

// quotation is text as a Markdown block quotation that ends with its source.
func (s *textScreen) quotation(from part, text string) string {
	if from.kind == fulltext.Table {
		text = underHead(from.text, text)
	}
	switch from.kind {
	case fulltext.Table, fulltext.Formula, fulltext.Listing:
		text = "    " + strings.ReplaceAll(text, "\n", "\n>     ") + "\n>\n>"
	default:
		text = export.MarkdownLabel(text)
	}
	return "> " + text + " (" + s.paper.ID.String() + ", " + export.MarkdownLabel(from.section) + ")"
}

func (s *textScreen) quoteIntoNote(from part, text string) {
	s.picked = nil
	status := dotted("Quoted into the note", s.keys.label(actNote)+" edits it")
	s.edit([]paper.Paper{s.paper}, library.Change{AddNote: s.quotation(from, text)}, status, nil)
}

// checking reports whether the paper is being read for the check by hand that is under way.
func (s *textScreen) checking() bool { return s.check != nil && s.check == s.work }

// recordShown adds the passages on the screen to the check's trail, each once.
func (s *textScreen) recordShown() {
	if !s.checking() {
		return
	}
	var passages []fulltext.Passage
	for _, r := range s.pager.inView() {
		if p := s.pager.parts[r.part]; p.quotable() && !s.recorded[p.place] {
			s.recorded[p.place] = true
			passages = append(passages, fulltext.Passage{Section: p.section, Text: p.text, Kind: p.kind})
		}
	}
	if len(passages) == 0 {
		return
	}
	record := s.paper.Paper
	s.check.step(false, func(ctx context.Context, trail core.Trail) error {
		if notes := trail.ReadBody(ctx, record, passages); len(notes) > 0 {
			return errors.New(strings.Join(notes, " "))
		}
		return nil
	})
}

// quotedSentences are those to point out: the check's evidence from this paper, or the one that it was opened on.
func (s *textScreen) quotedSentences() []string {
	sentences := []string{s.sought}
	if s.checking() {
		for _, e := range s.check.check.Evidence {
			if e.ID == s.paper.ID.String() {
				sentences = append(sentences, e.Sentence)
			}
		}
	}
	return slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" })
}
