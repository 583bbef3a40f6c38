package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/claim"
	"github.com/papersift/papersift/internal/verify/judge"
)

const longestSentence = 400

// verification gives each paper a line. It ends with the problems and the verdict, where a terminal leaves the reader.
func (p *printer) verification(v verify.Result, withLinks bool) {
	if withLinks {
		p.links(v)
	}
	groups := problemsLast(v)
	for _, g := range groups {
		p.printf("%s%s", p.paperHeading(g), p.paperDetails(v, g))
	}
	for _, key := range v.Dangling {
		p.printf("%s: %s %s", words.Clean(key.Places[0].Where()), warn.Render("! key"), words.Clean(key.Message))
	}
	for _, entry := range v.NotChecked {
		if entry.Suggested != nil {
			p.printf("%s: no id; arXiv has that title as %s", words.Clean(entry.Where()), entry.Suggested.ID)
		}
	}
	for _, d := range v.Detached {
		p.paragraph(0, faint, words.Clean("No longer cited, "+report.Detached(d)))
	}
	if v.All {
		p.skipped(v)
	}
	if others := v.Others(); others != "" && !withLinks {
		p.paragraph(0, faint, "Not checked: "+others+".")
	}
	for _, line := range report.Diagnoses(v) {
		p.paragraph(0, plain, line)
	}
	if v.Summary.Unlisted > 0 {
		p.paragraph(0, faint, "Unlisted: no catalog has it. That proves little, so look for it yourself.")
	}
	p.paragraph(0, faint, report.Caution(v))
	p.notes(v.Notes)
	p.paragraph(0, strong, v.Summary.String())
}

// nextStep is the one thing most worth doing after a report, or "". It is pressing if a reference is in doubt.
func nextStep(v verify.Result, withLinks bool) (step string, pressing bool) {
	s := v.Summary
	hasClaims := slices.ContainsFunc(v.Citations, func(c verify.Citation) bool {
		return slices.ContainsFunc(c.Claims, func(one verify.Claim) bool { return one.Compared })
	})
	switch {
	case s.Mismatch+s.NotFound+s.Invalid+s.Warnings > 0:
		return "add -i to go through the problems and decide on each.", true
	case s.Unchecked > 0:
		return "run this again when the services can be asked, to check the rest.", true
	case s.Checkable > 0:
		return "add --all to look up " + words.Count(s.Checkable, "entry") + " with no arXiv id at doi.org, Crossref and dblp.", true
	case hasClaims:
		return "add -i to see each claim beside its paper's closest sentence.", false
	case v.Others() != "" && !withLinks:
		return "add --links to list the other links and the paragraphs that cite nothing.", false
	}
	return "", false
}

func problemsLast(v verify.Result) []verify.Group {
	return slices.SortedStableFunc(slices.Values(v.InOrder()), func(a, b verify.Group) int { return cmp.Compare(b[0].Severity(), a[0].Severity()) })
}

// skipped gives a line to each reason for which entries were not looked up.
func (p *printer) skipped(v verify.Result) {
	places := map[string][]verify.Place{}
	for _, entry := range v.NotChecked {
		places[entry.Reason] = append(places[entry.Reason], entry.Place)
	}
	for _, reason := range slices.Sorted(maps.Keys(places)) {
		p.paragraph(0, faint, words.Clean("Not checked ("+reason+"): "+words.Count(len(places[reason]), "entry")+", at "+report.Places(v, places[reason])+"."))
	}
}

func (p *printer) paperHeading(g verify.Group) string {
	c, claims := g.ReferenceAlone(), g.ClaimCounts()
	style := []lipgloss.Style{verify.Failed: bad, verify.Unsettled: warn, verify.Doubted: warn, verify.Sound: good}[c.Severity()]
	status := string(c.Status)
	if claims.String() != "" && !c.Status.Fails() {
		status = "reference " + status
	}
	line := fmt.Sprintf("%s: %s", words.Clean(g.Lead().Where()), style.Render(report.Glyph(c)+" "+status))
	if name := cmp.Or(c.ID, c.Cited.Key); name != "" {
		line += " " + words.Clean(name)
	}
	var remarks []string
	if len(g) > 1 {
		remarks = append(remarks, "cited "+words.Count(len(g), "time"))
	}
	if confirmed := report.Confirmed(g); confirmed != "" && c.ID != "" {
		remarks = append(remarks, confirmed)
	}
	if g.RetractionUnknown() {
		remarks = append(remarks, "retraction not checked")
	}
	if len(remarks) > 0 {
		line += faint.Render(" (" + strings.Join(remarks, ", ") + ")")
	}
	switch {
	case claims.InDoubt > 0:
		line += " · " + warn.Render("! "+claims.String())
	case claims.Unjudged+claims.Supported > 0:
		line += faint.Render(" · " + claims.String())
	}
	isSound := g[0].Severity() == verify.Sound
	if c.ID == "" {
		line += "  " + words.Shorten(words.Clean(c.Label()), 150)
	} else if isSound {
		line += "  " + words.Clean(c.RecordTitle())
	}
	if !isSound {
		return line
	}
	if c.Work != nil {
		line += faint.Render("  " + words.Clean(report.Whence(*c.Work)))
	}
	if p.width > 0 {
		line = ansi.Truncate(line, p.width, "…")
	}
	return line
}

// paperDetails starts each of its lines with a line feed.
func (p *printer) paperDetails(v verify.Result, g verify.Group) string {
	const margin = 4
	c, claims := g.Lead(), g.Claims()
	var lines strings.Builder
	detail := func(label, text string) {
		if text != "" {
			fmt.Fprintf(
				&lines,
				"\n%*s%s %s",
				margin,
				"",
				faint.Render(fmt.Sprintf("%-8s", label)),
				p.wrapped(margin+9, plain, words.Clean(text)),
			)
		}
	}
	if c.Status != judge.Unlisted { // the summary says it once
		detail("why", c.Reason)
	}
	if c.Record == nil && c.ID != "" {
		detail("cited", c.Cited.Title)
	}
	for _, problem := range g.Problems() {
		f := problem.Finding
		if f.Code == "published" {
			detail("note", f.Message)
			continue
		}
		if f.Level == judge.Note && f.Code != "retitled" {
			detail("note", strings.TrimSuffix(f.Message, ".")+" (cited: "+f.Cited+").")
			continue
		}
		detail(string(f.Level), f.Message)
		if len(problem.Places) > 1 || problem.Places[0] != c.Place {
			detail("  at", report.Places(v, problem.Places))
		}
		if f.AgainstRecord() {
			cited, actual := f.Difference()
			detail("  cited", words.Shorten(cited, longestSentence))
			side := "  arXiv"
			if f.Code == verify.Opposed {
				side = "  paper"
			} else if f.Source != "" {
				side = "  listed"
			}
			detail(side, words.Shorten(actual, longestSentence))
		}
		if review := report.ReviewBehind(f, claims); review != nil {
			detail("  reason", review.Reason)
		}
	}
	for _, one := range claims {
		if review := one.Review; review != nil && review.Stance() != claim.Opposed { // which is a warning above
			detail("review", review.Opinion())
			if one.Place != c.Place {
				detail("  at", v.Within(one.Place))
			}
			detail("  cited", words.Shorten(one.Text, longestSentence))
			detail("  paper", words.Shorten(review.Quotation, longestSentence))
			detail("  reason", review.Reason)
		}
	}
	if c.Work != nil && c.Severity() != verify.Sound {
		detail("record", report.Record(*c.Work))
	}
	if c.Status.Fails() && len(c.Cited.Sentences) > 0 {
		detail("for", fmt.Sprintf("line %d: %s", c.Cited.Sentences[0].Line, words.Shorten(c.Cited.Sentences[0].Text, longestSentence)))
	}
	if len(g.Worst()) > 1 && c.Reason != "" {
		detail("at", report.Places(v, g.Worst().Places()))
	}
	for _, suggesting := range g.Suggesting() {
		detail("try", report.Suggestion(*suggesting))
	}
	detail("you", strings.Trim(cmp.Or(g.Decided(), strings.TrimSuffix(report.Lapsed(g), "."))+": "+strings.Join(g.Notes(), "; "), ": "))
	return lines.String()
}

// links lists what a text cites besides arXiv, and what to do about it.
func (p *printer) links(v verify.Result) {
	for _, u := range v.URLs {
		style := faint
		if u.Weak() {
			style = warn
		}
		p.printf("%s: %s %s", words.Clean(u.Where()), style.Render(u.Rating()), words.Clean(u.URL))
	}
	p.paragraph(0, plain, v.LinkSummary())
	for _, advice := range v.Advice {
		p.paragraph(0, plain, advice)
	}
}

// verificationSoFar shows verdicts on stderr while a check goes on, so that stdout is the same however long
// it takes. A terminal has them above the progress line, until the report replaces them. A log gets each once.
func (p *printer) verificationSoFar() func(verify.Result) {
	start := time.Now()
	return func(v verify.Result) {
		groups := problemsLast(v)
		total := len(groups)
		groups = slices.DeleteFunc(groups, func(g verify.Group) bool { return g[0].Status == judge.Unchecked })
		var lines []string
		var logged []logLine
		for _, g := range groups {
			line := p.paperHeading(g)
			lines = append(lines, line)
			logged = append(logged, logLine{key: fmt.Sprint(g[0].Place, g[0].Handle(), g[0].Severity()), text: "so far: " + line})
		}
		if !isTerminal(p.stderr) {
			p.logAfter(start.Add(progress.Noticeable), logged...)
			return
		}
		count := words.Number(len(groups)) + " of " + words.Count(total, "paper") + " judged so far. Ctrl+C stops, and keeps them."
		p.showAboveStatus(append(lines, faint.Render(count)))
	}
}
