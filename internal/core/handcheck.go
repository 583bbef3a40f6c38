package core

import (
	"context"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/skill"
)

// StartCheck begins a person's check, which is saved as it goes. Its trail is its Session.
func (s *Service) StartCheck(ctx context.Context, claim string) (Check, error) {
	if err := checkClaim(claim); err != nil {
		return Check{}, err
	}
	return s.store.SaveCheck(ctx, s.newCheck(ByHuman, NewTrailName("check"), "", claim), func(*Check, skill.Trail) error { return nil })
}

// Quote makes a sentence of a paper evidence in a person's check, or with no stance takes it out again.
func (s *Service) Quote(ctx context.Context, id string, p arxiv.Paper, sentence, stance string) (Check, error) {
	return s.store.SaveCheck(ctx, Check{ID: id}, func(c *Check, _ skill.Trail) error {
		if c.Verdict != "" {
			return errFinished
		}
		c.Evidence = slices.DeleteFunc(c.Evidence, func(e Evidence) bool { return e.ID == p.ID.String() && e.Quote == sentence })
		if stance != "" {
			c.Evidence = append(c.Evidence, evidenceOf(skill.Quotation{Paper: p, Sentence: sentence, Matched: sentence}, skill.Evidence{Quote: sentence, Stance: stance}))
		}
		return nil
	})
}

// DraftReport is a person's check as a report, with the verdict that its evidence allows.
func DraftReport(c Check) skill.Report {
	report := skill.Report{Claim: c.Claim}
	for _, e := range c.Evidence {
		report.Evidence = append(report.Evidence, skill.Evidence{ID: e.ID, Quote: e.Quote, Stance: e.Stance})
	}
	report.Verdict = skill.VerdictOf(report.Evidence)
	return report
}

// FinishCheck gives a person's check its verdict, by the same rules as an agent's.
func (s *Service) FinishCheck(ctx context.Context, id, verdict string) (ReportResult, error) {
	c, err := s.store.Check(ctx, id)
	if err != nil {
		return ReportResult{}, err
	}
	return s.conclude(ctx, c, func(c Check) skill.Report {
		report := DraftReport(c)
		report.Verdict = verdict
		return report
	})
}

// DiscardCheck deletes a person's check that has no verdict yet, and returns it for RestoreCheck.
func (s *Service) DiscardCheck(ctx context.Context, id string) (Check, error) {
	return s.store.DeleteUnfinished(ctx, id)
}

// RestoreCheck takes back DiscardCheck.
func (s *Service) RestoreCheck(ctx context.Context, c Check) error {
	return s.store.RestoreCheck(ctx, c)
}

// CheckTrail returns what has been searched for and read for a check so far.
func (s *Service) CheckTrail(ctx context.Context, c Check) (skill.Trail, error) {
	return s.store.Trail(ctx, c.Session)
}
