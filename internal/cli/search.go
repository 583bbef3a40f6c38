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
	flags.StringArrayVar(&args.AnyOf, "any-of", nil, "require at least one of these `WORDS`, such as synonyms (repeatable)")
	flags.StringArrayVar(&args.Authors, "author", nil, "require an author of this `NAME` (repeatable)")
	flags.StringArrayVar(&args.Categories, "category", nil, "require one of these categories or archives, by a `NAME` such as cs.CL or math (repeatable)")
	flags.BoolVar(&args.MLOnly, "ml-only", false, "require one of the machine-learning categories, which the setting categories lists")
	flags.StringVar(&args.Field, "field", "", "the `PART` of a paper to search: all (default), title or abstract")
	flags.StringVar(&args.Match, "match", "", "the `WAY` to match: phrase (the words in order), terms (all the words), keywords (all but the generic ones), ranked (some of them, best first) or auto (default), which tries each in turn")
	flags.StringVar(&args.From, "from", "", "only papers first submitted on or after this `DATE`: 2024, 2024-03, 2024-03-05, or 7d for a week ago")
	flags.StringVar(&args.To, "to", "", "only papers first submitted on or before this `DATE`, written as for --from")
	flags.StringVar(&args.Sort, "sort", "", "sort by this `KEY`: relevance (default), submitted or updated")
	flags.StringVar(&args.Order, "order", "", "sort in this `DIRECTION`: descending (default) or ascending")
	flags.IntVar(&limit, "limit", 0, "show `N` results, from 1 to 50 (default 10)")
	flags.IntVar(&args.Offset, "offset", 0, "skip the first `N` results, to get a later page")
	flags.IntVar(&abstractChars, "abstract-chars", 0, "show `N` characters of each abstract, or all of it with 0 (default 350)")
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
		Short: "Search arXiv by words or a question, or look up an id or a link",
		Long: "Search arXiv. Plain text is tried as a phrase, then as its words, then as its key words.\n" +
			"A short page is filled with the papers that have most of its words, best first.\n" +
			"Text with a field prefix (ti: au: abs: cat:) or AND, OR or ANDNOT is sent as written.\n" +
			"An arXiv id, a DOI or a link that holds one shows that paper. No link's page is fetched.",
		Example: `  papersift search "speculative decoding" --from 2024 --sort submitted
  papersift search calibration --any-of RLHF --any-of "preference tuning" --ml-only
  papersift search 'ti:bert AND cat:cs.CL' --json`,
	}
	searchArgs := addSearchFlags(cmd)
	a.addRefreshFlag(cmd)
	cmd.RunE = a.withResult(func(ctx context.Context, service *core.Service, query []string) (result, error) {
		found, err := service.Library.Search(ctx, searchArgs(query))
		if err != nil {
			return result{}, err
		}
		return a.searchResult(ctx, service, found), nil
	})
	return cmd
}

func (a *app) searchResult(ctx context.Context, service *core.Service, r library.SearchResult) result {
	a.markCited(service, r.Papers)
	if note := r.LooserNote("add --match ranked"); note != "" {
		r.Notes = append(r.Notes, note)
	}
	return result{view.OfSearch(r, paper.Paper.OwnView), func() {
		// A terminal shows a question's answer in place of the opening and the count of words.
		answer := func(p paper.Paper) string {
			if a.out.width == 0 || !r.IsQuestion || len(r.Match(p).Names) > 0 {
				return ""
			}
			return r.Sentence(p)
		}
		a.out.paperTable(r.Papers, func(i int) string {
			if sentence := answer(r.Papers[i]); sentence != "" && r.AbstractChars > 0 {
				return "“" + tex.ToUnicode(sentence) + "”"
			}
			opening, _ := r.Opening(r.Papers[i])
			return tex.ToUnicode(opening)
		}, func(p paper.Paper) string {
			if answer(p) != "" {
				return ""
			}
			return cmp.Or(strings.Join(r.Why[p.ID.Base], "; "), r.Match(p).String())
		})
		a.out.notef("%s", r.Summary())
		a.out.notes(r.Notes)
		if next := r.Offset + len(r.Papers); r.Total == 0 && !r.ByID() && !r.ByExample {
			a.out.notef("Sent as %s. Try fewer or other words, or fewer filters.", r.SearchQuery)
		} else if next < r.Total {
			a.out.notef("For more, add --offset %d.", next)
		}
		a.mentionEncoder(ctx, service, r)
	}}
}

func (a *app) getCommand() *cobra.Command {
	var args library.GetArgs
	cmd := &cobra.Command{
		Use:         "get ID...",
		Short:       "Show a paper's abstract and details, by id, DOI or link",
		Annotations: map[string]string{usualFor: "ID"},
		Example:     "  papersift get 1706.03762 https://arxiv.org/abs/hep-th/9711200v2",
		RunE: a.withResult(func(ctx context.Context, service *core.Service, ids []string) (result, error) {
			args.IDs = ids
			found, err := service.Library.Get(ctx, args)
			if err != nil {
				return result{}, err
			}
			a.outcome = found.Outcome()
			a.markCited(service, found.Papers)
			return result{view.OfGet(found, paper.Paper.OwnView), func() {
				for i, record := range found.Papers {
					if i > 0 {
						a.out.printf("")
					}
					a.out.record(record, found.Segment(record))
				}
				a.out.notes(found.Notes)
			}}, nil
		}),
	}
	cmd.Flags().IntVar(&args.MaxChars, "max-chars", 0, "cut each abstract into segments of `N` characters, and show one")
	cmd.Flags().IntVar(&args.Segment, "segment", 1, "with --max-chars, show the segment of this `NUMBER`")
	a.addRefreshFlag(cmd)
	return cmd
}
