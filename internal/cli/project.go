package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/export/bibliography"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

func (a *app) projectCommand() *cobra.Command {
	cmd := a.projectListCommand()
	cmd.Use = "project"
	cmd.Short = "Give each line of work its own shortlist, follows and .bib file"
	cmd.Example = `  papersift project new thesis --question "How are long contexts compressed?" --bibliography thesis/refs.bib
  papersift project use default
  papersift --project thesis shortlist`
	cmd.AddCommand(
		a.projectListCommand(),
		a.projectEdit("new NAME", `new thesis --question "How are long contexts compressed?"`,
			"Make a project, and make it the current one", "Made %q, which is now the current project.", true,
			func(ctx context.Context, l *library.Library, args []string, c library.ProjectChange) (paper.Project, error) {
				c.Name = &args[0]
				return l.NewProject(ctx, c)
			}),
		a.projectEdit("use NAME", "use thesis",
			"Make a project the current one", "The current project is now %q.", false,
			func(ctx context.Context, l *library.Library, args []string, _ library.ProjectChange) (paper.Project, error) {
				return l.UseProject(ctx, args[0])
			}),
		a.projectEdit("edit NAME", "edit thesis --bibliography thesis/refs.bib",
			"Change a project's question or bibliography", "Changed %q.", true,
			func(ctx context.Context, l *library.Library, args []string, c library.ProjectChange) (paper.Project, error) {
				if c == (library.ProjectChange{}) {
					return paper.Project{}, fault.Inputf("say what to change, with --question or --bibliography")
				}
				return l.ChangeProject(ctx, args[0], c)
			}),
		a.projectEdit("rename NAME NEW", "rename thesis dissertation",
			"Give a project another name", "It is now called %q.", false,
			func(ctx context.Context, l *library.Library, args []string, _ library.ProjectChange) (paper.Project, error) {
				return l.ChangeProject(ctx, args[0], library.ProjectChange{Name: &args[1]})
			}),
		a.projectEdit("remove NAME", "remove thesis",
			"Remove a project; its papers' notes and tags stay",
			"Removed %q. Your notes and tags stay; to undo this: papersift project restore %[1]q", false,
			func(ctx context.Context, l *library.Library, args []string, _ library.ProjectChange) (paper.Project, error) {
				return l.RemoveProject(ctx, args[0])
			}),
		a.projectEdit("restore NAME", "restore thesis",
			"Bring a removed project back, with its shortlist and follows", "%q is back.", false,
			func(ctx context.Context, l *library.Library, args []string, _ library.ProjectChange) (paper.Project, error) {
				return l.RestoreProject(ctx, args[0])
			}),
	)
	return cmd
}

func (a *app) projectListCommand() *cobra.Command {
	var removed bool
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the projects; a star marks the current one",
		Example: examples("project list"),
		Args:    noSubcommand,
		RunE: a.withResult(func(ctx context.Context, service *core.Service, _ []string) (result, error) {
			list := service.Library.Projects
			if removed {
				list = service.Library.RemovedProjects
			}
			all, err := list(ctx)
			return result{map[string]any{"projects": paper.List(all)}, func() { a.out.projects(all) }}, err
		}),
	}
	cmd.Flags().BoolVar(&removed, "removed", false, "list the removed projects instead")
	return cmd
}

func (p *printer) projects(all []paper.Project) {
	if len(all) == 0 {
		p.notef("No project has been removed.")
	}
	for _, one := range all {
		star := map[bool]string{true: "*", false: " "}[one.Current]
		if p.width == 0 {
			p.row(star, one.Name, strconv.Itoa(one.Kept), strconv.Itoa(one.Follows), one.Question, one.Bibliography)
			continue
		}
		p.printf("%s %s  %s", star, strong.Render(one.Name), faint.Render(words.Number(one.Kept)+" kept, "+words.Count(one.Follows, "follow")))
		p.paragraph(4, plain, one.Question)
		p.paragraph(4, faint, one.Bibliography)
	}
}

type projectAction func(ctx context.Context, l *library.Library, args []string, c library.ProjectChange) (paper.Project, error)

// projectEdit makes a command that changes one project, and says done with its name.
func (a *app) projectEdit(use, example, short, done string, hasDetails bool, act projectAction) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Example: examples("project " + example)}
	var question, file string
	if hasDetails {
		cmd.Flags().StringVar(&question, "question", "", "what the project wants to find out, as `TEXT`; suggestions start from it")
		cmd.Flags().StringVar(&file, "bibliography", "", "the project's BibTeX `FILE`, in place of the one in the settings")
	}
	cmd.RunE = a.withResult(func(ctx context.Context, service *core.Service, args []string) (result, error) {
		var change library.ProjectChange
		if cmd.Flags().Changed("question") {
			change.Question = &question
		}
		if cmd.Flags().Changed("bibliography") {
			path, err := bibliographyPath(file)
			if err != nil {
				return result{}, err
			}
			change.Bibliography = &path
		}
		p, err := act(ctx, service.Library, args, change)
		if err != nil {
			return result{}, err
		}
		current, err := service.Library.Project(ctx)
		return result{map[string]any{"project": p}, func() {
			a.out.printf("%s", fmt.Sprintf(done, p.Name))
			if p.Removed && service.Config.Project == "" {
				a.out.notef("The current project is %q.", current.Name)
			}
			if p.Current && p.Number != current.Number {
				a.out.notef("note: While PAPERSIFT_PROJECT or --project is set, commands go by %q.", current.Name)
			}
		}}, err
	})
	return cmd
}

// bibliographyPath gives a path that holds in any folder and, under the home folder, on another machine.
func bibliographyPath(file string) (string, error) {
	if file == "" {
		return "", nil
	}
	if !bibliography.IsBibTeX(file) {
		return "", fault.Inputf("a project's bibliography is a BibTeX file, and %s is not named as one: name a .bib file", file)
	}
	path, err := filepath.Abs(disk.ExpandHome(file))
	if within, outside := filepath.Rel(disk.ExpandHome("~"), path); outside == nil && filepath.IsLocal(within) {
		path = "~/" + filepath.ToSlash(within)
	}
	return path, err
}

// mentionProject names the project in force, once there is more than one.
func (a *app) mentionProject(ctx context.Context, service *core.Service) error {
	all, err := service.Library.Projects(ctx)
	if at := slices.IndexFunc(all, func(p paper.Project) bool { return p.Current }); at >= 0 && len(all) > 1 {
		a.out.notef("In the project %q.", all[at].Name)
	}
	return err
}
