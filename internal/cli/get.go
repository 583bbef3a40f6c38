package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/report/view"
)

func (a *app) getCommand() *cobra.Command {
	var args library.GetArgs
	cmd := &cobra.Command{
		Use:               "get ID...",
		Short:             "Show full records",
		Args:              takes(1, -1),
		ValidArgsFunction: cobra.NoFileCompletions,
		Example:           "  papersift get 1706.03762 https://arxiv.org/abs/hep-th/9711200v2",
		RunE: a.withService(func(ctx context.Context, service *core.Service, ids []string) error {
			args.IDs = ids
			result, err := service.Library.Get(ctx, args)
			if err != nil {
				return err
			}
			a.outcome = result.Outcome()
			a.markCited(service, result.Papers)
			if a.flags.json {
				a.out.json(view.OfOwnGet(result))
				return nil
			}
			for i, record := range result.Papers {
				if i > 0 {
					a.out.printf("")
				}
				a.out.record(record, result.Segment(record))
			}
			a.out.notes(result.Notes)
			return nil
		}),
	}
	cmd.Flags().IntVar(&args.MaxChars, "max-chars", 0, "cut each abstract into segments of this length")
	cmd.Flags().IntVar(&args.Segment, "segment", 1, "which segment to show")
	a.addRefreshFlag(cmd)
	return cmd
}
