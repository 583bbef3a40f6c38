package ui

import (
	"fmt"
	"slices"

	"charm.land/lipgloss/v2"

	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/claim"
)

// chosenClaim is the first again on another row.
func (s *verifyScreen) chosenClaim() int {
	if s.claimOf != s.cursor {
		return 0
	}
	return s.claim
}

func (s *verifyScreen) chooseClaim(step int) {
	count := len(s.row().paper.Claims())
	if count < 2 {
		s.say("This paper has %s", words.Count(count, "claim"))
		return
	}
	s.claim, s.claimOf, s.segment = (s.chosenClaim()+step+count)%count, s.cursor, 0
}

// claims starts with the chosen one, so that it is always in view.
func (s *verifyScreen) claims(g verify.Group, width int) (lines []string) {
	t, claims := s.theme, g.Claims()
	for n := range claims {
		i := (s.chosenClaim() + n) % len(claims)
		c := claims[i]
		label, style := "Claim", t.title
		if len(claims) > 1 {
			label = fmt.Sprintf("Claim %d of %d", i+1, len(claims))
		}
		if n > 0 {
			lines, style = append(lines, ""), t.dim
		}
		where := s.result.Within(c.Place)
		if c.Others > 0 {
			where += " · cited with " + words.Count(c.Others, "other")
		}
		lines = append(lines, style.Render(label+": ")+t.claimStyle(len(c.Flags) > 0).Bold(true).Render(c.Verdict())+t.dim.Render(" · "+words.Clean(where)))
		lines = append(lines, s.claimBesideEvidence(c, width)...)
	}
	return lines
}

func (s *verifyScreen) claimBesideEvidence(c verify.Claim, width int) []string {
	t, rule := s.theme, s.theme.rule.Render("│ ")
	e := c.Evidence
	if e == nil {
		return slices.Concat(wrap(c.Text, width, t.plain), indent(rule, wrap(report.NoEvidence(c), width-2, t.dim)))
	}
	marked := func(text, other string, width int, differs lipgloss.Style) []string {
		var spans []span
		for _, mark := range claim.Marks(text, other) {
			if !mark.Differs {
				spans = append(spans, span{mark.Start, mark.End, t.accent})
			} else if slices.Contains(c.Differing, text[mark.Start:mark.End]) {
				spans = append(spans, span{mark.Start, mark.End, differs.Bold(true).Underline(true)})
			}
		}
		return wrap(text, width, t.plain, spans...)
	}
	return slices.Concat(
		marked(c.Text, e.Text, width, t.bad),
		indent(rule, wrap("Closest in "+words.Clean(report.Section(e)), width-2, t.dim)),
		indent(rule, marked(e.Text, c.Text, width-2, t.good)),
	)
}

// toCheck is the chosen sentence, with its paper if arXiv has that.
func (s *verifyScreen) toCheck() checkClaim {
	wanted := checkClaim{claim: s.sentence()}
	if cited := s.row().paper; len(cited) > 0 && cited[0].Record != nil {
		wanted.about = cited[0].Record.ID.String()
	}
	return wanted
}

// sentence is the chosen claim, or "".
func (s *verifyScreen) sentence() string {
	claims := s.row().paper.Claims()
	if len(claims) == 0 {
		return ""
	}
	return claims[min(s.chosenClaim(), len(claims)-1)].Text
}
