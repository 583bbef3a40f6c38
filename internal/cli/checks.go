package cli

import (
	"cmp"
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/text/markdown"
)

func (a *app) checksCommand() *cobra.Command {
	list := a.withResult(func(ctx context.Context, service *core.Service, _ []string) (result, error) {
		checks, err := service.Checks.List(ctx, -1)
		return result{map[string]any{"checks": checks}, func() { a.out.checkTable(checks) }}, err
	})
	cmd := &cobra.Command{
		Use:     "checks",
		Short:   "List, show and review checks of claims and of agents' answers",
		Example: examples("checks", "checks show 3"),
		RunE:    list,
	}
	cmd.AddCommand(a.reviewCommand(), &cobra.Command{
		Use:     "list",
		Short:   "List the checks, the disputed and the unreviewed first",
		Example: examples("checks list"),
		RunE:    list,
	}, &cobra.Command{
		Use:     "show NUMBER",
		Short:   "Show a check as a Markdown report",
		Example: examples("checks show 3 > check.md"),
		RunE: a.withResult(func(ctx context.Context, service *core.Service, args []string) (result, error) {
			check, err := service.Checks.Get(ctx, args[0])
			return a.checkResult(service, check), err
		}),
	})
	return cmd
}

func (a *app) reviewCommand() *cobra.Command {
	var args check.ReviewArgs
	cmd := &cobra.Command{
		Use:     "review NUMBER",
		Short:   "Ask a model of another family whether the evidence bears out the verdict",
		Example: examples("checks review 3", `checks review 3 --reply "See table 2."`),
		RunE: a.withResult(func(ctx context.Context, service *core.Service, ids []string) (result, error) {
			args.CheckID = ids[0]
			check, err := service.Checks.Review(ctx, args)
			return a.checkResult(service, check), err
		}),
	}
	cmd.Flags().StringVar(&args.Reply, "reply", "", "continue the last review by sending this `TEXT`")
	cmd.Flags().StringVar(&args.ExecutorFamily, "executor-family", "", "the `FAMILY` of the model that made the check, if its id does not say")
	return cmd
}

func (a *app) checkResult(service *core.Service, check check.Check) result {
	return result{check, func() {
		if a.out.width == 0 {
			a.out.raw(report.Check(check, a.flags.demo))
			return
		}
		light := service.Config.Theme == "light" || strings.HasSuffix(os.Getenv("COLORFGBG"), ";15")
		a.out.printf("%s", markdown.Render(string(report.Check(check, false)), min(a.out.width, 100), !light))
	}}
}

func (p *printer) checkTable(checks []check.Check) {
	if len(checks) == 0 {
		p.notef("No checks yet. An agent makes one with arxiv_report; you make one with c in the UI.")
	} else if p.width > 0 {
		p.printf("%s", faint.Render("  ID  DATE        KIND   VERDICT       YOURS         CLAIM"))
	}
	for _, c := range checks {
		verdict := cmp.Or(c.Verdict, "unfinished")
		yours := cmp.Or(c.HumanVerdict, "-")
		if p.width > 0 {
			claim := c.Claim
			if c.Disputed {
				claim = "[disputed] " + claim
			}
			if c.About != "" {
				claim += " (about " + c.About + ")"
			}
			p.printf("%4s  %s  %-5s  %-12s  %-12s  %s", c.ID, c.Day(), c.Kind, verdict, yours, p.wrapped(53, strong, claim))
		} else if c.Disputed {
			p.row(c.ID, c.Day(), c.Kind, verdict, yours, c.Model, c.Claim, "disputed")
		} else {
			p.row(c.ID, c.Day(), c.Kind, verdict, yours, c.Model, c.Claim)
		}
	}
}
