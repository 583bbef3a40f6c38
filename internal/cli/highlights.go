package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/fulltext/shelf"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

func (a *app) highlightsCommand() *cobra.Command {
	var only string
	cmd := &cobra.Command{
		Use:   "highlights [TEXT...]",
		Short: "List or search what you highlighted",
		Example: `  papersift highlights calibration
  papersift highlights add 1706.03762 "bigger models are better" --note "for the introduction"`,
		RunE: a.withResult(func(ctx context.Context, service *core.Service, args []string) (result, error) {
			papers, err := service.Library.Highlighted(ctx)
			if err == nil && only != "" {
				papers, err = onlyPaper(ctx, service, papers, only)
			}
			query := strings.Join(args, " ")
			found := shelf.Highlighted(papers, query)
			return result{highlightsView(found), func() {
				a.printHighlights(found)
				if len(papers) == 0 {
					a.out.notef("Nothing is highlighted. Mark a sentence in the UI's reader, or use papersift highlights add.")
				} else if len(found) == 0 {
					a.out.notef("No highlight has those words. To search the papers themselves: papersift passages %q", query)
				}
			}}, err
		}),
	}
	cmd.Flags().StringVar(&only, "paper", "", "only the highlights in the paper of this `ID`, or in this PDF")
	cmd.AddCommand(a.highlightsAddCommand(), a.highlightsRemoveCommand())
	return cmd
}

// onlyPaper leaves the paper that an id or the path of a PDF names, if it is among them.
func onlyPaper(ctx context.Context, service *core.Service, papers []paper.Paper, name string) ([]paper.Paper, error) {
	name, err := idToRead(ctx, service, name)
	if err != nil {
		return nil, err
	}
	id, err := service.Library.IDOf(ctx, name)
	return slices.DeleteFunc(papers, func(p paper.Paper) bool { return p.ID.Base != id.Base }), err
}

func highlightsView(papers []paper.Paper) map[string]any {
	type titled struct {
		paper.Highlight
		Title string `json:"title"`
	}
	all := []titled{}
	for _, p := range papers {
		for _, h := range p.Highlights {
			all = append(all, titled{h, p.Title})
		}
	}
	return map[string]any{"highlights": all}
}

func (a *app) printHighlights(papers []paper.Paper) {
	for i, p := range papers {
		if a.out.width == 0 {
			for _, h := range p.Highlights {
				a.out.row(h.ID, words.Clean(h.Section), words.Clean(h.Text), words.Clean(h.Note))
			}
			continue
		}
		a.printTitle(i, p.ID.Base, p.Title)
		for _, h := range p.Highlights {
			a.out.paragraph(2, faint, words.Clean(h.Section))
			a.out.paragraph(2, plain, "“"+words.Clean(h.Text)+"”")
			a.out.paragraph(4, good, words.Printable(h.Note))
		}
	}
}

// printTitle heads the results from one paper, after a blank line unless they are the first.
func (a *app) printTitle(index int, id, title string) {
	if index > 0 {
		a.out.printf("")
	}
	a.out.paragraph(0, strong, words.Clean(id)+"  "+words.Clean(tex.ToUnicode(title)))
}

func (a *app) highlightsAddCommand() *cobra.Command {
	var remark, section string
	cmd := &cobra.Command{
		Use:     "add ID|FILE.pdf TEXT...",
		Short:   "Highlight some words of a paper, or change the remark on them",
		Example: examples(`highlights add 1706.03762 "bigger models are better" --note "for the introduction"`),
	}
	cmd.RunE = a.withResult(func(ctx context.Context, service *core.Service, args []string) (result, error) {
		h, err := highlightIn(ctx, service, args[0], strings.Join(args[1:], " "), section)
		if err != nil {
			return result{}, err
		}
		if cmd.Flags().Changed("note") {
			h.Note = remark
		}
		if err := service.Library.SaveHighlight(ctx, h); err != nil {
			return result{}, err
		}
		papers, err := highlightsIn(ctx, service, h.ID, func(all []paper.Highlight) []paper.Highlight {
			return slices.DeleteFunc(all, func(other paper.Highlight) bool { return other.Key() != h.Key() })
		})
		return result{highlightsView(papers), func() { a.printHighlights(papers) }}, err
	})
	cmd.Flags().StringVar(&remark, "note", "", "attach this `TEXT` as your remark; one that it replaces goes to shortlist history")
	cmd.Flags().StringVar(&section, "section", "", "the number or title of the `SECTION` that has the words, if the paper repeats them")
	return cmd
}

// highlightIn returns the highlight that has the words already, or else a new one from the paper's text.
func highlightIn(ctx context.Context, service *core.Service, name, quotation, section string) (h paper.Highlight, err error) {
	if strings.TrimSpace(quotation) == "" {
		return h, fault.Inputf("there is nothing to highlight: give some words of the paper")
	}
	id, err := idToRead(ctx, service, name)
	if err != nil {
		return h, err
	}
	made, err := service.Library.Highlights(ctx, id)
	if err != nil {
		return h, err
	}
	if same := withWords(made, quotation); len(same) == 1 && section == "" { // the latest version may lack its words
		return same[0], nil
	}
	record, err := service.FullText.Record(ctx, id)
	if err != nil {
		return h, err
	}
	text, err := service.FullText.Read(ctx, record)
	if err != nil {
		return h, err
	}
	return text.HighlightOf(quotation, section, made...)
}

func withWords(all []paper.Highlight, text string) []paper.Highlight {
	key := paper.Highlight{Text: text}.WordsKey()
	return slices.DeleteFunc(slices.Clone(all), func(h paper.Highlight) bool { return h.WordsKey() != key })
}

// highlightsLike returns those of just some words, or else those that have them in a row; in a section, if one is named.
func highlightsLike(all []paper.Highlight, text, section string) []paper.Highlight {
	all = slices.DeleteFunc(all, func(h paper.Highlight) bool {
		number, _, _ := strings.Cut(h.Section, " ")
		isNumber := strings.Trim(section, "0123456789.") == ""
		return section != "" && !strings.HasPrefix(number+".", section+".") && (isNumber || !strings.Contains(words.Spaced(h.Section), words.Spaced(section)))
	})
	if same := withWords(all, text); len(same) > 0 {
		return same
	}
	return slices.DeleteFunc(all, func(h paper.Highlight) bool {
		return len(words.Split(text)) == 0 || !strings.Contains(words.Spaced(h.Text), words.Spaced(text))
	})
}

// highlightsIn returns the paper, if it has highlights, with those that choose leaves.
func highlightsIn(ctx context.Context, service *core.Service, name string, choose func([]paper.Highlight) []paper.Highlight) ([]paper.Paper, error) {
	papers, err := service.Library.Highlighted(ctx)
	if err == nil {
		papers, err = onlyPaper(ctx, service, papers, name)
	}
	if err != nil || len(papers) == 0 {
		return nil, err
	}
	papers[0].Highlights = choose(papers[0].Highlights)
	return papers, nil
}

func (a *app) highlightsRemoveCommand() *cobra.Command {
	var section string
	cmd := &cobra.Command{
		Use:     "remove ID|FILE.pdf TEXT...",
		Short:   "Remove the one highlight that has some words; its remark goes to shortlist history",
		Example: examples(`highlights remove 1706.03762 "bigger models"`),
		RunE: a.withResult(func(ctx context.Context, service *core.Service, args []string) (result, error) {
			text := strings.Join(args[1:], " ")
			papers, err := highlightsIn(ctx, service, args[0], func(all []paper.Highlight) []paper.Highlight { return highlightsLike(all, text, section) })
			switch {
			case err != nil:
				return result{}, err
			case len(papers) == 0 || len(papers[0].Highlights) == 0:
				return result{}, fault.Inputf("no highlight in %s has the words %q; papersift highlights lists them", args[0], words.Shorten(text, 60))
			case len(papers[0].Highlights) > 1:
				return result{}, fault.Inputf("%d highlights in %s have those words, so none was removed: give more words or --section, or pick one in the UI's list of highlights", len(papers[0].Highlights), args[0])
			}
			h := papers[0].Highlights[0]
			return result{highlightsView(papers), func() {
				a.out.notef("Removed the highlight “%s”.", words.Shorten(words.Clean(h.Text), 80))
				if h.Note != "" {
					a.out.notef("Its remark is in papersift shortlist history.")
				}
			}}, service.Library.RemoveHighlight(ctx, h)
		}),
	}
	cmd.Flags().StringVar(&section, "section", "", "the number or title of the `SECTION` that has the highlight, if the paper repeats its words")
	return cmd
}
