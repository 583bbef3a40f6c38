package checks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/quote"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/judge"
	"github.com/papersift/papersift/skill"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/typeset"
)

func (s *Screen) View(width, height int) kit.Frame {
	if s.work != nil {
		return s.work.view(width, height)
	}
	start := s.Hint(action.Check, "check a claim yourself")
	_, unreviewed := s.Tab()
	unfinished := kit.Count(s.checks, func(c check.Check) bool { return c.Verdict == "" })
	waiting := fmt.Sprintf(" · %d to review", unreviewed-unfinished)
	if disputed := kit.Count(s.checks, func(c check.Check) bool { return c.Disputed && !c.Reviewed() }); disputed > 0 {
		waiting += fmt.Sprintf(" · %d disputed", disputed)
	}
	if unfinished > 0 {
		waiting += fmt.Sprintf(" · %d unfinished", unfinished)
	}
	f := kit.Frame{
		Header:   " " + s.Theme.Strong.Render(words.Count(s.Count(), "check")) + s.Theme.Dim.Render(waiting),
		Hints:    []kit.Hint{start},
		Activity: s.reviewing.Activity(),
	}
	if s.Count() == 0 {
		f.Body = s.Notice(width, "No checks yet.", "When an agent checks a claim with papersift's tools, or cites arXiv in DeepSeek Harness, its evidence appears here for you to review.", start)
		return f
	}
	f.Body, f.Divider = s.Pane.View(width, height, nil)
	c := s.checks[s.Cursor]
	f.Hints = nil
	if c.Verdict == "" {
		f.Hints = append(f.Hints, s.Hint(action.Read, "resume"), s.Hint(action.Dismiss, "discard"))
	} else if len(c.Evidence) > 0 && c.Kind != check.ByHuman {
		f.Hints = append(f.Hints, s.Hint(action.Confirm, "confirm"), s.Hint(action.Reject, "reject"))
	}
	if c.Kind != check.ByHuman {
		f.Hints = append(f.Hints, s.Hint(action.Verdict, "verdict"))
	}
	if len(c.Evidence) > 1 {
		f.Hints = append(f.Hints, s.Hint(action.NextEvidence, "next evidence"))
	}
	f.Hints = append(f.Hints, s.ReaderHints()...)
	if len(c.Evidence) > 0 || c.Read != nil {
		f.Hints = append(f.Hints, s.Hint(action.FullText, "full text"))
	}
	f.Hints = append(f.Hints, s.Hint(action.Check, "new check"), s.Hint(action.Review, "second opinion"), s.Hint(action.Note, "note"), s.Hint(action.Export, "report"))
	return f
}

// styleVerdict styles a verdict, a stance or a citation's status.
func styleVerdict(t *kit.Theme, word string) string {
	style := t.Warn
	switch word {
	case skill.Supported, skill.Supports, check.AuditSound, string(judge.Verified):
		style = t.Good
	case skill.Contradicted, skill.Contradicts, check.AuditUnsound, string(judge.Mismatch), string(judge.NotFound), string(judge.Invalid):
		style = t.Bad
	}
	return style.Render(report.Verdict(word))
}

// makersVerdict never shows a disputed verdict in the colour of a sound one.
func makersVerdict(t *kit.Theme, c check.Check) string {
	if c.Disputed {
		return t.Warn.Render(report.Verdict(c.Verdict) + ", disputed")
	}
	return styleVerdict(t, c.Verdict)
}

func checkTitle(c check.Check) string {
	if c.Kind == check.Audited {
		return "Answer: " + linkSyntax.ReplaceAllString(c.Claim, "")
	}
	return c.Claim
}

func (s *Screen) Item(index, width int, selected, compact bool) []string {
	c, t := s.checks[index], s.Theme
	it := kit.Item{Glyph: t.Warn.Render("●"), Title: checkTitle(c), Brief: makersVerdict(t, c)}
	if c.Reviewed() {
		it.Glyph, it.Faded = t.Dim.Render("○"), true
		if c.HumanVerdict != c.Verdict {
			it.Brief += t.Dim.Render(", you: ") + styleVerdict(t, c.HumanVerdict)
		}
	}
	it.Detail = it.Brief + t.Dim.Render(" · "+kit.JoinDots(c.About, report.Maker(c), c.Day()))
	return t.Item(it, width, selected, compact)
}

func (s *Screen) Document(index, width int) kit.Document {
	c, t := s.checks[index], s.Theme
	verdict := t.Dim.Render(report.Maker(c)+": ") + makersVerdict(t, c)
	yours := t.Dim.Render("you: " + tally(c))
	if c.Kind == check.Audited {
		verdict = t.Dim.Render("citations by "+report.Maker(c)+": ") + styleVerdict(t, c.Verdict)
	}
	if c.Kind == check.ByHuman {
		yours = ""
	} else if c.Reviewed() {
		yours = t.Strong.Render("you: ") + styleVerdict(t, c.HumanVerdict)
	}
	for _, round := range slices.Backward(c.Reviews) {
		if round.Error == "" {
			verdict += t.Dim.Render(" · reviewer: ") + styleVerdict(t, report.Assessment(round))
			break
		}
	}
	d := kit.Document{Head: append(kit.LimitRows(kit.Wrap(checkTitle(c), width, t.Strong), 2, width), kit.Justify(verdict, yours, width))}
	reviews := reviewLines(t, c, width)
	if s.reviewFirst == c.ID {
		d.Add(reviews)
		reviews = nil
	}
	d.Add(append(t.Labelled("Disputed", report.Disputed(c), width), aboutLines(t, c, width)...))
	var source []string
	if len(c.Evidence) > 0 {
		e := c.Evidence[s.current(c)]
		d.Add(s.evidenceLines(c, e, width))
		if e.Passage != "" {
			source = passageLines(t, e, width)
		} else if e.Abstract != "" {
			source = abstractLines(t, e, width)
		}
	}
	if c.Read != nil && c.Read.Abstract != "" && len(c.Evidence) == 0 {
		source = abstractLines(t, check.Evidence{ID: c.Read.ID, Abstract: c.Read.Abstract}, width)
	}
	d.Add(searchLines(t, c.Searches, width))
	d.Add(reviews)
	d.Add(source)
	d.Add(s.Note(c.Note, width))
	label := "Summary"
	if c.Kind == check.Audited {
		label = "Answer"
	}
	d.Add(t.Labelled(label, c.Summary, width))
	d.Add(t.Labelled("Caveats", words.Printable(strings.Join(c.Caveats, "\n")), width))
	return d
}

// aboutLines names the one paper that a check is about, and what was read of it.
func aboutLines(t *kit.Theme, c check.Check, width int) []string {
	lines := t.Labelled("About", report.About(c), width)
	if c.Read != nil {
		lines = append(lines, t.Labelled("Read", c.Read.String(), width)...)
	}
	var closest []string
	for _, sentence := range report.Closest(c) {
		closest = append(closest, "“"+words.Clean(sentence)+"”")
	}
	return append(lines, t.Labelled("Closest", strings.Join(closest, "\n"), width)...)
}

func abstractLines(t *kit.Theme, e check.Evidence, width int) []string {
	text := strings.Join(skill.Sentences(arxiv.Paper{Abstract: e.Abstract}), " ")
	heading := t.Title.Render("Abstract of " + e.ID + ", as it was read")
	return append([]string{heading}, kit.Wrap(text, width, t.Plain, quoteSpans(t, text, e.Sentence, e.Matched)...)...)
}

func searchLines(t *kit.Theme, searches []skill.Search, width int) []string {
	var lines []string
	for _, search := range searches {
		lines = append(lines, report.Search(search))
	}
	return t.Labelled("Searched", strings.Join(lines, "\n"), width)
}

// tally describes how much of a check's evidence has been decided.
func tally(c check.Check) string {
	decided := kit.Count(c.Evidence, func(e check.Evidence) bool { return e.Decision != "" })
	if decided == 0 {
		return "not reviewed"
	}
	return fmt.Sprintf("%d of %d decided, no verdict", decided, len(c.Evidence))
}

// evidenceLines leads with the whole sentence, so that a clipped word is seen without paging.
func (s *Screen) evidenceLines(c check.Check, e check.Evidence, width int) []string {
	t := s.Theme
	standing := t.Dim.Render(paper.StandingLabel(e.Standing))
	if e.Standing == arxiv.Withdrawn {
		standing = t.Bad.Render(paper.StandingLabel(e.Standing))
	}
	heading := t.Title.Render(fmt.Sprintf("Evidence %d of %d", s.current(c)+1, len(c.Evidence))) + "  " + styleVerdict(t, cmp.Or(e.Stance, string(e.Status))) + "  " + e.ID + "  " + standing
	text := cmp.Or(e.Sentence, e.Quote)
	quotation := kit.Wrap(text, width-2, t.Plain, quoteSpans(t, text, e.Sentence, e.Matched)...)
	if quote.IsTable(e.Passage) {
		text = words.Printable(quote.WithHeader(e.Passage, text))
		quotation = typeset.DrawPassage(t, text, width-2, quoteSpans(t, text, e.Sentence, e.Matched))
	}
	lines := slices.Concat([]string{kit.Justify(heading, t.Decision(e.Decision), width)},
		kit.Wrap(kit.JoinDots(tex.ToUnicode(e.Title), words.Clean(e.Section)), width, t.Dim),
		kit.Indent(t.Accent.Render("│ "), quotation),
		t.Labelled("Doubt", words.Clean(e.Objection), width))
	for _, f := range e.Findings {
		lines = append(lines, t.Labelled(string(f.Level), words.Clean(report.Finding(f)), width)...)
	}
	return lines
}

// passageLines shows a quotation from a paper's body where it stands.
func passageLines(t *kit.Theme, e check.Evidence, width int) []string {
	text := words.Printable(e.Passage)
	return slices.Concat(
		kit.Wrap("From "+words.Clean(e.Section)+" of "+e.ID+", as it was read", width, t.Title),
		typeset.DrawPassage(t, text, width, quoteSpans(t, text, e.Sentence, e.Matched)),
	)
}

// quoteSpans marks the quoted part of a sentence, where that sentence stands in text.
func quoteSpans(t *kit.Theme, text, sentence, matched string) []kit.Span {
	at := strings.Index(text, sentence)
	within := strings.Index(sentence, matched)
	if matched == "" || at < 0 || within < 0 {
		return nil
	}
	return []kit.Span{{Start: at + within, End: at + within + len(matched), Style: t.Quoted()}}
}

var linkSyntax = lazyregexp.New(`\]\([^)]*\)?|[\[*#]`)
