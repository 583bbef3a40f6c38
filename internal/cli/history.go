package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
)

func (a *app) shortlistHistoryCommand() *cobra.Command {
	var restore int
	cmd := &cobra.Command{
		Use:               "history [ID...]",
		Short:             "List notes that were replaced, deleted or left unsaved, and get one back",
		ValidArgsFunction: cobra.NoFileCompletions,
		Example:           "  papersift shortlist history 1706.03762\n  papersift shortlist history --restore 3",
	}
	cmd.Flags().IntVar(&restore, "restore", 0, "add the earlier note with this `NUMBER` to its paper's note")
	cmd.RunE = a.withService(func(ctx context.Context, service *core.Service, ids []string) error {
		switch {
		case !cmd.Flags().Changed("restore"):
			return a.listEarlierNotes(ctx, service, ids)
		case len(ids) > 0:
			return fault.Inputf("--restore takes only the number, which names the paper too: leave out %s", ids[0])
		}
		p, err := service.Library.RestoreNote(ctx, restore)
		switch {
		case err != nil:
		case a.flags.json:
			a.out.json(paperList{paper.OwnViews([]paper.Paper{p})})
		default:
			a.out.printf("restored to the note on %s  %s", p.ID.Base, tex.ToUnicode(p.Title))
		}
		return err
	})
	return cmd
}

func (a *app) listEarlierNotes(ctx context.Context, service *core.Service, ids []string) error {
	earlier, err := service.Library.EarlierNotes(ctx, ids...)
	switch {
	case err != nil:
		return err
	case a.flags.json:
		a.out.json(map[string]any{"history": paper.List(earlier)})
		return nil
	case len(earlier) == 0 && len(ids) > 0:
		a.out.notef("No note on %s has been replaced or deleted.", strings.Join(ids, " or "))
		return nil
	case len(earlier) == 0:
		a.out.notef("No note has been replaced or deleted.")
		return nil
	}
	for _, e := range earlier {
		a.out.printf("%s", strong.Render(fmt.Sprintf("%d  %s  %s %s", e.Number, e.Subject, e.Why, e.Time.Local().Format("2006-01-02 15:04"))))
		for line := range strings.SplitSeq(e.Note+"\n", "\n") {
			a.out.printf("%s", strings.TrimRight("    "+line, " "))
		}
	}
	a.out.notef("To add one to its paper's note: papersift shortlist history --restore NUMBER")
	return nil
}
