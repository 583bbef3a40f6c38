package verify

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/claim"
)

// reviewedPassages is how many of the body's passages go with a claim.
const reviewedPassages = 6

// ReviewQuestion is a claim as it is put to a reviewer. Its JSON is all that leaves the machine.
type ReviewQuestion struct {
	Sentence string `json:"citing_sentence"`
	// Credited is the part of Sentence that rests on this paper, if that is not all of it.
	Credited string    `json:"part_credited_to_this_paper,omitempty"`
	Others   int       `json:"other_works_cited,omitempty"`
	Title    string    `json:"paper_title"`
	Abstract string    `json:"paper_abstract"`
	Passages []Passage `json:"paper_passages,omitempty"`

	key string
}

// Passage is a sentence of a paper's body between its neighbours.
type Passage struct {
	Section string `json:"section"`
	Text    string `json:"text"`
}

// ReviewQuestions returns the claims that wanted accepts, the most doubtful first and each once.
// It leaves out those with no text to go by, and those of a wrong reference.
func (v Result) ReviewQuestions(wanted func(Citation, Claim) bool) (questions []ReviewQuestion) {
	found := v.reviewable()
	slices.SortStableFunc(found, func(a, b citedClaim) int { return mostDoubtfulFirst(*a.claim, *b.claim) })
	seen := map[string]bool{}
	for _, r := range found {
		if key := r.reviewKey(); !seen[key] && wanted(*r.citation, *r.claim) {
			seen[key] = true
			questions = append(questions, r.question())
		}
	}
	return questions
}

// Unreviewable counts the claims that ReviewQuestions leaves out, whatever is wanted.
func (v Result) Unreviewable() (count int) {
	for _, c := range v.Citations {
		count += len(c.Claims)
	}
	return count - len(v.reviewable())
}

// reviewable returns the claims that a reviewer can be asked about.
func (v Result) reviewable() []citedClaim {
	return v.claimsWhere(func(c *Citation, one *Claim) bool { return one.Compared && c.isOfItsRecord() })
}

// reviewKey leaves out the claim's place and its passages, so that an answer
// outlasts a moved file, a fetched body and a change of the local models.
func (r citedClaim) reviewKey() string {
	version, title, abstract := r.citation.paperText()
	sum := sha256.Sum256([]byte(strings.Join([]string{words.Clean(r.claim.Text), r.claim.credited(), version, title, abstract}, "\x00")))
	return hex.EncodeToString(sum[:16])
}

func (c *Citation) paperText() (version, title, abstract string) {
	switch {
	case c.Record != nil:
		return c.version().String(), c.Record.Title, c.Record.Abstract
	case c.Work != nil:
		return "", c.Work.Title, c.Work.Summary
	}
	return "", "", ""
}

func (c Claim) credited() string {
	if own := words.Clean(c.source.Own); own != words.Clean(c.Text) {
		return own
	}
	return ""
}

func (r citedClaim) question() ReviewQuestion {
	_, title, abstract := r.citation.paperText()
	return ReviewQuestion{
		Sentence: words.Clean(r.claim.Text),
		Credited: r.claim.credited(),
		Others:   r.claim.Others,
		Title:    words.Clean(tex.ToUnicode(title)),
		Abstract: words.Clean(tex.ToUnicode(abstract)),
		Passages: r.claim.passages(),
		key:      r.reviewKey(),
	}
}

func (c Claim) passages() (passages []Passage) {
	for _, e := range slices.Concat(c.AllEvidence(), c.closest) {
		isSent := slices.ContainsFunc(passages, func(p Passage) bool { return strings.Contains(p.Text, e.Text) })
		if !e.InRecord() && !isSent && len(passages) < reviewedPassages {
			passages = append(passages, Passage{cmp.Or(e.Section, "the body"), words.Clean(e.Before + " " + e.Text + " " + e.After)})
		}
	}
	return passages
}

// LacksReview reports whether none of the models has answered on the claim. An answer
// that settled nothing from the abstract no longer stands once the body is at hand.
func (c Claim) LacksReview(models []string) bool {
	r := c.Review
	return r == nil || !slices.Contains(models, r.Model) || r.Stance() == claim.Unjudged && !r.SawBody && len(c.passages()) > 0
}
