package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/spf13/cobra"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/report/view"
	"github.com/papersift/papersift/internal/text/markdown"
)

func (a *app) readCommand() *cobra.Command {
	args := fulltext.Args{Limit: new(fulltext.DefaultFound)}
	var outline, references bool
	var figure, path string
	cmd := &cobra.Command{
		Use:         "read ID|FILE.pdf",
		Short:       "Read a whole paper, or a part of it",
		Annotations: map[string]string{usualFor: "ID"},
		Example:     examples("read 1706.03762 --section 3.2", `read 1706.03762 --find "how long was it trained?"`, "read 1706.03762 --figure 1 -o model.png"),
	}
	cmd.RunE = a.withResult(func(ctx context.Context, service *core.Service, ids []string) (result, error) {
		switch wantsFigure := cmd.Flags().Changed("figure"); {
		case wantsFigure && path == "":
			return result{}, fault.Inputf("--figure needs a file for the picture: add -o FILE.png")
		case wantsFigure:
			return a.saveFigure(ctx, service, ids[0], figure, path)
		case path != "":
			return result{}, fault.Inputf("-o is for --figure; to save the text, redirect it with > FILE")
		}
		id, err := idToRead(ctx, service, ids[0])
		if err != nil {
			return result{}, err
		}
		args.ID, args.Whole = id, !outline && !references
		s, err := service.FullText.Select(ctx, args)
		if err != nil {
			return result{}, err
		}
		return result{view.OfReading(s), func() {
			switch {
			case outline:
				a.page(ctx, report.Outline(s.Text))
			case references && len(s.References) == 0:
				a.out.notef("No references were found in the text of %s.", s.Paper.ID)
			case references:
				a.page(ctx, referencesOf(s.Text))
			case args.Section+args.Find == "" && len(s.References) > 0:
				a.page(ctx, report.Reading(s)+"\n"+referencesOf(s.Text))
			default:
				a.page(ctx, report.Reading(s))
			}
			if args.Find != "" && len(s.Selected) == 0 {
				a.out.notef("No passage has those words; try others, or --outline.")
			}
			a.out.notes(s.Notes)
		}}, nil
	})
	flags := cmd.Flags()
	flags.BoolVar(&outline, "outline", false, "list the paper's sections")
	flags.StringVar(&args.Section, "section", "", "show only the `SECTION` of this number or title")
	flags.StringVar(&args.Find, "find", "", "show only the passages that best answer this `QUESTION`")
	flags.IntVar(args.Limit, "limit", fulltext.DefaultFound, "with --find, show `N` passages")
	flags.BoolVar(&references, "references", false, "list the paper's references")
	flags.StringVar(&figure, "figure", "", "save the figure of this `NUMBER` as PNG; needs -o")
	flags.StringVarP(&path, "output", "o", "", "with --figure, write the picture to this `FILE`")
	a.addRefreshFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("outline", "references", "find")
	cmd.MarkFlagsMutuallyExclusive("outline", "references", "section")
	for _, other := range []string{"outline", "references", "find", "section"} {
		cmd.MarkFlagsMutuallyExclusive("figure", other)
	}
	return cmd
}

// referencesOf lists a text's references under a heading, by which verify knows that every item is an entry.
func referencesOf(text *fulltext.Text) string {
	return "## References\n\n" + report.References(text)
}

// page gives a pipe the Markdown, and a terminal its rendering in the user's pager.
func (a *app) page(ctx context.Context, text string) {
	if a.out.demo {
		text = "*" + config.DemoNotice + "*\n\n" + text
	}
	if a.out.width == 0 {
		a.out.raw([]byte(text))
		return
	}
	const measure = 100
	var rendered bytes.Buffer
	styled := colorprofile.Writer{Forward: &rendered, Profile: colorprofile.Env(os.Environ())}
	fmt.Fprintln(&styled, markdown.RenderUnthemed(text, min(a.out.width, measure)))
	command := strings.Fields(cmp.Or(strings.TrimSpace(os.Getenv("PAGER")), "less"))
	pager := exec.CommandContext(context.WithoutCancel(ctx), command[0], command[1:]...) // Ctrl+C is the pager's
	pager.Stdin = &rendered
	pager.Stdout = a.out.stdout
	pager.Stderr = a.out.stderr
	pager.Env = append(os.Environ(), "LESS="+cmp.Or(os.Getenv("LESS"), "-FX")+" -R") // or less shows the styles as codes
	a.out.clearStatus()
	if pager.Start() != nil {
		a.out.write(a.out.stdout, rendered.Bytes())
		return
	}
	_ = pager.Wait() // leaving early is no failure
}

// downloaded is what became of one id.
type downloaded struct {
	ID     string `json:"id"`
	File   string `json:"file"`
	Backup string `json:"backup,omitempty"`
	Error  string `json:"error,omitempty"`
}

func (a *app) downloadCommand() *cobra.Command {
	var folder string
	cmd := &cobra.Command{
		Use:     "download ID...",
		Short:   "Save papers' PDFs, one every 15 s",
		Example: "  papersift download 1706.03762 -o papers",
		RunE: a.withResult(func(ctx context.Context, service *core.Service, ids []string) (result, error) {
			return a.download(ctx, service, ids, folder)
		}),
	}
	cmd.Flags().StringVarP(&folder, "output", "o", ".", "save the PDFs in this `FOLDER`")
	return cmd
}

// download goes on past a paper with no PDF, and asks nothing more after an outage.
func (a *app) download(ctx context.Context, service *core.Service, ids []string, folder string) (result, error) {
	found, err := service.Library.Get(ctx, library.GetArgs{IDs: ids})
	if err != nil {
		return result{}, err
	}
	a.outcome = found.Outcome()
	var files []downloaded
	var outage error
	for _, p := range found.Papers {
		file := downloaded{ID: p.ID.String()}
		err := outage
		if err == nil {
			file.File, file.Backup, err = service.FullText.Download(ctx, p.Paper, folder)
		}
		if err == nil {
			a.out.noteBackup(file.Backup)
			if !a.flags.json {
				a.out.printf("%s", file.File)
			}
		} else {
			_, status := fault.Classify(err)
			if len(ids) == 1 || status == fault.BadInput || status == fault.Interrupted {
				return result{}, err
			}
			if arxiv.Unavailable(err) && !service.Config.Offline {
				outage = err
			}
			if a.outcome != fault.Wrong {
				a.outcome = status
			}
			file.Error = err.Error()
			found.Notes = append(found.Notes, file.ID+" was not saved: "+file.Error+".")
		}
		files = append(files, file)
	}
	value := map[string]any{
		"files":     paper.List(files),
		"missing":   paper.List(found.Missing),
		"unchecked": paper.List(found.Unchecked),
		"notes":     paper.List(found.Notes),
	}
	return result{value, func() { a.out.notes(found.Notes) }}, nil
}
