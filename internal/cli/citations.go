package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/report/view"
	"github.com/papersift/papersift/internal/text/words"
)

func (a *app) citationsCommand() *cobra.Command {
	var limit int
	cmd := &cobra.Command{
		Use:     "citations ID",
		Short:   "List the papers that cite one, from Semantic Scholar",
		Example: "  papersift citations 1706.03762 --limit 100",
		RunE: a.withResult(func(ctx context.Context, service *core.Service, args []string) (result, error) {
			id, err := service.Library.IDOf(ctx, args[0])
			if err != nil {
				return result{}, err
			}
			citing, err := service.Catalogs.Citing(ctx, id, limit)
			if err != nil {
				return result{}, err
			}
			marks, err := marksOf(ctx, service, citing.Papers)
			v := view.OfCiting(citing, marks)
			return result{v, func() {
				a.out.citers(v.Papers)
				a.out.notef("%s", citingSummary(id, citing))
				a.out.notes(citing.Notes)
			}}, err
		}),
	}
	cmd.Flags().IntVar(&limit, "limit", 20, "list `N` papers, from 1 to "+strconv.Itoa(catalog.MostCiters))
	a.addRefreshFlag(cmd)
	return cmd
}

func marksOf(ctx context.Context, service *core.Service, citers []catalog.Citer) (map[string]paper.Mark, error) {
	var papers []paper.Paper
	for _, c := range citers {
		if c.ID != "" {
			papers = append(papers, paper.Paper{Paper: arxiv.Paper{ID: arxiv.ID{Base: c.ID}}})
		}
	}
	papers, err := service.Library.Refreshed(ctx, papers)
	marks := map[string]paper.Mark{}
	for _, p := range papers {
		marks[p.ID.Base] = p.Mark
	}
	return marks, err
}

func citingSummary(id arxiv.ID, c catalog.Citing) string {
	credit := "From " + catalog.Scholar + ", " + catalog.ScholarSite
	if c.Total == 0 {
		return fmt.Sprintf("No paper is known to cite %s. %s", id.Base, credit)
	}
	text := fmt.Sprintf("%s is cited by %s", id.Base, words.Count(c.Total, "paper"))
	if c.More {
		text += fmt.Sprintf("; %s shown, and --limit gives more", words.Number(len(c.Papers)))
	}
	return text + ". " + credit
}

// citers writes a table for a terminal, or a tab-separated line for each paper in a pipe.
func (p *printer) citers(papers []view.Citer) {
	const noID, citedWidth = "no arXiv id", 7
	idWidth := len(noID)
	for _, c := range papers {
		idWidth = max(idWidth, len(c.ID))
	}
	if p.width > 0 && len(papers) > 0 {
		p.printf("%s", faint.Render(fmt.Sprintf("  %-*s  YEAR  %*s  TITLE", idWidth, "ID", citedWidth, "CITED")))
	}
	margin := len("  ") + idWidth + len("  YEAR  ") + citedWidth + len("  ")
	for _, c := range papers {
		year, authors := "", paper.Byline(c.Authors, 3)
		if c.Year > 0 {
			year = strconv.Itoa(c.Year)
		}
		if p.width == 0 {
			p.row(c.ID, year, strconv.Itoa(c.Citations), string(c.Mark), c.Title, authors, c.Venue, c.DOI)
			continue
		}
		title := p.wrapped(margin, strong, c.Title)
		p.printf("%s %-*s  %4s  %*s  %s", markGlyph(c.Mark), idWidth, cmp.Or(c.ID, noID), year, citedWidth, words.Number(c.Citations), title)
		facts := slices.DeleteFunc([]string{authors, c.Venue, c.DOI}, func(fact string) bool { return fact == "" })
		p.paragraph(margin, plain, strings.Join(facts, " · "))
	}
}
