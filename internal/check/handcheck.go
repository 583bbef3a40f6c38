package check

import (
	"context"
	"slices"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/skill"
)

// Start begins a person's check, which is saved as it goes. Its trail is its Session.
// About is the id of the one paper that the claim is about, or "".
func (cs *Checks) Start(ctx context.Context, claim, about string) (Check, error) {
	if err := checkClaim(claim); err != nil {
		return Check{}, err
	}
	if _, err := paper.ParseID(about); about != "" && err != nil {
		return Check{}, err
	}
	c := cs.newCheck(ByHuman, NewTrailName("check"), "", claim)
	c.About = canonical(about)
	return cs.save(ctx, c, func(*Check, skill.Trail) error { return nil })
}

// Quote makes a sentence evidence in a person's check, or with no stance takes it out again.
// A passage with no text stands for its paper's abstract.
func (cs *Checks) Quote(ctx context.Context, id string, from skill.Passage, sentence, stance string) (Check, error) {
	p := from.Paper
	return cs.save(ctx, Check{ID: id}, func(c *Check, _ skill.Trail) error {
		if c.Verdict != "" {
			return errFinished
		}
		c.Evidence = slices.DeleteFunc(c.Evidence, func(e Evidence) bool { return e.ID == p.ID.String() && e.Quote == sentence })
		if stance != "" {
			c.Evidence = append(c.Evidence, evidenceOf(skill.Quotation{
				Paper:    p,
				Sentence: sentence,
				Matched:  sentence,
				Section:  from.Section,
				Passage:  from.Text,
			}, skill.Evidence{Quote: sentence, Stance: stance}))
		}
		return nil
	})
}

// DraftReport is a person's check as a report, with the verdict that its evidence allows.
func DraftReport(c Check) skill.Report {
	report := skill.Report{Claim: c.Claim, About: c.About}
	for _, e := range c.Evidence {
		report.Evidence = append(report.Evidence, skill.Evidence{ID: e.ID, Quote: e.Quote, Stance: e.Stance})
	}
	report.Verdict = skill.VerdictOf(report.Evidence)
	return report
}

// Finish gives a person's check its verdict, by the same rules as an agent's.
func (cs *Checks) Finish(ctx context.Context, id, verdict string) (ReportResult, error) {
	c, err := decode(cs.store.Check(ctx, id))
	if err != nil {
		return ReportResult{}, err
	}
	return cs.conclude(ctx, c, func(c Check) skill.Report {
		report := DraftReport(c)
		report.Verdict = verdict
		return report
	})
}

// Discard deletes a person's check that has no verdict yet, and returns it for Restore.
func (cs *Checks) Discard(ctx context.Context, id string) (c Check, err error) {
	err = cs.store.EditChecks(ctx, func(tx store.CheckTx) error {
		row, err := tx.Get(id)
		if c, err = decode(row, err); err != nil {
			return err
		}
		if c.Verdict != "" {
			return fault.Inputf("a check with a verdict is a record, and stays; only an unfinished one can be discarded")
		}
		return tx.Delete(row)
	})
	return c, err
}

// Restore undoes Discard.
func (cs *Checks) Restore(ctx context.Context, c Check) error {
	return cs.store.EditChecks(ctx, func(tx store.CheckTx) error {
		_, err := c.put(tx)
		return err
	})
}

// Seen returns what has been searched for and read for a check so far.
func (cs *Checks) Seen(ctx context.Context, c Check) (skill.Trail, error) {
	return cs.store.Trail(ctx, c.Session)
}
