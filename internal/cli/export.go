package cli

import (
	"cmp"
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/textfile"
	"github.com/papersift/papersift/internal/words"
)

func (a *app) shortlistExportCommand() *cobra.Command {
	var tags []string
	var formatName, path string
	cmd := &cobra.Command{
		Use: "export", Short: "Write the kept papers as a bibliography or a table", Args: noSubcommand,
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
			papers, err := service.Marked(ctx, tags, paper.Kept)
			if err != nil {
				return err
			}
			data, err := service.Export(ctx, format, papers)
			if err != nil {
				return err
			}
			for _, p := range papers {
				if p.Standing() == arxiv.Withdrawn {
					a.out.notef("note: %s (%s) appears withdrawn.", p.ID.Base, p.Key)
				}
			}
			if path != "" && path != "-" {
				return a.writeExport(path, data, papers, tags)
			}
			if a.flags.json && format != export.JSON && format != export.CSLJSON {
				a.out.json(map[string]any{"format": format, "text": string(data), "papers": paper.Views(papers)})
			} else if a.out.raw(data); len(papers) == 0 && !a.flags.json {
				a.out.notef("%s", nothingKept(tags))
			}
			return nil
		}),
	}
	cmd.Flags().StringVar(&formatName, "format", "", "bibtex, ris, csl-json, csv, markdown or json (default: by the file's extension, else bibtex)")
	cmd.Flags().StringVarP(&path, "output", "o", "", "write to this file instead of stdout")
	cmd.Flags().StringArrayVar(&tags, "tag", nil, "only papers with this tag (repeatable)")
	completeWith(cmd, "format", "bibtex", "ris", "csl-json", "csv", "markdown", "json")
	return cmd
}

func (a *app) writeExport(path string, data []byte, papers []paper.Paper, tags []string) error {
	// A mistyped tag, or the wrong home, must not empty a bibliography.
	if info, err := os.Stat(path); len(papers) == 0 && (len(tags) > 0 || err == nil && info.Size() > 0) {
		return errors.New("Nothing was written to " + path + ". " + nothingKept(tags))
	}
	if err := textfile.Write(path, data); err != nil {
		return err
	}
	if a.flags.json {
		a.out.json(map[string]any{"file": path, "papers": paper.Views(papers)})
	} else {
		a.out.notef("Wrote %s to %s.", words.Count(len(papers), "paper"), path)
	}
	return nil
}
