package agentmode

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/exit"
	"github.com/papersift/papersift/internal/finding"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/text/plainjson"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
)

// maxQuotedChars cuts a field that no sound record fills, so that any one paper fits a page.
const maxQuotedChars = 8000

var markWords = map[paper.Mark]string{
	paper.Kept:      "the user kept it",
	paper.Dismissed: "the user dismissed it",
	paper.Proposed:  "proposed to the user",
}

func (p *page) heading(v paper.Paper, authors int, more ...string) {
	date := v.ID.Month()
	if !v.Published.IsZero() {
		date = v.Published.UTC()
	}
	standing := string(v.Standing())
	if v.Standing() == arxiv.Preprint {
		standing = "" // it only means that no venue is known
	}
	if v.Standing() == arxiv.Withdrawn {
		standing = "APPEARS WITHDRAWN"
		p.warnings = append(p.warnings, v.ID.String()+" appears withdrawn.")
	}
	facts := []string{v.ID.String(), date.Format("2006-01"), v.PrimaryCategory, standing, markWords[v.Mark]}
	facts = append(facts, more...)
	facts = slices.DeleteFunc(facts, func(s string) bool { return s == "" })
	p.line("\n%s", strings.Join(facts, " | "))
	p.quote("", v.Title)
	p.quote("by ", paper.Byline(v.Authors, authors))
}

// papers writes as many as fit, and withholds the rest.
func (p *page) papers(papers []paper.Paper, write func(paper.Paper)) (shown int) {
	if len(papers) > 0 {
		p.dataFollows()
	}
	shown = p.items(len(papers), func(i int) { write(papers[i]) })
	for _, v := range papers[shown:] {
		p.withheld = append(p.withheld, v.ID.String())
	}
	return shown
}

func searchText(p *page, r library.SearchResult) exit.Status {
	p.line("%s", r.Summary())
	p.line("Sent as: %s (strategy: %s)", words.Shorten(r.SearchQuery, sentChars(r)), r.Strategy)
	p.notes(r.Notes)
	if r.Total == 0 && !r.ByID() {
		p.warn("That is not evidence that no such work exists. Try fewer or other terms, put synonyms in any_of, and drop categories, ml_only, field and dates.")
	}
	if len(r.Papers) == 0 {
		return exit.Done
	}
	if r.Approximate() {
		p.warn("These do not all have the words as asked: check each for relevance, and tell the user that the match was approximate.")
	}
	shown := p.papers(r.Papers, func(v paper.Paper) {
		how := r.Match(v).String()
		p.heading(v, 1, how)
		p.quote("", r.Gist(v, len(" | ")+len(how)))
	})
	p.line("")
	truncated := func(v paper.Paper) bool {
		_, cut := r.Opening(v)
		return cut
	}
	if slices.ContainsFunc(r.Papers[:shown], truncated) {
		p.warn("Abstracts ending in … are truncated: read them with arxiv_get before relying on them.")
	}
	p.nextPage(r.Offset, shown, r.Total)
	if note := r.LooserNote(`repeat with match "ranked"`); note != "" {
		p.warn("%s", note)
	}
	return exit.Done
}

// sentChars gives the whole query room only where a model may have to mend it.
func sentChars(r library.SearchResult) int {
	if r.Strategy == library.StrategyRanked && r.Total > 0 {
		return 100
	}
	return 300
}

func (p *page) nextPage(offset, shown, total int) {
	switch {
	case len(p.withheld) > 0 && shown == 0:
		p.warn("%s is too long to show; read it with arxiv_get and max_chars, or go on with offset %d.", p.withheld[0], offset+1)
	case len(p.withheld) > 0:
		p.warn("Only the first %d fit in this text, and the rest do not count as shown. For those, repeat with offset %d.", shown, offset+shown)
	case offset+shown < total:
		p.warn("For more, repeat with offset %d.", offset+shown)
	}
}

func getText(p *page, r library.GetResult) exit.Status {
	p.line("%d of %s returned (source: %s).", len(r.Papers), words.Count(r.Requested, "paper"), r.Source)
	if len(r.Missing) > 0 {
		p.warn("Missing, so do not cite: %s", strings.Join(r.Missing, ", "))
	}
	p.notes(r.Notes)
	shown := p.papers(r.Papers, func(v paper.Paper) {
		p.heading(v, 8)
		p.quote("Comment: ", v.Comment)
		p.quote("Journal: ", v.JournalRef)
		p.quote("DOI: ", strings.Join(v.DOIs, " "))
		p.quote("The user's note: ", words.Shorten(v.Note, maxQuotedChars))
		segment := r.Segment(v)
		p.quote("Abstract: ", segment.Text)
		p.quote("Already in the user's bibliography as: ", v.BibKey)
		for line := range strings.Lines(r.BibTeX(v)) {
			p.quote("", line)
		}
		if segment.Number < segment.Total {
			p.warn("Segment %d of %d of %s; for the next, repeat with segment %d.", segment.Number, segment.Total, v.ID, segment.Number+1)
		} else if segment.Total > 1 && segment.Number == segment.Total {
			p.line("Segment %d of %d.", segment.Number, segment.Total)
		}
	})
	if len(p.withheld) > 0 {
		rest := map[string]any{"ids": p.withheld}
		if shown == 0 {
			rest["max_chars"] = maxQuotedChars
		}
		p.warn("\nOnly the first %d fit in this text, and the rest do not count as read. For those, call arxiv_get %s", shown, plainjson.Compact(rest))
	}
	return r.Outcome()
}

// maxCitationsShown keeps a result readable; problems come first, so it is sound ones that are left out.
const maxCitationsShown = 60

func (p *page) citations(all []verify.Citation) {
	p.dataFollows()
	shown := p.items(min(len(all), maxCitationsShown), func(i int) { p.citation(all[i]) })
	if shown < len(all) {
		p.line("\n%d more are not listed; none is worse than those above.", len(all)-shown)
	}
	if told := suggestedIDs(all[:shown]); !p.unlimited {
		p.withheld = slices.DeleteFunc(suggestedIDs(all[shown:]), func(id string) bool { return slices.Contains(told, id) })
	}
}

func suggestedIDs(citations []verify.Citation) (ids []string) {
	for _, c := range citations {
		if c.Suggested != nil {
			ids = append(ids, c.Suggested.ID.String())
		}
	}
	return ids
}

func (p *page) citation(c verify.Citation) {
	p.line("\n%s (line %d): %s", cmp.Or(c.ID, "reference"), c.Line, strings.TrimSpace(string(c.Status)+". "+c.Reason))
	if c.Work != nil {
		p.quote("record: ", words.Shorten(report.Record(*c.Work), 400))
	} else if c.ID == "" {
		p.quote("cited: ", words.Shorten(c.Label(), 200))
	}
	if c.Record != nil && c.ID != "" {
		p.quote("arXiv's title: ", c.Record.Title)
	}
	for _, f := range c.Findings {
		if f.Code == "unfetched" {
			p.line("%s %s: %s", f.Level, f.Code, f.Message)
		} else {
			p.quote(fmt.Sprintf("%s %s: ", f.Level, f.Code), words.Shorten(report.Finding(f), 700))
		}
	}
	if c.Suggested != nil {
		p.quote("", report.Suggestion(c))
	}
}

func verifyText(p *page, v verify.Result) exit.Status {
	p.warn("%s", v.Summary)
	p.notes(v.Notes)
	if len(v.Citations) > 0 {
		p.citations(v.ProblemsFirst())
	}
	for _, key := range v.Dangling[:min(len(v.Dangling), maxCitationsShown)] {
		p.quote(fmt.Sprintf("warning key (line %d): ", key.Line), words.Shorten(key.Message, 200))
	}
	if v.Outcome(false) == exit.Wrong {
		p.warn("\nCorrect or remove each %s, %s and %s citation; arxiv_search finds a paper by its title.", finding.Mismatch, finding.NotFound, finding.Invalid)
	}
	if v.Summary.Unchecked > 0 {
		p.warn("\nAn unchecked citation may be right or wrong: say that it could not be checked.")
	}
	if v.Summary.Checkable > 0 {
		p.line("\nWith all: true, %s of those would be checked.", words.Count(v.Summary.Checkable, "entry"))
	}
	p.links(v)
	return v.Outcome(false)
}

// steeringText asks a model to correct an answer.
func steeringText(faults []verify.Citation) string {
	var p page
	p.line("papersift checked the arXiv citations in your answer, and these are not sound.")
	p.citations(faults)
	p.line("\nRead or find the papers with arxiv_get or arxiv_search, then give the whole answer again, corrected. Remove what you cannot support, and say what changed.")
	return p.text()
}

func shortlistText(p *page, r check.ShortlistResult) exit.Status {
	switch {
	case r.Proposing:
		p.warn("Proposals wait in the user's Shortlist tab. A paper that they already kept or dismissed stays so.")
	case r.Total == 0:
		p.warn("The user has kept no such papers. Without a tag you get all that they kept; with propose you can suggest some.")
	default:
		p.warn("The user kept %s. For an abstract, use arxiv_get.", words.Count(r.Total, "paper"))
	}
	if len(r.Missing) > 0 {
		p.warn("Missing, so not proposed: %s", strings.Join(r.Missing, ", "))
	}
	p.notes(r.Notes)
	shown := p.papers(r.Papers, func(v paper.Paper) {
		p.heading(v, 1)
		p.quote("Tags: ", strings.Join(v.Tags, ", "))
		p.quote("The user's note: ", words.Shorten(v.Note, 600))
	})
	p.line("")
	if !r.Proposing {
		p.nextPage(r.Offset, shown, r.Total)
	} else if shown < r.Total {
		p.line("%d more were proposed, and are not listed.", r.Total-shown)
	}
	return r.Outcome
}

func reportText(p *page, r check.ReportResult) exit.Status {
	if !r.Accepted {
		p.warn("Not accepted. Mend each of these, then call arxiv_report again:")
		shown := p.items(len(r.Problems), func(i int) { p.line("- %s: %s", r.Problems[i].Rule, r.Problems[i].Message) })
		if shown < len(r.Problems) {
			p.line("%d more will be listed once these are mended.", len(r.Problems)-shown)
		}
		return exit.Wrong
	}
	p.warn("Accepted as check %s. Your answer must carry these caveats:", r.CheckID)
	for _, caveat := range r.Caveats {
		p.line("- %s", caveat)
	}
	return exit.Done
}
