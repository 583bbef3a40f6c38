package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/inbox"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/report/view"
	"github.com/papersift/papersift/internal/text/words"
)

func (a *app) inboxCommand() *cobra.Command {
	var refresh, newest bool
	cmd := &cobra.Command{
		Use:   "inbox",
		Short: "List what is new and undecided in all that you follow, best first",
		Args:  takes(0, 0),
		RunE: a.withService(func(ctx context.Context, service *core.Service, _ []string) error {
			notes := []string{}
			if refresh {
				if err := service.Inbox.Refresh(ctx); arxiv.Unavailable(err) {
					a.outcome = fault.Unanswered
					notes = append(notes, fmt.Sprintf("%v. The next refresh catches up.", err))
				} else if err != nil {
					return err
				}
			}
			listing, err := service.Inbox.List(ctx, newest)
			if err == nil {
				a.printInbox(service, listing, notes)
			}
			return err
		}),
	}
	cmd.Flags().BoolVar(&refresh, "refresh", false, "ask arXiv for what is new first")
	cmd.Flags().BoolVar(&newest, "newest", false, "newest first, in place of best first")
	return cmd
}

func (a *app) printInbox(service *core.Service, listing inbox.Listing, notes []string) {
	var papers []paper.Paper
	for _, item := range listing.Items {
		papers = append(papers, item.Paper)
	}
	a.markCited(service, papers)
	for i, p := range papers {
		listing.Items[i].Paper = p
	}
	if a.flags.json {
		a.out.json(view.OfInbox(listing, notes))
		return
	}
	a.out.paperTable(papers, func(i int) string {
		item := listing.Items[i]
		why := strings.Join(item.Why, "; ")
		if len(item.For) > 0 {
			why += "; like what you kept: " + strings.Join(item.For, ", ")
		}
		return why
	}, nil)
	a.out.notes(notes)
	if len(listing.Follows) == 0 && len(papers) == 0 {
		a.out.notef(nothingFollowed)
		return
	}
	order := "newest"
	if listing.Ranked {
		order = "best"
	}
	a.out.notef("%s to decide, %s first.", words.Count(len(papers), "paper"), order)
}
