package skill

import (
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/text/plainjson"
	"github.com/papersift/papersift/internal/text/quote"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// The verdicts.
const (
	Supported    = "supported"
	Contradicted = "contradicted"
	Mixed        = "mixed"
	NoEvidence   = "no_evidence"
)

// The stances of a piece of evidence.
const (
	Supports    = "supports"
	Contradicts = "contradicts"
	Neutral     = "neutral" // bears on the claim, and settles nothing
)

const (
	leastSearches   = 2
	leastQuoteWords = 4
)

// Trail is what one conversation, or one person's check, searched for and read.
type Trail struct {
	Searches []Search
	Read     []arxiv.Paper // the versions whose abstracts were delivered whole
	Passages []Passage     // of papers' bodies, that were delivered
	// Venues says where papers are known to be published, as in "NeurIPS 2023", by id without a version.
	Venues map[string]string
	// Opinions are those of language models on the report's quotations, by Quotation.Sentence. Without them the rules go by words.
	Opinions map[string]Opinion
	// Refused holds the Ruling.Refused of earlier reports.
	Refused []string
}

// Passage is a paragraph, caption or table of a paper's body.
type Passage struct {
	Paper         arxiv.Paper
	Section, Text string
}

// Search is one distinct search that was answered.
type Search struct {
	Asked      string   `json:"asked"`
	Filters    []string `json:"filters"` // the other parts, in words
	Sent       string   `json:"sent"`
	Strategy   string   `json:"strategy"`
	Hits       int      `json:"hits"`
	Relaxed    bool     `json:"relaxed"`
	Library    bool     `json:"library"` // arXiv was not asked
	Synonyms   bool     `json:"synonyms"`
	ByCategory bool     `json:"by_category"`
	Spent      bool     `json:"-"` // an accepted report has counted it
	// Found is the results that were shown, in order. Only the first few need more than an id.
	Found []arxiv.Paper `json:"-"`
}

// Report is a verdict on a claim, with its evidence.
type Report struct {
	Claim    string     `json:"claim"`
	Verdict  string     `json:"verdict"`
	Evidence []Evidence `json:"evidence"`
	Summary  string     `json:"summary"`
	Searches []string   `json:"searches,omitempty"` // earlier queries, as asked
	About    string     `json:"about,omitempty"`    // the id of the one paper that the claim is about
}

// Evidence is a quotation from one paper.
type Evidence struct {
	ID     string `json:"id"`
	Quote  string `json:"quote"`
	Stance string `json:"stance"`
}

// Problem is a broken rule.
type Problem struct {
	Rule string `json:"rule"`
	// Message is Fault, then the tool call that would fix it.
	Message string `json:"message"`
	Fault   string `json:"-"`
}

// Ruling is what the rules make of a report. It is accepted if it has no problems.
type Ruling struct {
	Problems   []Problem
	Searches   []Search    // those that count
	Quotations []Quotation // those that were found: one for each piece of evidence, if accepted
	Caveats    []string    // if accepted
	Reading    *Reading    // of the paper that the claim is about, once any of it was read
	// Refused stands for the quotations that broke the rule "support". Added to the trail, it lets them through as disputed.
	Refused []string
}

// Apply holds a report to the rules. Beyond the trail's Opinions, it cannot tell whether
// a quotation on the claim's subject has the stance that it is given; a person does that.
func Apply(trail Trail, report Report) Ruling {
	var r Ruling
	isAboutOne := strings.TrimSpace(report.About) != ""
	if isAboutOne {
		r.checkAbout(trail, report)
	} else {
		r.checkQueries(trail, report)
	}
	for _, e := range report.Evidence {
		r.checkEvidence(trail, e)
	}
	for i, q := range r.Quotations {
		r.checkClipping(q)
		r.checkSupport(trail, report.Claim, &r.Quotations[i])
	}
	r.checkStance(report)
	if report.Verdict == NoEvidence && !isAboutOne {
		r.checkEffort(report.Claim)
	}
	if len(r.Problems) == 0 {
		r.Caveats = caveats(r, trail, report)
	}
	return r
}

func (r *Ruling) refuse(rule, fault, fix string) {
	problem := Problem{Rule: rule, Fault: fault, Message: fault + " " + fix}
	if !slices.Contains(r.Problems, problem) {
		r.Problems = append(r.Problems, problem)
	}
}

func (r *Ruling) refuseUnread(id arxiv.ID) {
	r.refuse("unread", fmt.Sprintf("The abstract of %s was not read in full.", id), fmt.Sprintf(`Call arxiv_get {"ids": ["%s"]}.`, id))
}

func quoteJSON(text string) string { return string(plainjson.Compact(text)) }

func (r *Ruling) checkEvidence(trail Trail, e Evidence) {
	id, err := paper.ParseID(e.ID)
	if err != nil {
		r.refuse("unread", err.Error()+".", "Use an id that arxiv_search returned, and read it with arxiv_get.")
		return
	}
	versions, shown := trail.shown(id)
	if len(versions)+len(shown) == 0 {
		r.refuseUnread(id)
		return
	}
	fault := fmt.Sprintf("The quotation from %s has fewer than %d words.", id, leastQuoteWords)
	if quote.CountWords(e.Quote) >= leastQuoteWords || strings.Contains(e.Quote, "|") {
		for _, p := range versions {
			if q, found := locate(p, e.Quote); found {
				q.Stance = e.Stance
				r.Quotations = append(r.Quotations, q)
				return
			}
		}
		for _, p := range shown {
			if q, found := p.locate(e.Quote); found {
				q.Stance, q.context = e.Stance, sectionText(shown, p.Section)
				r.Quotations = append(r.Quotations, q)
				return
			}
		}
		where := "the title or abstract"
		if len(shown) > 0 {
			where = "what you were shown"
		}
		fault = fmt.Sprintf("%s is not an unbroken run of %s of %s.", quoteJSON(words.Shorten(e.Quote, 200)), where, id)
	}
	var sentences []string
	if len(versions) > 0 {
		sentences = append(Sentences(versions[0]), tex.ToUnicode(versions[0].Title))
	}
	for _, p := range shown {
		sentences = append(sentences, p.Sentences()...)
	}
	closest := rank.Closest(sentences, e.Quote)[0]
	r.refuse("quote", fault, "Call arxiv_report again with the paper's own words. The closest sentence is: "+quoteJSON(closest))
}

func sectionText(shown []Passage, section string) string {
	text := []string{section}
	for _, p := range shown {
		if p.Section == section {
			text = append(text, p.Text)
		}
	}
	return strings.Join(text, "\n")
}

// VerdictOf is the one verdict that some evidence allows. Neutral evidence does not change it.
func VerdictOf(evidence []Evidence) string {
	has := func(stance string) bool {
		return slices.ContainsFunc(evidence, func(e Evidence) bool { return e.Stance == stance })
	}
	switch {
	case has(Supports) && has(Contradicts):
		return Mixed
	case has(Supports):
		return Supported
	case has(Contradicts):
		return Contradicted
	}
	return NoEvidence
}

func (r *Ruling) checkStance(report Report) {
	needs := map[string]string{
		Supported: "supporting evidence and no contradicting", Contradicted: "contradicting evidence and no supporting",
		Mixed: "both supporting and contradicting evidence", NoEvidence: "no supporting or contradicting evidence",
	}
	if allowed := VerdictOf(report.Evidence); allowed != report.Verdict {
		r.refuse("stance", fmt.Sprintf("The verdict %s needs %s.", report.Verdict, needs[report.Verdict]),
			fmt.Sprintf(
				`Call arxiv_report again with "verdict": "%s", which this evidence gives, or add the evidence that is missing.`,
				allowed,
			))
	}
}
