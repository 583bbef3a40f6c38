package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

func (a *app) shortlistCommand() *cobra.Command {
	cmd := a.shortlistListCommand()
	cmd.Use = "shortlist"
	cmd.Short = "List, change and export the papers you kept"
	cmd.AddCommand(a.shortlistListCommand(), a.shortlistAddCommand(), a.shortlistRemoveCommand(), a.shortlistExportCommand(), a.shortlistHistoryCommand())
	return cmd
}

func (a *app) shortlistListCommand() *cobra.Command {
	var wanted selection
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the papers you kept, and agents' proposals",
		Args:  noSubcommand,
		RunE: a.withService(func(ctx context.Context, service *core.Service, _ []string) error {
			papers, err := wanted.load(ctx, service, paper.Kept, paper.Proposed)
			a.markCited(service, papers)
			switch {
			case err != nil:
			case a.flags.json:
				a.out.json(paperList{paper.OwnViews(papers)})
			case len(papers) == 0:
				a.out.notef("%s", wanted.whyNone())
			default:
				a.out.paperTable(papers, func(i int) string {
					p := papers[i]
					if p.Mark == paper.Proposed {
						return "proposed: " + p.Reason
					}
					return paper.HashTags(p.Tags) + " " + p.Note
				}, nil)
			}
			if err == nil && !a.flags.json {
				err = a.mentionSetAside(ctx, service, wanted)
			}
			return err
		}),
	}
	wanted.addFlags(cmd)
	return cmd
}

// selection is the flags that choose the papers to list or export.
type selection struct {
	tags  []string
	noted bool
}

func (s *selection) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&s.tags, "tag", nil, "only papers with this tag (repeatable)")
	cmd.Flags().BoolVar(&s.noted, "noted", false, "the papers that have a note or a tag, also those that you dismissed or removed")
}

func (s selection) load(ctx context.Context, service *core.Service, marks ...paper.Mark) ([]paper.Paper, error) {
	if s.noted {
		return service.Library.Noted(ctx, s.tags)
	}
	return service.Library.Marked(ctx, s.tags, marks...)
}

func (s selection) whyNone() string {
	switch {
	case s.noted && len(s.tags) > 0:
		return "No paper is tagged " + strings.Join(s.tags, " and ") + "."
	case s.noted:
		return "No paper has a note or a tag."
	case len(s.tags) > 0:
		return "No kept paper is tagged " + strings.Join(s.tags, " and ") + "."
	}
	return "The shortlist is empty. Keep a paper with: papersift shortlist add ID"
}

// mentionSetAside points to the notes and tags that a selection leaves out.
func (a *app) mentionSetAside(ctx context.Context, service *core.Service, s selection) error {
	if s.noted {
		return nil
	}
	count, err := service.Library.CountSetAside(ctx)
	if count > 0 {
		a.out.notef("note: You have notes or tags on %s that you dismissed or removed; --noted includes them.", words.Count(count, "paper"))
	}
	return err
}

func (a *app) shortlistRemoveCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "remove ID...",
		Short: "Take papers off the shortlist; their notes and tags stay",
		Args:  takes(1, -1),
		RunE: a.withService(func(ctx context.Context, service *core.Service, ids []string) error {
			removed, missing, err := service.Library.Remove(ctx, ids)
			if err != nil {
				return err
			}
			if len(missing) > 0 {
				a.outcome = fault.Wrong
			}
			if a.flags.json {
				a.out.json(map[string]any{"papers": paper.OwnViews(removed), "missing": paper.List(missing)})
				return nil
			}
			for _, p := range removed {
				a.out.printf("removed %s  %s", p.ID.Base, tex.ToUnicode(p.Title))
			}
			for _, id := range missing {
				a.out.notef("%s is not on the shortlist; papersift shortlist shows what is.", id)
			}
			return nil
		}),
	}
}
