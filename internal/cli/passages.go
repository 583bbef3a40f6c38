package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/fulltext/shelf"
	"github.com/papersift/papersift/internal/text/words"
)

type foundPassage struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	fulltext.Passage
	Sentence string `json:"sentence"`
}

func (a *app) passagesCommand() *cobra.Command {
	const mostPassages = 200
	var limit int
	cmd := &cobra.Command{
		Use:     "passages TEXT...",
		Short:   "Search the full texts of the papers that you kept and read",
		Example: `  papersift passages "warm-up of the learning rate"`,
		RunE: a.withResult(func(ctx context.Context, service *core.Service, args []string) (result, error) {
			query := strings.Join(args, " ")
			switch {
			case len(words.Split(query)) == 0:
				return result{}, fault.Inputf("there is nothing to search for: give some words of the passage")
			case limit < 1 || limit > mostPassages:
				return result{}, fault.Inputf("limit is %d, and must be from 1 to %d", limit, mostPassages)
			}
			texts, err := service.FullText.KeptTexts(ctx)
			found := []foundPassage{}
			for _, hit := range shelf.New(texts).Find(query, limit) {
				found = append(found, foundPassage{hit.Paper.ID.String(), hit.Paper.Title, hit.Passage, hit.Sentence(query)})
			}
			return result{map[string]any{"passages": found, "papers_searched": len(texts)}, func() { a.printPassages(found, len(texts)) }}, err
		}),
	}
	cmd.Flags().IntVar(&limit, "limit", 10, "show `N` passages, from 1 to 200")
	return cmd
}

func (a *app) printPassages(found []foundPassage, searched int) {
	for i, p := range found {
		if a.out.width == 0 {
			a.out.row(p.ID, words.Clean(p.Section), words.Clean(p.Text))
			continue
		}
		a.printTitle(i, p.ID, p.Title)
		a.out.paragraph(2, faint, words.Clean(p.Section))
		a.out.paragraph(2, plain, words.Printable(p.Text))
	}
	if searched == 0 {
		a.out.notef("No kept paper has been read yet. Keep one with papersift shortlist add ID, and fetch its text with papersift read ID.")
	} else if len(found) == 0 {
		a.out.notef("No passage has those words in the %s that you have kept and read; try others.", words.Count(searched, "paper"))
	}
}
