package cli

import (
	"cmp"
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/inbox"
	"github.com/papersift/papersift/internal/report/view"
)

const nothingFollowed = "You follow nothing yet. Try: papersift follow add --category cs.CL"

func (a *app) followCommand() *cobra.Command {
	print := func(follows []inbox.Follow, verb string) {
		if a.flags.json {
			a.out.json(map[string]any{"follows": view.OfFollows(follows)})
			return
		}
		for _, f := range follows {
			state := "not yet refreshed"
			if !f.Through.IsZero() {
				state = "up to date through " + f.Through.Format(time.DateOnly)
			}
			a.out.printf("%d\t%s\t%s", f.ID, f.Label, cmp.Or(verb, state))
		}
		if len(follows) == 0 {
			a.out.notef(nothingFollowed)
		}
	}
	list := a.withService(func(ctx context.Context, service *core.Service, _ []string) error {
		follows, err := service.Inbox.Follows(ctx)
		if err == nil {
			print(follows, "")
		}
		return err
	})
	add := &cobra.Command{
		Use:     "add [QUERY]",
		Short:   "Follow a category, an author or any search",
		Example: "  papersift follow add --category cs.CL\n  papersift follow add --author \"Ada Lovelace\"\n  papersift follow add \"speculative decoding\" --ml-only",
	}
	searchArgs := addSearchFlags(add)
	add.RunE = a.withService(func(ctx context.Context, service *core.Service, query []string) error {
		follows, err := service.Inbox.AddFollow(ctx, searchArgs(query))
		if err == nil {
			print(follows, "followed; papersift inbox --refresh fetches what is new")
		}
		return err
	})
	cmd := &cobra.Command{Use: "follow", Short: "Choose what comes to the inbox", Args: noSubcommand, RunE: list}
	cmd.AddCommand(add, &cobra.Command{Use: "list", Short: "List what you follow", Args: takes(0, 0), RunE: list}, &cobra.Command{
		Use:   "remove NUMBER|NAME",
		Short: "Stop following",
		Args:  takes(1, 1),
		RunE: a.withService(func(ctx context.Context, service *core.Service, args []string) error {
			removed, err := service.Inbox.RemoveFollow(ctx, args[0])
			if err == nil {
				print([]inbox.Follow{removed}, "no longer followed")
			}
			return err
		}),
	})
	return cmd
}
