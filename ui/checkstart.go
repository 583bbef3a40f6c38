package ui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/document/mention"
)

// checkClaim asks for a new check by hand. The claim is a sentence to begin from, and about
// is the arXiv id of the one paper that it is about. Either may be empty.
type checkClaim struct{ claim, about string }

type checkStarted check.Check

// claimOn is what a screen brings along to a new check.
func claimOn(s screen) checkClaim {
	switch s := s.(type) {
	case *verifyScreen:
		return s.toCheck()
	case *textScreen:
		return checkClaim{about: s.paper.ID.String()}
	}
	return checkClaim{}
}

// paperFor is the paper that was brought along, or else the only one that the claim names.
func (c checkClaim) paperFor(claim string) string {
	named := mention.Distinct(mention.Find(claim))
	if c.about == "" && len(named) == 1 {
		return named[0].ID.String()
	}
	return c.about
}

// start is the first step of a check by hand.
func (s *checksScreen) start(wanted checkClaim) {
	const question = "Step 1, Restate: write the claim so that a paper could confirm or refute it"
	ofField := false
	prompt := s.ask(question, wanted.claim, func(claim string, prompt overlay) tea.Cmd {
		about := wanted.paperFor(claim)
		if ofField {
			about = ""
		}
		s.queue.add(func(ctx context.Context) outcome {
			c, err := s.service.Checks.Start(ctx, claim, about)
			return outcome{reply: checkStarted(c), err: err, retype: prompt}
		})
		return nil
	})
	prompt.onTab = func(claim string) string {
		ofField = !ofField && wanted.paperFor(claim) != ""
		return claim
	}
	prompt.below = func(claim string) string {
		about := wanted.paperFor(claim)
		switch {
		case about == "":
			return "If it is about one paper, put that paper's arXiv id in it: then it needs no search."
		case ofField:
			return "About the field, so it needs searches · tab: only about " + about
		}
		return "About " + about + ", so it needs no search · tab: about the field"
	}
}
