package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/inbox"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/report/view"
	"github.com/papersift/papersift/internal/text/words"
)

func (a *app) inboxCommand() *cobra.Command {
	var refresh, newest bool
	cmd := &cobra.Command{
		Use:     "inbox",
		Short:   "List the new papers from all that you follow, best first",
		Example: examples("inbox --refresh"),
		RunE: a.withResult(func(ctx context.Context, service *core.Service, _ []string) (result, error) {
			notes := []string{}
			if refresh {
				if err := service.Inbox.Refresh(ctx); arxiv.Unavailable(err) {
					a.outcome = fault.Unanswered
					notes = append(notes, fmt.Sprintf("%v. The next refresh catches up.", err))
				} else if err != nil {
					return result{}, err
				}
			}
			listing, err := service.Inbox.List(ctx, newest)
			if err != nil {
				return result{}, err
			}
			var papers []paper.Paper
			for _, item := range listing.Items {
				papers = append(papers, item.Paper)
			}
			a.markCited(service, papers)
			for i, p := range papers {
				listing.Items[i].Paper = p
			}
			return result{view.OfInbox(listing, notes), func() { a.printInbox(listing, papers, notes) }}, nil
		}),
	}
	cmd.Flags().BoolVar(&refresh, "refresh", false, "ask arXiv for new papers before listing them")
	cmd.Flags().BoolVar(&newest, "newest", false, "list the newest first, not the best")
	return cmd
}

func (a *app) printInbox(listing inbox.Listing, papers []paper.Paper, notes []string) {
	a.out.paperTable(papers, func(i int) string {
		item := listing.Items[i]
		why := strings.Join(item.Why, "; ")
		if len(item.For) > 0 {
			why += "; like what you kept: " + strings.Join(item.For, ", ")
		}
		return why
	}, nil)
	a.out.notes(slices.Concat(notes, listing.Notes))
	if len(listing.Follows) == 0 && len(papers) == 0 {
		a.out.notef(nothingFollowed)
		return
	}
	order := "newest"
	if listing.Ranked {
		order = "best"
	}
	order += " first"
	if listing.RankedBy == rank.ByMeaning {
		order += ", ranked by meaning"
	}
	a.out.notef("%s to decide, %s.", words.Count(len(papers), "paper"), order)
}

const nothingFollowed = "You follow nothing yet. Try: papersift follow add --category cs.CL"

// unfollowedFlags are those of a search that a follow drops. They are accepted, so that any search can be followed as it was typed.
var unfollowedFlags = []string{"from", "to", "sort", "order", "limit", "offset", "abstract-chars"}

func (a *app) followCommand() *cobra.Command {
	list := a.withResult(func(ctx context.Context, service *core.Service, _ []string) (result, error) {
		follows, err := service.Inbox.Follows(ctx)
		return a.followsResult(follows, ""), err
	})
	add := &cobra.Command{
		Use:     "add [QUERY]",
		Short:   "Follow a category, an author or any search",
		Example: "  papersift follow add --category cs.CL\n  papersift follow add --author \"Ada Lovelace\"\n  papersift follow add \"speculative decoding\" --ml-only",
	}
	searchArgs := addSearchFlags(add)
	for _, name := range unfollowedFlags {
		_ = add.Flags().MarkHidden(name)
	}
	add.RunE = a.withResult(func(ctx context.Context, service *core.Service, query []string) (result, error) {
		follows, err := service.Inbox.AddFollow(ctx, searchArgs(query))
		var dropped, notes []string
		for _, name := range unfollowedFlags {
			if add.Flags().Changed(name) {
				dropped = append(dropped, "--"+name)
			}
		}
		if dropped != nil {
			notes = append(notes, "Dropped "+strings.Join(dropped, ", ")+": a follow brings every new paper that matches, and the inbox puts them in order. For earlier papers, use papersift search.")
		}
		return a.followsResult(follows, "followed; papersift inbox --refresh fetches what is new", notes...), err
	})
	cmd := &cobra.Command{Use: "follow", Short: "Choose the categories, authors and searches for your inbox", Example: examples("follow add --category cs.CL", "follow list"), RunE: list}
	cmd.AddCommand(add, &cobra.Command{Use: "list", Short: "List what you follow", Example: examples("follow list"), RunE: list}, &cobra.Command{
		Use:     "remove NUMBER|NAME",
		Short:   "Stop following, by name or by the number in follow list",
		Example: examples("follow remove 2", "follow remove cs.CL"),
		RunE: a.withResult(func(ctx context.Context, service *core.Service, args []string) (result, error) {
			removed, err := service.Inbox.RemoveFollow(ctx, args[0])
			return a.followsResult([]inbox.Follow{removed}, "no longer followed"), err
		}),
	})
	return cmd
}

// followsResult says what was done to each follow or, if done is "", how up to date it is.
func (a *app) followsResult(follows []inbox.Follow, done string, notes ...string) result {
	views := view.OfFollows(follows)
	return result{map[string]any{"follows": views, "notes": paper.List(notes)}, func() {
		for _, f := range views {
			state := "not yet refreshed"
			if f.Through != "" {
				state = "up to date through " + f.Through
			}
			a.out.printf("%d\t%s\t%s", f.ID, f.Label, cmp.Or(done, state))
		}
		a.out.notes(notes)
		if len(follows) == 0 {
			a.out.notef(nothingFollowed)
		}
	}}
}
