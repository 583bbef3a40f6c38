package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/words"
)

const nothingFollowed = "You follow nothing yet. Try: papersift follow add --category cs.CL"

func (a *app) followCommand() *cobra.Command {
	print := func(follows []core.Follow, verb string) {
		if a.flags.json {
			a.out.json(map[string]any{"follows": follows})
			return
		}
		for _, f := range follows {
			a.out.printf("%d\t%s\t%s", f.ID, f.Label, cmp.Or(verb, "up to date through "+cmp.Or(f.Through, "(not yet refreshed)")))
		}
		if len(follows) == 0 {
			a.out.notef(nothingFollowed)
		}
	}
	list := a.withService(func(ctx context.Context, service *core.Service, _ []string) error {
		follows, err := service.Follows(ctx)
		if err == nil {
			print(follows, "")
		}
		return err
	})
	add := &cobra.Command{
		Use: "add [QUERY]", Short: "Follow a category, an author or any search",
		Example: "  papersift follow add --category cs.CL\n  papersift follow add --author \"Ada Lovelace\"\n  papersift follow add \"speculative decoding\" --ml-only",
	}
	searchArgs := addSearchFlags(add)
	add.RunE = a.withService(func(ctx context.Context, service *core.Service, query []string) error {
		follows, err := service.AddFollow(ctx, searchArgs(query))
		if err == nil {
			print(follows, "followed; papersift inbox --refresh fetches what is new")
		}
		return err
	})
	cmd := &cobra.Command{Use: "follow", Short: "Choose what comes to the inbox", Args: noSubcommand, RunE: list}
	cmd.AddCommand(add, &cobra.Command{Use: "list", Short: "List what you follow", Args: takes(0, 0), RunE: list}, &cobra.Command{
		Use: "remove NUMBER|NAME", Short: "Stop following", Args: takes(1, 1),
		RunE: a.withService(func(ctx context.Context, service *core.Service, args []string) error {
			removed, err := service.RemoveFollow(ctx, args[0])
			if err == nil {
				print([]core.Follow{removed}, "no longer followed")
			}
			return err
		}),
	})
	return cmd
}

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
		a.out.notef("%s to decide, %s first.", words.Count(len(papers), "paper"), map[bool]string{true: "best", false: "newest"}[inbox.Ranked])
	}
}
