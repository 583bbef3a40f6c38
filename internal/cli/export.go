package cli

import (
	"cmp"
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

func (a *app) shortlistExportCommand() *cobra.Command {
	var tags []string
	var formatName, path string
	cmd := &cobra.Command{
		Use:     "export",
		Short:   "Write the kept papers as a bibliography or a table",
		Args:    noSubcommand,
		Example: "  papersift shortlist export -o refs.bib\n  papersift shortlist export --format csv --tag rlhf",
		RunE: a.withService(func(ctx context.Context, service *core.Service, _ []string) error {
			implied, _ := export.FormatOf(path)
			if a.flags.json {
				implied = cmp.Or(implied, export.JSON)
			}
			format, err := export.ParseFormat(cmp.Or(formatName, string(implied), string(export.BibTeX)))
			if err != nil {
				return err
			}
			papers, err := service.Library.Marked(ctx, tags, paper.Kept)
			if err != nil {
				return err
			}
			data, err := service.Library.Export(ctx, format, papers)
			if err != nil {
				return err
			}
			for _, p := range papers {
				if p.Standing() == arxiv.Withdrawn {
					a.out.notef("note: %s (%s) appears withdrawn.", p.ID.Base, p.Key)
				}
			}
			if path != "" && path != "-" {
				return a.writeExport(ctx, service, path, data, papers, tags)
			}
			if a.flags.json && format != export.JSON && format != export.CSLJSON {
				a.out.json(map[string]any{"format": format, "text": string(data), "papers": paper.Views(papers)})
				return nil
			}
			a.out.raw(data)
			if len(papers) == 0 && !a.flags.json {
				a.out.notef("%s", nothingKept(tags))
			}
			return nil
		}),
	}
	cmd.Flags().StringVar(&formatName, "format", "", "bibtex, ris, csl-json, csv, markdown or json (default: by the file's extension, else bibtex)")
	cmd.Flags().StringVarP(&path, "output", "o", "", "write to this file; one of your own is first kept as FILE.bak")
	cmd.Flags().StringArrayVar(&tags, "tag", nil, "only papers with this tag (repeatable)")
	completeWith(cmd, "format", "bibtex", "ris", "csl-json", "csv", "markdown", "json")
	return cmd
}

func (a *app) writeExport(ctx context.Context, service *core.Service, path string, data []byte, papers []paper.Paper, tags []string) error {
	// A mistyped tag, or the wrong home, must not empty a bibliography.
	if info, err := os.Stat(path); len(papers) == 0 && (len(tags) > 0 || err == nil && info.Size() > 0) {
		return fault.Inputf("Nothing was written to %s. %s", path, nothingKept(tags))
	}
	backup, err := service.Config.Saver().Write(ctx, path, data)
	if err != nil {
		return err
	}
	if a.flags.json {
		a.out.json(map[string]any{"file": path, "backup": backup, "papers": paper.Views(papers)})
	} else {
		a.out.notef("Wrote %s to %s.", words.Count(len(papers), "paper"), path)
	}
	a.out.noteBackup(backup)
	return nil
}

// noteBackup goes to stderr even with --json, since a person must learn of it.
func (p *printer) noteBackup(backup string) {
	if backup != "" {
		p.notef("The file had other content, which is now in %s.", backup)
	}
}
