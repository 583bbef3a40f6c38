package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/report/view"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

func (a *app) shortlistCommand() *cobra.Command {
	cmd := a.shortlistListCommand()
	cmd.Use = "shortlist"
	cmd.Short = "List, add, import and export the papers that you keep"
	cmd.Example = examples("shortlist", "shortlist add 1706.03762", "shortlist add zotero.bib", "shortlist export -o refs.bib")
	cmd.AddCommand(a.shortlistListCommand(), a.shortlistAddCommand(), a.shortlistRemoveCommand(), a.shortlistDismissCommand(), a.shortlistExportCommand(), a.shortlistHistoryCommand())
	return cmd
}

func (a *app) shortlistListCommand() *cobra.Command {
	var wanted selection
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the papers you kept, and agents' proposals",
		Example: examples("shortlist list --tag rlhf"),
		Args:    noSubcommand,
		RunE: a.withService(func(ctx context.Context, service *core.Service, _ []string) error {
			papers, err := wanted.load(ctx, service, paper.Kept, paper.Proposed)
			a.markCited(service, papers)
			switch {
			case err != nil:
			case a.flags.json:
				a.out.json(map[string]any{"papers": paper.OwnViews(papers)})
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
				err = cmp.Or(a.mentionSetAside(ctx, service, wanted), a.mentionProject(ctx, service))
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
	cmd.Flags().StringArrayVar(&s.tags, "tag", nil, "only papers with this `TAG`; repeat it to require several")
	cmd.Flags().BoolVar(&s.noted, "noted", false, "take the papers that have a note or a tag instead, even those that you dismissed or removed")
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
		Use:     "remove ID...",
		Short:   "Take papers off the shortlist; their notes and tags stay",
		Example: examples("shortlist remove 1706.03762"),
		RunE: a.withResult(func(ctx context.Context, service *core.Service, ids []string) (result, error) {
			removed, missing, err := service.Library.Remove(ctx, ids)
			if len(missing) > 0 {
				a.outcome = fault.Wrong
			}
			return result{map[string]any{"papers": paper.OwnViews(removed), "missing": paper.List(missing)}, func() {
				for _, p := range removed {
					a.out.printf("removed %s  %s", p.ID.Base, tex.ToUnicode(p.Title))
				}
				for _, id := range missing {
					a.out.notef("%s is not on the shortlist; papersift shortlist shows what is.", id)
				}
			}}, err
		}),
	}
}

func (a *app) shortlistDismissCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "dismiss ID...",
		Short:   "Mark papers as not wanted in this project; the inbox and suggestions learn from that",
		Example: examples("shortlist dismiss 1706.03762"),
		RunE: a.withResult(func(ctx context.Context, service *core.Service, ids []string) (result, error) {
			got, err := service.Library.Get(ctx, library.GetArgs{IDs: ids})
			if err != nil {
				return result{}, err
			}
			edits, err := service.Library.Mark(ctx, got.Papers, library.Change{Mark: new(paper.Dismissed)})
			for i, e := range edits {
				got.Papers[i] = e.After
			}
			a.outcome = got.Outcome()
			return result{view.OfKept(got), func() {
				for _, p := range got.Papers {
					a.out.printf("dismissed %s  %s", p.ID.Base, tex.ToUnicode(p.Title))
				}
				a.out.notes(got.Notes)
			}}, err
		}),
	}
}

func (a *app) shortlistHistoryCommand() *cobra.Command {
	var restore int
	cmd := &cobra.Command{
		Use:     "history [ID...]",
		Short:   "List notes that were replaced, deleted or left unsaved, and get one back",
		Example: "  papersift shortlist history 1706.03762\n  papersift shortlist history --restore 3",
	}
	cmd.Flags().IntVar(&restore, "restore", 0, "add the earlier note with this `NUMBER` to its paper's note")
	cmd.RunE = a.withResult(func(ctx context.Context, service *core.Service, ids []string) (result, error) {
		if !cmd.Flags().Changed("restore") {
			earlier, err := service.Library.EarlierNotes(ctx, ids...)
			return result{map[string]any{"history": paper.List(earlier)}, func() { a.out.history(earlier, ids) }}, err
		}
		if len(ids) > 0 {
			return result{}, fault.Inputf("--restore takes only the number, which names the paper too: leave out %s", ids[0])
		}
		p, err := service.Library.RestoreNote(ctx, restore)
		return result{map[string]any{"papers": []paper.View{p.OwnView()}}, func() {
			a.out.printf("restored to the note on %s  %s", p.ID.Base, tex.ToUnicode(p.Title))
		}}, err
	})
	return cmd
}

func (p *printer) history(earlier []library.EarlierNote, ids []string) {
	for _, e := range earlier {
		p.printf("%s", strong.Render(fmt.Sprintf("%d  %s  %s %s", e.Number, e.Subject, e.Why, e.Time.Local().Format(localMinute))))
		for line := range strings.SplitSeq(e.Note+"\n", "\n") {
			p.printf("%s", strings.TrimRight("    "+line, " "))
		}
	}
	switch {
	case len(earlier) > 0:
		p.notef("To add one to its paper's note: papersift shortlist history --restore NUMBER")
	case len(ids) > 0:
		p.notef("No note on %s has been replaced or deleted.", strings.Join(ids, " or "))
	default:
		p.notef("No note has been replaced or deleted.")
	}
}
