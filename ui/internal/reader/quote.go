package reader

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/quote"
	"github.com/papersift/papersift/skill"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
	"github.com/papersift/papersift/ui/internal/typeset"
)

// sentences cuts a part as a check does: a table into its rows.
func (p *pager) sentences(index int) (all []extent) {
	if !p.parts[index].Quotable() {
		return nil
	}
	text := p.parts[index].Text
	end := 0
	for _, sentence := range (skill.Passage{Text: text}).Sentences() {
		if at := strings.Index(text[end:], sentence); at >= 0 && strings.Trim(sentence, "| ") != "" {
			end += at + len(sentence)
			all = append(all, extent{index, end - len(sentence), end})
		}
	}
	return all
}

// beginPicking starts on the sentence with the current match, or else on the first that starts in view.
func (s *screen) beginPicking() {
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
		for _, sentence := range s.pager.sentences(r.Part) {
			if first, last := s.pager.rowsOf(sentence); first >= s.pager.top || last >= s.pager.top+s.pager.height-1 {
				s.pick(sentence)
				return
			}
		}
	}
	s.Say("There is no passage on the screen to pick")
}

func (s *screen) pick(sentence extent) {
	s.picked = &sentence
	s.layOut() // a remark takes rows
	s.pager.reveal(sentence)
}

func (s *screen) pickSentence(step int) {
	if next, found := neighbour(s.pager, s.pager.sentences, s.picked.part, *s.picked, step); found {
		s.pick(next)
	}
}

func (s *screen) pickPassage(step int) {
	if others := nextItems(s.pager, s.pager.sentences, s.picked.part, step); len(others) > 0 {
		s.pick(others[0])
	}
}

// actOnPick reports whether a key has a meaning for the picked sentence. Any other ends the picking.
func (s *screen) actOnPick(a action.Action) bool {
	from := s.pager.parts[s.picked.part]
	sentence := from.Text[s.picked.start:s.picked.end]
	stance, judges := kit.Stances[a]
	switch {
	case (s.highlighting || a == action.Highlight) && s.actOnHighlight(a):
	case a == action.Down:
		s.pickSentence(1)
	case a == action.Up:
		s.pickSentence(-1)
	case a == action.NextSegment || a == action.PageDown:
		s.pickPassage(1)
	case a == action.PrevSegment || a == action.PageUp:
		s.pickPassage(-1)
	case judges && s.checking():
		s.recordShown()
		s.Send(kit.QuoteWanted{From: skill.Passage{Paper: s.paper.Paper, Section: from.Section, Text: from.Text}, Sentence: sentence, Stance: stance})
	case a == action.Read:
		s.quoteIntoNote(from, sentence)
	case a == action.Quote:
		s.quoteIntoNote(from, from.Text)
	default:
		s.picked = nil
		return a == action.Back
	}
	return true
}

// quotation returns text as a Markdown block quotation that ends with its source.
func (s *screen) quotation(from typeset.Part, text string) string {
	if from.Kind == fulltext.Table {
		text = quote.WithHeader(from.Text, text)
	}
	switch from.Kind {
	case fulltext.Table, fulltext.Formula, fulltext.Listing:
		text = "    " + strings.ReplaceAll(text, "\n", "\n>     ") + "\n>\n>"
	default:
		text = export.MarkdownLabel(text)
	}
	return "> " + text + " (" + s.paper.ID.String() + ", " + export.MarkdownLabel(from.Section) + ")"
}

func (s *screen) quoteIntoNote(from typeset.Part, text string) {
	s.picked = nil
	status := kit.JoinDots("Quoted into the note", s.Keys.Label(action.Note)+" edits it")
	triage.EditMarks(s.Env, []paper.Paper{s.paper}, library.Change{AddNote: s.quotation(from, text)}, status)
}

// checking reports whether the paper is being read for the check by hand that is under way.
func (s *screen) checking() bool { return s.check != nil && s.check.Verdict == "" }

// recordShown adds the passages on the screen to the check's trail, each once.
func (s *screen) recordShown() {
	if !s.checking() {
		return
	}
	var passages []fulltext.Passage
	for _, r := range s.pager.inView() {
		if p := s.pager.parts[r.Part]; p.Quotable() && !s.recorded[p.Place] {
			s.recorded[p.Place] = true
			passages = append(passages, fulltext.Passage{Section: p.Section, Text: p.Text, Kind: p.Kind})
		}
	}
	if len(passages) > 0 {
		s.Send(kit.PassagesShown{Paper: s.paper.Paper, Passages: passages})
	}
}

// quotedSentences returns the sentence that the text was opened on, and the check's evidence from it.
func (s *screen) quotedSentences() []string {
	sentences := []string{s.sought}
	if s.checking() {
		for _, e := range s.check.Evidence {
			if e.ID == s.paper.ID.String() {
				sentences = append(sentences, e.Sentence)
			}
		}
	}
	return slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" })
}
