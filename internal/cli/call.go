package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/agentmode"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/fault"
)

func (a *app) callCommand() *cobra.Command {
	var session, model string
	cmd := &cobra.Command{
		Use:       "call TOOL [JSON|-]",
		Short:     "Make one tool call, and print what a model would see",
		Args:      takes(1, 2),
		ValidArgs: config.AllTools(),
		Example:   `  papersift call arxiv_search '{"query": "rlhf calibration", "limit": 3}' --session mine`,
		RunE: a.withService(func(ctx context.Context, service *core.Service, args []string) error {
			arguments := append(args, "{}")[1]
			if arguments == "-" {
				data, err := a.readStdin(ctx, agentmode.MaxArgumentBytes)
				if err != nil {
					return err
				}
				arguments = disk.Decode(data)
			}
			trail := service.Trail(session, model)
			trail.Structured = a.flags.json
			result, err := agentmode.Call(ctx, trail, args[0], []byte(arguments))
			if err != nil {
				return err
			}
			a.outcome = fault.Status(result.Outcome)
			if a.flags.json {
				a.out.json(result.Value)
				return nil
			}
			a.out.raw([]byte(result.Text + "\n"))
			if args[0] == "arxiv_report" && session == "" {
				a.out.notef("note: A report is judged by its trail; give every call the same --session NAME.")
			}
			return nil
		}),
	}
	cmd.Flags().StringVar(&session, "session", "", "keep a trail under this name, across calls")
	cmd.Flags().StringVar(&model, "model", "", "the model to name in a check")
	return cmd
}
