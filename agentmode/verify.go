package agentmode

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/report/view"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/claim"
	"github.com/papersift/papersift/internal/verify/judge"
)

const (
	// verifyTime lets a call return by 50 seconds. Claude Desktop gives up at 60.
	verifyTime = 45 * time.Second
	// These bound what is listed of one citation. The most doubtful claims come first.
	maxClaims   = 2
	maxFindings = 8
)

func verifyTool() tool {
	type arguments struct {
		Text string `json:"text"`
		All  *bool  `json:"all"`
	}
	return withHandler(tool{
		Name:        "arxiv_verify",
		Title:       "Verify references",
		Card:        card{"other", []string{"text"}},
		Description: "Check every reference in a draft answer or bibliography: does it exist, as cited? That does not make a claim true.",
		example:     `{"text": "Attention Is All You Need (arXiv:1706.03762)"}`,
		Input: object(fields{
			"text": document("Prose, Markdown, BibTeX or ids", "content", "answer", "bibliography", "draft"),
			"all":  field("boolean", "false keeps to arXiv"),
		}, "text"),
	}, func(trail core.Trail, ctx context.Context, args arguments) (verify.Result, error) {
		return trail.Verify(ctx, args.Text, *cmp.Or(args.All, &trail.Service.Config.VerifyAll), verifyTime)
	}, writeVerification)
}

func writeVerification(p *page, r verify.Result) *view.Verification {
	p.outcome = r.Outcome(false)
	p.warn("%s", r.Summary)
	p.notes(&r.Notes)
	if len(r.Citations)+len(r.Dangling)+len(r.NotChecked)+len(r.URLs) > 0 {
		p.dataFollows()
	}
	for _, line := range report.Diagnoses(r) {
		p.quote("", line)
	}
	shown := p.citations(repeatsLast(r.Citations))
	p.record = func(ctx context.Context, trail check.Trail) { trail.Told(ctx, shown) }
	r.Citations = slices.DeleteFunc(slices.Clone(r.Citations), func(c verify.Citation) bool {
		return !p.whole && !slices.ContainsFunc(shown, func(s verify.Citation) bool { return s.Reference == c.Reference })
	})
	r.Dangling = listed(p, r.Dangling, "\nNot listed: %d more keys with no entry.", func(key verify.Problem) {
		p.quote(fmt.Sprintf("warning key (line %d): ", key.Line), words.Shorten(key.Message, 200))
	})
	r.NotChecked = listed(p, r.NotChecked, "\nNot listed: %d more entries that were not checked.", func(entry verify.UncheckedEntry) {
		p.line("\nreference (line %d): not checked. %s", entry.Line, words.Clean(entry.Reason))
		p.quote("cited: ", words.Shorten(cmp.Or(entry.Title, entry.Text), 200))
		if entry.Suggested != nil {
			p.quote(entry.Suggested.ID.String()+" has that title: ", words.Shorten(entry.Suggested.Title, 200))
		}
	})
	p.nextSteps(r)
	r.URLs = p.links(r)
	r.Advice = listed(p, r.Advice, "\nNot listed: %d more pieces of advice.", func(advice string) { p.line("Note: %s", words.Clean(advice)) })

	v := view.OfVerification(r)
	v.Unsourced = first(p, v.Unsourced, maxListed)
	for i := range v.Citations {
		p.trimCitation(&v.Citations[i])
	}
	for _, entry := range v.NotChecked {
		p.trim(entry.Suggestion, false)
	}
	return v
}

func (p *page) nextSteps(r verify.Result) {
	if p.outcome == fault.Wrong {
		p.warn("\nCorrect or remove each %s, %s and %s citation; arxiv_search finds a paper by its title.", judge.Mismatch, judge.NotFound, judge.Invalid)
	}
	if r.Stopped {
		p.warn("\nThe time for one call ran out. Repeat the same call, and it goes on from here.")
	}
	if r.Summary.Unchecked > 0 {
		p.warn("\nAn unchecked citation may be right or wrong: say that it could not be checked.")
	}
	if r.Summary.Checkable > 0 {
		p.warn("\nWith all: true, %s of those would be checked.", words.Count(r.Summary.Checkable, "entry"))
	}
	if slices.ContainsFunc(r.Citations, func(c verify.Citation) bool { return slices.ContainsFunc(c.Claims, check.IsOpposed) }) {
		p.warn("\nAn opposed claim is a model's doubt, and no proof. Reread the paper's sentence, then correct the claim or defend it.")
	}
	if slices.ContainsFunc(r.Citations, func(c verify.Citation) bool { return len(c.Claims) > 0 }) {
		p.warn("\nA reference's status says nothing of what the text claims of it, and most false claims get no warning. To judge a claim, read the paper and use arxiv_report.")
	}
}

// repeatsLast orders citations by severity, and within that puts last those that repeat a paper with the same findings.
func repeatsLast(citations []verify.Citation) []verify.Citation {
	seen := map[string]bool{}
	var news, repeats []verify.Citation
	for _, c := range citations {
		key := fmt.Sprint(cmp.Or(c.ID, c.Label()), c.Status, c.Findings)
		if seen[key] {
			repeats = append(repeats, c)
		} else {
			news = append(news, c)
		}
		seen[key] = true
	}
	return verify.Result{Citations: append(news, repeats...)}.ProblemsFirst()
}

// citations takes them with the problems first, so that it is sound ones that are left out.
func (p *page) citations(all []verify.Citation) (shown []verify.Citation) {
	return listed(p, all, "\nNot listed: %d more citations, none worse than those that are.", p.citation)
}

func (p *page) citation(c verify.Citation) {
	p.line("\n%s (line %d): reference %s", cmp.Or(c.ID, "entry"), c.Line, strings.TrimSpace(string(c.Status)+". "+words.Clean(c.Reason)))
	if c.Work != nil {
		p.quote("record: ", words.Shorten(report.Record(*c.Work), 400))
	} else if c.ID == "" {
		p.quote("cited: ", words.Shorten(c.Label(), 200))
	}
	if c.Record != nil && c.ID != "" {
		p.quote("arXiv's title: ", words.Shorten(c.Record.Title, 400))
	}
	ofReference := c.ReferenceAlone().Findings
	p.findings(ofReference)
	if c.Suggested != nil {
		p.quote("", words.Shorten(report.Suggestion(c), 700))
	}
	if c.RetractionUnknown {
		p.line("Whether it was retracted could not be checked.")
	}
	if claims := (verify.Group{&c}).ClaimCounts().String(); claims != "" {
		p.line("What the text says of it: %s.", claims)
	}
	p.findings(slices.DeleteFunc(slices.Clone(c.Findings), func(f judge.Finding) bool {
		return slices.Contains(ofReference, f) || f.Code == verify.Opposed // which comes with its claim
	}))
	p.claims(c.Claims)
}

// claims lists more than maxClaims only where they are opposed.
func (p *page) claims(all []verify.Claim) {
	for i, c := range first(p, all, maxFindings) {
		switch {
		case check.IsOpposed(c):
			p.quote(fmt.Sprintf("warning opposed (line %d): the text says: ", c.Line), words.Shorten(c.Text, 700))
			p.opposition(c)
		case c.Evidence != nil && (p.whole || i < maxClaims):
			p.quote(fmt.Sprintf("closest to the claim on line %d (%s): ", c.Line, c.Verdict()), words.Shorten(c.Evidence.Text, 400))
		}
	}
}

// opposition shows the words that an opposed claim's doubt rests on, and whose doubt it is.
func (p *page) opposition(c verify.Claim) {
	if c.Review.Stance() == claim.Opposed {
		p.quote("to the reviewer "+c.Review.Who()+", the paper seems to say the opposite: ", words.Shorten(c.Review.Quotation, 700))
	} else {
		p.quote("to the small local judge, the paper seems to say the opposite: ", words.Shorten(c.Evidence.Text, 700))
	}
}

func (p *page) findings(all []judge.Finding) {
	for _, f := range first(p, all, maxFindings) {
		if f.Code == "unfetched" {
			p.line("%s %s: %s", f.Level, f.Code, f.Message)
		} else {
			p.quote(fmt.Sprintf("%s %s: ", f.Level, f.Code), words.Shorten(report.Finding(f), 700))
		}
	}
}

// trimCitation leaves a citation's structured form with little more than its text has.
func (p *page) trimCitation(c *view.Citation) {
	if p.whole {
		return
	}
	p.trim(c.Paper, false)
	p.trim(c.Suggestion, false)
	if c.Work != nil {
		c.Work = new(*c.Work)
		c.Work.Authors = first(p, c.Work.Authors, maxAuthors)
	}
	c.Cited.Text = words.Shorten(c.Cited.Text, 400)
	c.Cited.Title = words.Shorten(c.Cited.Title, 400)
	c.Cited.Authors = first(p, c.Cited.Authors, maxAuthors)
	c.Cited.Sentences = first(p, c.Cited.Sentences, 0)
	c.Claims = slices.Clone(first(p, c.Claims, maxClaims))
	for i := range c.Claims {
		one := &c.Claims[i]
		one.Text, one.Written = words.Shorten(one.Text, 400), words.Shorten(one.Written, 400)
		one.MoreEvidence = first(p, one.MoreEvidence, 1)
	}
	c.Findings = slices.Clone(first(p, c.Findings, 2*maxFindings))
	for i := range c.Findings {
		f := &c.Findings[i]
		f.Message, f.Cited, f.Actual = words.Shorten(f.Message, 700), words.Shorten(f.Cited, 400), words.Shorten(f.Actual, 400)
	}
}

// links lists the weakest first, so that it is strong ones that a long list leaves out.
func (p *page) links(r verify.Result) (shown []verify.CitedURL) {
	if p.whole || len(r.URLs) == 0 {
		return r.URLs
	}
	p.line("\n%s", r.LinkSummary())
	links := slices.SortedStableFunc(slices.Values(r.URLs), func(a, b verify.CitedURL) int { return cmp.Compare(b.Tier, a.Tier) })
	return listed(p, links, "\nNot listed: %d more links, none weaker than those that are.", func(link verify.CitedURL) {
		p.line("line %d: %s", link.Line, link.Rating())
		p.quote("", words.Shorten(link.URL, 200))
	})
}

// steeringText asks a model to correct an answer's faults, and to reread where the local judge or a reviewer has a doubt.
func steeringText(r check.AuditResult) (string, error) {
	p, err := fit(func(p *page) {
		if len(r.Faults) > 0 {
			p.line("papersift checked the references in your answer, and these are not sound.")
			p.dataFollows()
			p.citations(r.Faults)
			p.line("\nRead or find the papers with arxiv_get or arxiv_search, then give the whole answer again, corrected. Remove what you cannot support, and say what changed.\n")
		}
		if len(r.Opposed) > 0 {
			p.line("papersift has a doubt about your answer: a model, which can be wrong, reads these papers as saying the opposite.")
			p.dataFollows()
			listed(p, r.Opposed, "\nNot listed: %d more citations.", func(c verify.Citation) {
				p.line("\n%s:", cmp.Or(c.ID, "entry"))
				p.claims(slices.DeleteFunc(slices.Clone(c.Claims), func(one verify.Claim) bool { return !check.IsOpposed(one) }))
			})
			p.line("\nReread each sentence in its paper, with arxiv_get or arxiv_read, then give the whole answer again. " +
				"Correct the claim if the model is right; if not, keep it and quote the words that bear it out. Your other claims are not thereby confirmed.")
		}
	}, true)
	if err != nil {
		return "", err
	}
	return p.text(), nil
}
