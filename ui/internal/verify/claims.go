package verify

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/claim"
	"github.com/papersift/papersift/ui/internal/kit"
)

// claimRows is the height of a reader that holds a long claim and a long sentence.
const claimRows = 13

// claimKey tells a claim from the others, in any order.
type claimKey struct {
	place verify.Place
	text  string
}

func keyOf(c verify.Claim) claimKey { return claimKey{c.Place, c.Text} }

// sentenceKey is a sentence of a claim's evidence. An empty text stands for the best, whichever that is.
type sentenceKey struct {
	row   rowKey
	claim claimKey
	text  string
}

func isCompared(c verify.Claim) bool { return c.Compared }

func (row row) hasComparedClaim() bool {
	return slices.ContainsFunc(row.paper, func(c *verify.Citation) bool { return slices.ContainsFunc(c.Claims, isCompared) })
}

func (s *Screen) hasClaims() bool { return s.result.Summary.Claims != verify.ClaimCounts{} }

// claim returns the chosen claim of the row at the cursor.
func (s *Screen) claim() (c verify.Claim, ok bool) {
	claims := s.row().paper.Claims()
	if len(claims) == 0 {
		return c, false
	}
	return claims[s.Piece%len(claims)], true
}

// chosenSentence returns an index into the chosen claim's evidence, and whether the user stepped to that claim or sentence.
func (s *Screen) chosenSentence() (index int, stepped bool) {
	c, ok := s.claim()
	if !ok || s.stepped.row != s.row().id || s.stepped.claim != keyOf(c) {
		return 0, false
	}
	return max(slices.IndexFunc(evidenceOf(c), func(e claim.Evidence) bool { return e.Text == s.stepped.text }), 0), true
}

// sentenceOnShow returns words to find in the full text, or "".
func (s *Screen) sentenceOnShow() string {
	c, _ := s.claim()
	evidence := evidenceOf(c)
	if len(evidence) == 0 {
		return ""
	}
	index, _ := s.chosenSentence()
	return strings.TrimSuffix(evidence[index].Text, "…")
}

func (s *Screen) chooseClaim(step int) {
	claims := s.row().paper.Claims()
	count := len(claims)
	if count < 2 {
		s.Say("This paper has %s", words.Count(count, "claim"))
		return
	}
	s.Piece, s.Segment = (s.Piece+step+count)%count, 0
	s.stepped = sentenceKey{row: s.row().id, claim: keyOf(claims[s.Piece])}
}

func (s *Screen) chooseSentence(step int) {
	c, _ := s.claim()
	evidence := evidenceOf(c)
	count := len(evidence)
	if count < 2 {
		s.Say("There is no other sentence to show")
		return
	}
	index, _ := s.chosenSentence()
	s.stepped = sentenceKey{s.row().id, keyOf(c), evidence[(index+step+count)%count].Text}
	s.Segment = 0
}

// ToCheck returns the chosen claim, with its paper if arXiv has that.
func (s *Screen) ToCheck() (claim, about string) {
	if cited := s.row().paper; len(cited) > 0 && cited[0].Record != nil {
		about = cited[0].Record.ID.String()
	}
	c, _ := s.claim()
	return c.Text, about
}

// doubtStyle returns the style of a claim or a link, which is never that of an error or of a verified reference.
func doubtStyle(t *kit.Theme, inDoubt bool) lipgloss.Style {
	if inDoubt {
		return t.Warn
	}
	return t.Dim
}

// caveat says how much a claim's verdict is worth.
func caveat(c verify.Claim) string {
	switch reviewed := c.Review.Stance(); {
	case reviewed == claim.Supported && len(c.Flags) > 0:
		return "though not to " + c.Review.Who()
	case reviewed != claim.Unjudged:
		return "says " + c.Review.Who()
	case c.Stance == claim.Opposed:
		return "a small local model's doubt"
	case c.Stance == claim.Supported:
		return "a small local model's guess"
	case c.Review != nil:
		return c.Review.Who() + " did not settle it"
	case c.Judged && len(c.Flags) == 0:
		return "the judge misses most reversals"
	}
	return ""
}

// doubts points to the opposed claims, but for one that leads the page and so speaks for itself.
func (s *Screen) doubts(claims []verify.Claim, chosenLeads bool, width int) (lines []string) {
	numbers := map[string][]string{}
	for i, c := range claims {
		if c.Stance == claim.Opposed && (!chosenLeads || i != s.Piece%len(claims)) {
			who := "a small local model"
			if c.Review.Stance() == claim.Opposed {
				who = c.Review.Who()
			}
			numbers[who] = append(numbers[who], strconv.Itoa(i+1))
		}
	}
	for _, who := range slices.Sorted(maps.Keys(numbers)) {
		text := "To " + who + ", the paper seems to oppose claim " + strings.Join(numbers[who], " and claim ") + "."
		lines = append(lines, kit.Wrap(text, width-kit.LabelWidth, s.Theme.Warn)...)
	}
	return s.Theme.Hanging("doubt", lines)
}

// claimHeading draws a claim's number, verdict and place.
func (s *Screen) claimHeading(claims []verify.Claim, i, width int, style lipgloss.Style) []string {
	c, label := claims[i], "Claim: "
	if len(claims) > 1 {
		label = fmt.Sprintf("Claim %d of %d: ", i+1, len(claims))
	}
	where := words.Clean(s.result.Within(c.Place))
	if c.Others > 0 {
		where += " · cited with " + words.Count(c.Others, "other")
	}
	return kit.Wrap(label+kit.JoinDots(c.Verdict(), caveat(c), where), width, s.Theme.Dim,
		kit.Span{End: len(label), Style: style},
		kit.Span{Start: len(label), End: len(label + c.Verdict()), Style: doubtStyle(s.Theme, len(c.Flags) > 0).Bold(true)})
}

// chosenClaim draws the claim with two sentences in their context. It also returns the rows
// down to the end of the first sentence, which stay within room if less context can do that.
func (s *Screen) chosenClaim(claims []verify.Claim, width, room int) (lines []string, leading int) {
	i := s.Piece % len(claims)
	heading := s.claimHeading(claims, i, width, s.Theme.Title)
	first, _ := s.chosenSentence()
	lines, leading = s.inContext(claims[i], first, width, room-len(heading))
	return append(heading, lines...), len(heading) + leading
}

// otherClaims draws the claims that follow the chosen one, each with its best sentence.
func (s *Screen) otherClaims(claims []verify.Claim, width int) []string {
	var d kit.Document
	for n := 1; n < len(claims); n++ {
		i := (s.Piece + n) % len(claims)
		d.Add(slices.Concat(s.claimHeading(claims, i, width, s.Theme.Dim), s.withSentence(claims[i], width)))
	}
	return d.Tail
}
