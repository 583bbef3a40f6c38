package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/inbox/suggest"
	"github.com/papersift/papersift/internal/report/view"
	"github.com/papersift/papersift/internal/text/words"
)

func (a *app) suggestCommand() *cobra.Command {
	var limit int
	cmd := &cobra.Command{
		Use:   "suggest",
		Short: "List what to read next, from the project's question and marks",
		Long: "List what to look at next, from the project's question and the papers that you kept and dismissed.\n" +
			"arXiv is sent the question and the kept papers' key words, and Semantic Scholar only ids.",
		Example: "  papersift suggest\n  papersift shortlist add 2305.18290\n  papersift shortlist dismiss 2203.02155\n  papersift suggest",
		RunE: a.withResult(func(ctx context.Context, service *core.Service, _ []string) (result, error) {
			found, err := service.Suggestions.Suggest(ctx, limit)
			if err != nil {
				return result{}, err
			}
			a.markCited(service, found.Papers)
			return result{view.OfSuggestions(found), func() { a.printSuggestions(found) }}, nil
		}),
	}
	cmd.Flags().IntVar(&limit, "limit", 20, "list `N` papers, up to 200")
	a.addRefreshFlag(cmd)
	return cmd
}

func (a *app) printSuggestions(s suggest.Suggestions) {
	a.out.paperTable(s.Papers, func(i int) string { return strings.Join(s.Why[s.Papers[i].ID.Base], "; ") }, nil)
	a.out.notes(s.Notes)
	if len(s.Papers) == 0 {
		a.out.notef("Nothing undecided was found. Search in other words, and keep what fits.")
		return
	}
	a.out.notef("%s, best first by %s. Decide with shortlist add and shortlist dismiss, and ask again.", words.Count(len(s.Papers), "suggestion"), s.RankedBy)
	if s.Likely >= 0 {
		a.out.notef("Candidates that are as close to your papers as those are to one another: %s.", words.Number(s.Likely))
	}
	if s.Yield.Decided > 0 {
		a.out.notef("Of the suggestions that you decided on, you %s.", s.Yield)
	}
}

func (a *app) similarCommand() *cobra.Command {
	var limit int
	cmd := &cobra.Command{
		Use:     "similar ID...",
		Short:   "Find papers like the given ones",
		Example: examples("similar 1706.03762 1810.04805"),
		RunE: a.withResult(func(ctx context.Context, service *core.Service, args []string) (result, error) {
			found, err := service.Suggestions.Like(ctx, suggest.LikeArgs{IDs: args, Limit: limit})
			if err != nil {
				return result{}, err
			}
			return a.searchResult(ctx, service, found), nil
		}),
	}
	cmd.Flags().IntVar(&limit, "limit", 0, "list `N` papers, from 1 to 50 (default 10)")
	a.addRefreshFlag(cmd)
	return cmd
}
