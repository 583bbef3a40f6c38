package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/judge"
	"github.com/papersift/papersift/skill"
)

func (s *checksScreen) view(width, height int) frame {
	if s.work != nil {
		return s.work.view(width, height)
	}
	start := s.keys.hint(actCheck, "check a claim yourself")
	_, unreviewed := s.tab()
	unfinished := 0
	for _, c := range s.checks {
		if c.Verdict == "" {
			unfinished++
		}
	}
	waiting := fmt.Sprintf(" · %d to review", unreviewed-unfinished)
	if unfinished > 0 {
		waiting += fmt.Sprintf(" · %d unfinished", unfinished)
	}
	f := frame{
		header:   " " + s.theme.strong.Render(words.Count(s.count(), "check")) + s.theme.dim.Render(waiting),
		hints:    []hint{start},
		activity: s.reviewing.activity(),
	}
	if s.count() == 0 {
		f.body = s.message(width, "No checks yet.", "When an agent checks a claim with papersift's tools, or cites arXiv in DeepSeek Harness, its evidence appears here for you to review.", start)
		return f
	}
	f.body, f.divider = s.pane.view(width, height, nil)
	c := s.checks[s.cursor]
	f.hints = nil
	if c.Verdict == "" {
		f.hints = append(f.hints, s.keys.hint(actRead, "resume"), s.keys.hint(actDismiss, "discard"))
	} else if len(c.Evidence) > 0 && c.Kind != check.ByHuman {
		f.hints = append(f.hints, s.keys.hint(actConfirm, "confirm"), s.keys.hint(actReject, "reject"))
	}
	if c.Kind != check.ByHuman {
		f.hints = append(f.hints, s.keys.hint(actVerdict, "verdict"))
	}
	if len(c.Evidence) > 1 {
		f.hints = append(f.hints, s.keys.hint(actNextEvidence, "next evidence"))
	}
	f.hints = append(f.hints, s.readerHints()...)
	if len(c.Evidence) > 0 || c.Read != nil {
		f.hints = append(f.hints, s.keys.hint(actFullText, "full text"))
	}
	f.hints = slices.Concat(
		f.hints,
		[]hint{s.keys.hint(actCheck, "new check"), s.keys.hint(actReview, "second opinion"), s.keys.hint(actNote, "note"), s.keys.hint(actExport, "report")},
	)
	return f
}

// verdict styles a verdict, a stance or a citation's status.
func (t *theme) verdict(word string) string {
	style := t.warn
	switch word {
	case skill.Supported, skill.Supports, check.AuditSound, string(judge.Verified):
		style = t.good
	case skill.Contradicted, skill.Contradicts, check.AuditUnsound, string(judge.Mismatch), string(judge.NotFound), string(judge.Invalid):
		style = t.bad
	}
	return style.Render(report.Verdict(word))
}

func checkTitle(c check.Check) string {
	if c.Kind == check.Audited {
		return "Answer: " + linkSyntax.ReplaceAllString(c.Claim, "")
	}
	return c.Claim
}

func (s *checksScreen) item(index, width int, selected, compact bool) []string {
	c, t := s.checks[index], s.theme
	it := listItem{glyph: t.warn.Render("●"), title: checkTitle(c), brief: t.verdict(c.Verdict)}
	if c.Reviewed() {
		it.glyph, it.faded = t.dim.Render("○"), true
		if c.HumanVerdict != c.Verdict {
			it.brief += t.dim.Render(", you: ") + t.verdict(c.HumanVerdict)
		}
	}
	it.detail = it.brief + t.dim.Render(" · "+dotted(c.About, report.Maker(c), c.Day()))
	return t.item(it, width, selected, compact)
}

func (s *checksScreen) document(index, width int) document {
	c, t := s.checks[index], s.theme
	verdict := t.dim.Render(report.Maker(c)+": ") + t.verdict(c.Verdict)
	yours := t.dim.Render("you: " + tally(c))
	if c.Kind == check.Audited {
		verdict = t.dim.Render("citations by "+report.Maker(c)+": ") + t.verdict(c.Verdict)
	}
	if c.Kind == check.ByHuman {
		yours = ""
	} else if c.Reviewed() {
		yours = t.strong.Render("you: ") + t.verdict(c.HumanVerdict)
	}
	for _, round := range slices.Backward(c.Reviews) {
		if round.Error == "" {
			verdict += t.dim.Render(" · reviewer: ") + t.verdict(report.Assessment(round))
			break
		}
	}
	d := document{head: append(atMost(wrap(checkTitle(c), width, t.strong), 2, width), spread(verdict, yours, width))}
	add := func(lines ...string) {
		if len(d.tail) > 0 && len(lines) > 0 {
			d.tail = append(d.tail, "")
		}
		d.tail = append(d.tail, lines...)
	}
	reviews := t.reviewLines(c, width)
	if s.reviewFirst == c.ID {
		add(reviews...)
		reviews = nil
	}
	add(t.aboutLines(c, width)...)
	var source []string
	if len(c.Evidence) > 0 {
		e := c.Evidence[s.current(c)]
		add(s.evidenceLines(c, e, width)...)
		if e.Passage != "" {
			source = t.passageLines(e, width)
		} else if e.Abstract != "" {
			source = t.abstractLines(e, width)
		}
	}
	if c.Read != nil && c.Read.Abstract != "" && len(c.Evidence) == 0 {
		source = t.abstractLines(check.Evidence{ID: c.Read.ID, Abstract: c.Read.Abstract}, width)
	}
	add(t.searches(c.Searches, width)...)
	add(reviews...)
	add(source...)
	if c.Note != "" {
		add(t.hanging("Note", t.markdown(c.Note, width-labelWidth))...)
	}
	label := "Summary"
	if c.Kind == check.Audited {
		label = "Answer"
	}
	add(t.labelled(label, c.Summary, width)...)
	add(t.labelled("Caveats", words.Printable(strings.Join(c.Caveats, "\n")), width)...)
	return d
}

// aboutLines names the one paper that a check is about, and what was read of it.
func (t *theme) aboutLines(c check.Check, width int) []string {
	lines := t.labelled("About", report.About(c), width)
	if c.Read != nil {
		lines = append(lines, t.labelled("Read", c.Read.String(), width)...)
	}
	var closest []string
	for _, sentence := range report.Closest(c) {
		closest = append(closest, "“"+words.Clean(sentence)+"”")
	}
	return append(lines, t.labelled("Closest", strings.Join(closest, "\n"), width)...)
}

func (t *theme) abstractLines(e check.Evidence, width int) []string {
	text := strings.Join(skill.Sentences(arxiv.Paper{Abstract: e.Abstract}), " ")
	heading := t.title.Render("Abstract of " + e.ID + ", as it was read")
	return append([]string{heading}, wrap(text, width, t.plain, t.quoteSpans(text, e.Sentence, e.Matched)...)...)
}

func (t *theme) searches(searches []skill.Search, width int) []string {
	var lines []string
	for _, search := range searches {
		lines = append(lines, report.Search(search))
	}
	return t.labelled("Searched", strings.Join(lines, "\n"), width)
}

// tally says how the review of a check's evidence stands, once it has begun.
func tally(c check.Check) string {
	decided := 0
	for _, e := range c.Evidence {
		if e.Decision != "" {
			decided++
		}
	}
	if decided == 0 {
		return "not reviewed"
	}
	return fmt.Sprintf("%d of %d decided, no verdict", decided, len(c.Evidence))
}

// evidenceLines leads with the whole sentence, so that a clipped word is seen without paging.
func (s *checksScreen) evidenceLines(c check.Check, e check.Evidence, width int) []string {
	t := s.theme
	standing := t.dim.Render(paper.StandingLabel(e.Standing))
	if e.Standing == arxiv.Withdrawn {
		standing = t.bad.Render(paper.StandingLabel(e.Standing))
	}
	heading := t.title.Render(fmt.Sprintf("Evidence %d of %d", s.current(c)+1, len(c.Evidence))) + "  " + t.verdict(cmp.Or(e.Stance, string(e.Status))) + "  " + e.ID + "  " + standing
	text := cmp.Or(e.Sentence, e.Quote)
	quotation := wrap(text, width-2, t.plain, t.quoteSpans(text, e.Sentence, e.Matched)...)
	if isTable(e.Passage) {
		text = drawable(underHead(e.Passage, text))
		quotation = t.drawPassage(text, width-2, t.quoteSpans(text, e.Sentence, e.Matched))
	}
	lines := slices.Concat([]string{spread(heading, t.decision(e.Decision), width)},
		wrap(dotted(tex.ToUnicode(e.Title), words.Clean(e.Section)), width, t.dim),
		indent(t.accent.Render("│ "), quotation))
	for _, f := range e.Findings {
		lines = append(lines, t.labelled(string(f.Level), words.Clean(report.Finding(f)), width)...)
	}
	return lines
}

// passageLines shows a quotation from a paper's body where it stands.
func (t *theme) passageLines(e check.Evidence, width int) []string {
	text := drawable(e.Passage)
	return slices.Concat(
		wrap("From "+words.Clean(e.Section)+" of "+e.ID+", as it was read", width, t.title),
		t.drawPassage(text, width, t.quoteSpans(text, e.Sentence, e.Matched)),
	)
}

// quoteSpans marks the quoted part of a sentence, where that sentence stands in text.
func (t *theme) quoteSpans(text, sentence, matched string) []span {
	at := strings.Index(text, sentence)
	within := strings.Index(sentence, matched)
	if matched == "" || at < 0 || within < 0 {
		return nil
	}
	return []span{{at + within, at + within + len(matched), t.quoted()}}
}

func (t *theme) quoted() lipgloss.Style { return t.match.Underline(true).UnderlineSpaces(true) }

var linkSyntax = lazyregexp.New(`\]\([^)]*\)?|[\[*#]`)
