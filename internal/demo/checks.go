package demo

import (
	"context"
	"errors"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/skill"
)

const auditedAnswer = "[Reward Models Are Overconfident](https://arxiv.org/abs/2311.90007) traces the problem to the reward model. " +
	"[Calibration Is Free With Larger Batches](https://arxiv.org/abs/2312.90999) offers a cure."

// makeChecks plays an agent through the real procedure, so that there is something to review.
func makeChecks(ctx context.Context, trail check.Trail) error {
	ctx = model.Idle(ctx)
	_, errRead := trail.Get(ctx, library.GetArgs{IDs: []string{"2311.90007"}})
	_, errAudit := trail.Audit(ctx, auditedAnswer)
	errSupported := play(ctx, trail, skill.Report{
		Claim:   "Reward models are overconfident",
		Verdict: skill.Supported,
		Summary: "One study measures it directly.",
		Evidence: []skill.Evidence{
			{ID: "2311.90007", Quote: "they are badly overconfident", Stance: skill.Supports},
		},
	}, []library.SearchArgs{
		{Query: "overconfident reward models"},
		{Query: "rater agreement", MLOnly: true},
	})
	errMixed := play(ctx, trail, skill.Report{
		Claim:   "RLHF makes language models worse calibrated",
		Verdict: skill.Mixed,
		Summary: "Token probabilities get worse, while stated confidence improves.",
		Evidence: []skill.Evidence{
			{ID: "2403.90012", Quote: "expected calibration error rises from 0.04 to 0.13 on average", Stance: skill.Supports},
			{ID: "2405.90021", Quote: "When models are asked to state their confidence as a number or a phrase, RLHF does not hurt calibration", Stance: skill.Contradicts},
		},
	}, []library.SearchArgs{
		{Query: "calibration error", AnyOf: []string{"RLHF", "preference tuning"}},
		{Query: "aligned models confidence"},
	})
	return errors.Join(errRead, errAudit, errSupported, errMixed)
}

func play(ctx context.Context, trail check.Trail, report skill.Report, searches []library.SearchArgs) error {
	for _, args := range searches {
		if _, err := trail.Search(ctx, args); err != nil {
			return err
		}
	}
	for _, e := range report.Evidence {
		if _, err := trail.Get(ctx, library.GetArgs{IDs: []string{e.ID}}); err != nil {
			return err
		}
	}
	result, err := trail.Report(ctx, report)
	if len(result.Problems) > 0 {
		return errors.New(result.Problems[0].Fault)
	}
	return err
}
