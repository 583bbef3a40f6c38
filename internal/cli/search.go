package cli

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/report/view"
	"github.com/papersift/papersift/internal/text/tex"
)

// addSearchFlags declares the flags of a search, and returns what reads them back.
func addSearchFlags(cmd *cobra.Command) func(query []string) library.SearchArgs {
	var args library.SearchArgs
	var limit, abstractChars int
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&args.AnyOf, "any-of", nil, "a synonym, one of which must occur (repeatable)")
	flags.StringArrayVar(&args.Authors, "author", nil, "a person who must be an author (repeatable)")
	flags.StringArrayVar(&args.Categories, "category", nil, "a category or archive, one of which must apply (repeatable)")
	flags.BoolVar(&args.MLOnly, "ml-only", false, "only the machine-learning categories")
	flags.StringVar(&args.Field, "field", "", "where to look: all (default), title or abstract")
	flags.StringVar(&args.Match, "match", "", "auto (default), phrase, terms, keywords or ranked")
	flags.StringVar(&args.From, "from", "", "first submitted on or after: 2024, 2024-03, 2024-03-05 or 7d")
	flags.StringVar(&args.To, "to", "", "first submitted on or before")
	flags.StringVar(&args.Sort, "sort", "", "relevance (default), submitted or updated")
	flags.StringVar(&args.Order, "order", "", "descending (default) or ascending")
	flags.IntVar(&limit, "limit", 0, "how many results, from 1 to 50 (default 10)")
	flags.IntVar(&args.Offset, "offset", 0, "how many results to skip")
	flags.IntVar(&abstractChars, "abstract-chars", 0, "how much of each abstract; 0 for all of it (default 350)")
	completeWith(cmd, "field", "all", "title", "abstract")
	completeWith(cmd, "match", "auto", "phrase", "terms", "keywords", "ranked")
	completeWith(cmd, "sort", "relevance", "submitted", "updated")
	completeWith(cmd, "order", "descending", "ascending")
	return func(query []string) library.SearchArgs {
		args.Query = strings.Join(query, " ")
		if flags.Changed("limit") {
			args.Limit = &limit
		}
		if flags.Changed("abstract-chars") {
			args.AbstractChars = &abstractChars
		}
		return args
	}
}

func (a *app) searchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "search [QUERY]",
		Short: "Search arXiv",
		Long: "Search arXiv. Plain text is tried as a phrase, then as its words, then as its key words.\n" +
			"A short page is filled with the papers that have most of its words, best first.\n" +
			"Text with a field prefix (ti: au: abs: cat:) or AND, OR or ANDNOT is sent as written.",
		Example: `  papersift search "speculative decoding" --from 2024 --sort submitted
  papersift search calibration --any-of RLHF --any-of "preference tuning" --ml-only
  papersift search 'ti:bert AND cat:cs.CL' --json`,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	searchArgs := addSearchFlags(cmd)
	a.addRefreshFlag(cmd)
	cmd.RunE = a.withService(func(ctx context.Context, service *core.Service, query []string) error {
		result, err := service.Library.Search(ctx, searchArgs(query))
		if err == nil {
			a.markCited(service, result.Papers)
			a.printSearch(result)
		}
		return err
	})
	return cmd
}

func (a *app) printSearch(result library.SearchResult) {
	if note := result.LooserNote("add --match ranked"); note != "" {
		result.Notes = append(result.Notes, note)
	}
	if a.flags.json {
		a.out.json(view.OfOwnSearch(result))
		return
	}
	a.out.paperTable(result.Papers, func(i int) string {
		opening, _ := result.Opening(result.Papers[i])
		return tex.ToUnicode(opening)
	}, func(p paper.Paper) string { return result.Match(p).String() })
	a.out.notef("%s", result.Summary())
	a.out.notes(result.Notes)
	if next := result.Offset + len(result.Papers); result.Total == 0 && !result.ByID() && !result.ByExample {
		a.out.notef("Sent as %s. Try fewer or other words, or fewer filters.", result.SearchQuery)
	} else if next < result.Total {
		a.out.notef("For more, add --offset %d.", next)
	}
}

func (a *app) similarCommand() *cobra.Command {
	var limit int
	cmd := &cobra.Command{
		Use:               "similar ID...",
		Short:             "Find papers like the given ones",
		Args:              takes(1, -1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: a.withService(func(ctx context.Context, service *core.Service, args []string) error {
			result, err := service.Library.Similar(ctx, args, cmp.Or(limit, service.Config.Limit))
			if err == nil {
				a.markCited(service, result.Papers)
				a.printSearch(result)
			}
			return err
		}),
	}
	cmd.Flags().IntVar(&limit, "limit", 0, "how many papers, from 1 to 50 (default 10)")
	return cmd
}
