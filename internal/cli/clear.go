package cli

import (
	"bufio"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/words"
)

func (a *app) libraryClearCommand(showStats func(context.Context, *core.Service, []string) error) *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use:   "clear",
		Short: "Empty the library; marked papers, notes, the shortlist's texts, the inbox and checks stay",
		Args:  takes(0, 0),
		RunE: a.withService(func(ctx context.Context, service *core.Service, args []string) error {
			if !yes && isTerminal(a.stdin) && isTerminal(a.out.stderr) {
				if agreed, err := a.askToClear(ctx, service); err != nil {
					return err
				} else if !agreed {
					a.out.notef("Nothing was removed.")
					return nil
				}
			}
			if err := service.Library.Clear(ctx); err != nil {
				return err
			}
			return showStats(ctx, service, args)
		}),
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask first")
	return cmd
}

func (a *app) askToClear(ctx context.Context, service *core.Service) (bool, error) {
	going, err := service.Library.Clearable(ctx)
	if err != nil {
		return false, err
	}
	a.out.notef("This removes %s, %s and all cached answers.", words.Count(going.Papers, "paper"), words.Count(going.Texts, "full text"))
	if going.Bookmarks > 0 {
		a.out.notef("Every sync, and any unfinished import, will start again from the beginning.")
	}
	a.out.notef("Marked papers, notes, the shortlist's texts, the inbox and checks stay.")
	fmt.Fprint(a.out.stderr, "Clear the library? [y/N] ")
	answer, err := progress.Await(progress.OnWait(ctx, func(progress.Wait) {}), "an answer", func() (string, error) {
		line, _ := bufio.NewReader(a.stdin).ReadString('\n') // the end of input is a no
		return strings.ToLower(strings.TrimSpace(line)), nil
	})
	return answer == "y" || answer == "yes", err
}
