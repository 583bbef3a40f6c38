package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/words"
)

type inboxPaper struct {
	paper.View
	Why          []string `json:"why"`
	Score        float64  `json:"score"`
	WordsFor     []string `json:"words_for"`
	WordsAgainst []string `json:"words_against"`
}

func (a *app) inboxCommand() *cobra.Command {
	var refresh, newest bool
	cmd := &cobra.Command{
		Use: "inbox", Short: "List what is new and undecided in all that you follow, best first", Args: takes(0, 0),
		RunE: a.withService(func(ctx context.Context, service *core.Service, _ []string) error {
			notes := []string{}
			if refresh {
				if err := service.RefreshInbox(ctx); arxiv.Unavailable(err) {
					a.outcome, notes = core.Unanswered, append(notes, fmt.Sprintf("%v. The next refresh catches up.", err))
				} else if err != nil {
					return err
				}
			}
			inbox, err := service.Inbox(ctx, newest)
			if err == nil {
				a.printInbox(inbox, notes)
			}
			return err
		}),
	}
	cmd.Flags().BoolVar(&refresh, "refresh", false, "ask arXiv for what is new first")
	cmd.Flags().BoolVar(&newest, "newest", false, "newest first, in place of best first")
	return cmd
}

func (a *app) printInbox(inbox core.Inbox, notes []string) {
	views, papers := []inboxPaper{}, []paper.Paper{}
	for _, item := range inbox.Items {
		views, papers = append(views, inboxPaper{item.View(), item.Why, item.Value, paper.List(item.For), paper.List(item.Against)}), append(papers, item.Paper)
	}
	if a.flags.json {
		a.out.json(map[string]any{"papers": views, "ranked": inbox.Ranked, "notes": notes})
		return
	}
	a.out.paperTable(papers, func(i int) string {
		return strings.TrimSuffix(strings.Join(views[i].Why, "; ")+"; like what you kept: "+strings.Join(views[i].WordsFor, ", "), "; like what you kept: ")
	})
	if a.out.notes(notes); len(inbox.Follows)+len(papers) == 0 {
		a.out.notef(nothingFollowed)
	} else {
		order := "newest"
		if inbox.Ranked {
			order = "best"
		}
		a.out.notef("%s to decide, %s first.", words.Count(len(papers), "paper"), order)
	}
}
