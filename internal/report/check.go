package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/check/review"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/quote"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/skill"
)

// Verdict words a verdict; a check without one is half done.
func Verdict(verdict string) string {
	return strings.ReplaceAll(cmp.Or(verdict, "unfinished"), "_", " ")
}

// Disputed explains a disputed check; it is "" for any other.
func Disputed(c check.Check) string {
	if !c.Disputed {
		return ""
	}
	var numbers []string
	for i, e := range c.Evidence {
		if e.Objection != "" {
			numbers = append(numbers, fmt.Sprint(i+1))
		}
	}
	return "The agent insisted on evidence " + strings.Join(numbers, ", ") + " after papersift refused it. Either may be wrong."
}

// Maker names who made a check.
func Maker(c check.Check) string {
	if c.Kind == check.ByHuman {
		return "you"
	}
	return cmp.Or(c.Model, "an agent")
}

// About names the one paper that a check is about, or is "".
func About(c check.Check) string {
	if c.Read == nil {
		return c.About
	}
	return c.Read.ID + ", " + tex.ToUnicode(c.Read.Title)
}

// Closest is what stands in for evidence where a paper was found not to say so.
func Closest(c check.Check) []string {
	if c.Read == nil || len(c.Evidence) > 0 {
		return nil
	}
	return c.Read.Closest
}

// Search words one search of a trail, with how it matched.
func Search(s skill.Search) string {
	asked := s.Filters
	if s.Asked != "" {
		asked = append([]string{"“" + s.Asked + "”"}, asked...)
	}
	text := strings.Join(asked, ", ") + ": " + words.Count(s.Hits, "hit") + " by " + s.Strategy
	if s.Relaxed && s.Hits > 0 {
		text += " (approximate)"
	}
	if s.Library {
		text += ", only in the papers seen before"
	}
	return text
}

// Check writes a check as Markdown.
func Check(c check.Check, demo bool) []byte {
	var m markdown
	m.line("# Check %s: %s\n", c.ID, c.Claim)
	if demo {
		m.line("*%s*\n", config.DemoNotice)
	}
	m.item("About", About(c))
	m.item("Verdict", Verdict(c.Verdict))
	m.item("Disputed", Disputed(c))
	if c.Read != nil {
		m.item("Read", c.Read.String())
	}
	by := "Made by"
	if c.Kind == check.Audited {
		by = "Answer by"
	}
	m.item(by, Maker(c)+", "+c.Day())
	if c.Kind != check.ByHuman {
		m.item("Your verdict", Verdict(cmp.Or(c.HumanVerdict, "not reviewed")))
	}
	m.item("Your note", c.Note)
	for paragraph := range strings.SplitSeq(c.Summary, "\n\n") {
		if paragraph != "" {
			m.line("\n%s", paragraph)
		}
	}
	m.section("Evidence", len(c.Evidence))
	for _, e := range c.Evidence {
		m.line("### %s: %s\n", e.ID, cmp.Or(e.Stance, string(e.Status)))
		if !m.marked(e.Sentence, e.Matched) {
			m.line("> %s\n", e.Quote)
		}
		m.item("Objection", e.Objection)
		m.item("Section", e.Section)
		m.item("Paper", strings.TrimSuffix(tex.ToUnicode(e.Title)+" ("+paper.StandingLabel(e.Standing)+")", " ()"))
		for _, f := range e.Findings {
			m.item(f.Code, Finding(f))
		}
		m.item("Your decision", e.Decision)
		m.line("")
		m.passage(e)
	}
	m.section("The closest sentences that were read", len(Closest(c)))
	for _, sentence := range Closest(c) {
		m.line("> %s\n", sentence)
	}
	m.section("Independent review", len(c.Reviews))
	for _, round := range c.Reviews {
		m.line("### %s\n", Round(round))
		for _, line := range RoundLines(round) {
			m.line("%s\n", line)
		}
	}
	m.section("Searches", len(c.Searches))
	for _, s := range c.Searches {
		m.line("- %s; sent as %s", Search(s), s.Sent)
	}
	m.section("Caveats", len(c.Caveats))
	for _, caveat := range c.Caveats {
		m.line("- %s", caveat)
	}
	return []byte(strings.ReplaceAll(m.String(), "\n\n\n", "\n\n"))
}

// marked quotes a text with a part of it in bold, if it has that part.
func (m *markdown) marked(text, part string) (found bool) {
	before, after, found := strings.Cut(text, part)
	if !found || part == "" {
		return false
	}
	m.line("> %s"+spaceAt(before, true)+"**%s**"+spaceAt(after, false)+"%s\n", before, part, after)
	return true
}

// passage shows all that stands around a quotation from a paper's body.
func (m *markdown) passage(e check.Evidence) {
	if e.Passage == "" || e.Passage == e.Sentence {
		return
	}
	m.line("In its passage:\n")
	switch {
	case quote.IsTable(e.Passage):
		m.WriteString(tableMarkdown(e.Passage) + "\n\n")
	case !m.marked(words.Clean(e.Passage), e.Matched):
		m.line("> %s\n", e.Passage)
	}
}

// spaceAt gives back the space at one end of text, which escaping trims.
func spaceAt(text string, end bool) string {
	if end && strings.HasSuffix(text, " ") || !end && strings.HasPrefix(text, " ") {
		return " "
	}
	return ""
}

// Round says who reviewed whom, and what they concluded.
func Round(r review.Round) string {
	reviewer := cmp.Or(r.ReviewerFamily, "family unknown") + ", effort " + cmp.Or(r.Effort, "default")
	executor := strings.TrimSuffix(r.Executor+" ("+r.ExecutorFamily+")", " ()")
	return fmt.Sprintf("%s (%s), reviewing %s: %s", r.Reviewer, reviewer, executor, Assessment(r))
}

// Assessment is a round's conclusion in a word or two.
func Assessment(r review.Round) string {
	if r.Error != "" {
		return "no answer"
	}
	return cmp.Or(r.Assessment, "not parsed")
}

// RoundLines is the rest of a round, as plain text.
func RoundLines(r review.Round) []string {
	var lines []string
	if r.Reply != "" {
		lines = append(lines, "Reply: "+r.Reply)
	}
	lines = append(lines, cmp.Or(r.Error, r.Reasoning, r.Text))
	for _, q := range r.Quotes {
		found := "is NOT in what was read"
		if q.Found {
			found = "is in what was read"
		}
		lines = append(lines, strings.TrimSuffix(fmt.Sprintf("“%s” %s of %s", q.Quote, found, q.ID), " of "))
	}
	return lines
}
