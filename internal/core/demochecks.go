package core

import (
	"context"
	"errors"

	"github.com/papersift/papersift/skill"
)

// makeDemoChecks plays an agent through the real procedure, so that there is something to review.
func (s *Service) makeDemoChecks(ctx context.Context) error {
	trail := s.Trail("demo", "demo-agent")
	_, errRead := trail.Get(ctx, GetArgs{IDs: []string{"2311.90007"}})
	_, errAudit := trail.Audit(ctx, "[Reward Models Are Overconfident](https://arxiv.org/abs/2311.90007) traces the problem to the reward model. "+
		"[Calibration Is Free With Larger Batches](https://arxiv.org/abs/2312.90999) offers a cure.")
	errs := []error{errRead, errAudit}
	for _, check := range []struct {
		searches []SearchArgs
		report   skill.Report
	}{{
		[]SearchArgs{{Query: "overconfident reward models"}, {Query: "rater agreement", MLOnly: true}},
		skill.Report{Claim: "Reward models are overconfident", Verdict: skill.Supported, Summary: "One study measures it directly.", Evidence: []skill.Evidence{
			{ID: "2311.90007", Quote: "they are badly overconfident", Stance: skill.Supports},
		}},
	}, {
		[]SearchArgs{{Query: "calibration error", AnyOf: []string{"RLHF", "preference tuning"}}, {Query: "aligned models confidence"}},
		skill.Report{Claim: "RLHF makes language models worse calibrated", Verdict: skill.Mixed,
			Summary: "Token probabilities get worse, while stated confidence improves.", Evidence: []skill.Evidence{
				{ID: "2403.90012", Quote: "expected calibration error rises from 0.04 to 0.13 on average", Stance: skill.Supports},
				{ID: "2405.90021", Quote: "RLHF does not hurt calibration", Stance: skill.Contradicts},
			}},
	}} {
		for _, args := range check.searches {
			_, err := trail.Search(ctx, args)
			errs = append(errs, err)
		}
		for _, e := range check.report.Evidence {
			_, err := trail.Get(ctx, GetArgs{IDs: []string{e.ID}})
			errs = append(errs, err)
		}
		_, err := trail.Report(ctx, check.report)
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}
