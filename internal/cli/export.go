package cli

import (
	"cmp"
	"context"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/export/bibliography"
	"github.com/papersift/papersift/internal/export/notes"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// exportJob is one run of shortlist export.
type exportJob struct {
	*app
	service    *core.Service
	formatName string
	path       string
	selection
	withNotes bool
	merge     bool
	published bool
	papers    []paper.Paper
}

func (a *app) shortlistExportCommand() *cobra.Command {
	job := &exportJob{app: a}
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Export the kept papers as a bibliography, a table, an outline or notes",
		Args:  noSubcommand,
		Example: `  papersift shortlist export --merge -o refs.bib
  papersift shortlist export --published -o refs.bib
  papersift shortlist export --format notes -o vault/papers
  papersift shortlist export --format outline -o related.tex
  papersift shortlist export --format csv --tag rlhf`,
	}
	cmd.RunE = a.withService(func(ctx context.Context, service *core.Service, _ []string) error {
		job.service = service
		return job.run(ctx, cmd.Flags().Changed("with-notes"))
	})
	flags := cmd.Flags()
	flags.StringVar(&job.formatName, "format", "", "write this `FORMAT`: bibtex, ris, csl-json, csv, markdown, json, outline or notes (default: by the file's extension, else bibtex)")
	flags.StringVarP(&job.path, "output", "o", "", "write to this `FILE`, or folder of notes, instead of stdout; a file that papersift did not write is first copied to FILE.bak")
	flags.BoolVar(&job.merge, "merge", false, "add to the BibTeX file only the papers that it lacks (default file: the configured bibliography)")
	flags.BoolVar(&job.published, "published", false, "cite the published version of each paper that has one; asks dblp, Crossref and doi.org")
	flags.BoolVar(&job.withNotes, "with-notes", false, "put your notes and tags in bibtex, ris or csl-json; --with-notes=false keeps them out of csv, markdown, json or outline")
	job.addFlags(cmd)
	completeWith(cmd, "format", "bibtex", "ris", "csl-json", "csv", "markdown", "json", "outline", "notes")
	return cmd
}

func (j *exportJob) format() (export.Format, error) {
	implied, _ := export.FormatOf(j.path)
	if j.flags.json && !j.merge {
		implied = cmp.Or(implied, export.JSON)
	}
	return export.ParseFormat(cmp.Or(j.formatName, string(implied), string(export.BibTeX)))
}

func (j *exportJob) run(ctx context.Context, notesChosen bool) error {
	if j.merge {
		j.path = cmp.Or(j.path, j.service.Bibliography.Path())
	}
	format, err := j.format()
	if err != nil {
		return err
	}
	if !notesChosen {
		j.withNotes = !format.IsForSharing()
	}
	j.papers, err = j.load(ctx, j.service, paper.Kept)
	if err == nil && j.withNotes {
		err = j.mentionSetAside(ctx, j.service, j.selection)
	}
	if err != nil {
		return err
	}
	for _, p := range j.papers {
		if p.Standing() == arxiv.Withdrawn {
			j.out.notef("note: %s (%s) appears withdrawn.", p.ID.Base, p.Key)
		}
	}
	toFile := j.path != "" && j.path != "-"
	switch {
	case format == export.Notes && !toFile:
		return fault.Inputf("notes are written to a folder: name one with -o")
	case format == export.Notes && !j.withNotes:
		return fault.Inputf("a folder of notes always has your notes: choose another format, or leave --with-notes out")
	case j.merge && format != export.BibTeX && format != export.Notes:
		return fault.Inputf("--merge adds to a BibTeX file, and cannot write %s: name a .bib file, or leave --merge out", format)
	case j.merge && !toFile:
		return fault.Inputf("--merge needs a file: name it with -o, or as bibliography in %s", j.service.Config.Paths.Config)
	case toFile && j.wouldEmptyFile():
		return fault.Inputf("Nothing was written to %s. %s", j.path, j.whyNone())
	}
	if j.published {
		if err := j.findPublished(ctx); err != nil {
			return err
		}
	}
	switch {
	case format == export.Notes:
		return j.writeNotes(ctx)
	case j.merge:
		return j.addToFile(ctx)
	}
	data, err := j.render(ctx, format)
	if err != nil {
		return err
	}
	if !toFile {
		j.print(format, data)
	} else if err := j.writeFile(ctx, data); err != nil {
		return err
	}
	if !notesChosen {
		j.mentionNotes()
	}
	return nil
}

func (j *exportJob) render(ctx context.Context, format export.Format) ([]byte, error) {
	if format != export.Outline {
		return j.service.Library.Export(ctx, format, j.papers, j.options())
	}
	data, lacking, err := j.service.Bibliography.Outline(ctx, j.path, j.papers, j.options())
	if len(lacking) > 0 {
		j.out.notef("note: %s lacks %s of the outline. To add what is missing: papersift shortlist export --merge", j.service.Bibliography.Path(), words.Count(len(lacking), "paper"))
	}
	return data, err
}

func (j *exportJob) options() export.Options { return export.Options{WithNotes: j.withNotes} }

func (j *exportJob) views(papers []paper.Paper) []paper.View {
	if j.withNotes {
		return paper.OwnViews(papers)
	}
	return paper.Views(papers)
}

// mentionNotes says what the format's default did with the user's notes and tags.
func (j *exportJob) mentionNotes() {
	switch {
	case j.flags.json, !paper.AnyNoted(j.papers):
	case j.withNotes:
		j.out.notef("Your notes and tags are in it; --with-notes=false leaves them out.")
	default:
		j.out.notef("Your notes and tags are not in it; --with-notes puts them in.")
	}
}

// findPublished asks nothing about the papers that a merge would leave alone.
func (j *exportJob) findPublished(ctx context.Context) error {
	var sought []paper.Paper
	var places []int
	var index *bibliography.Index
	if j.merge && bibliography.IsBibTeX(j.path) {
		var err error
		index, err = bibliography.ReadIndex(j.path)
		if err != nil {
			return err
		}
	}
	for i, p := range j.papers {
		if index.Find(p) == "" {
			sought = append(sought, p)
			places = append(places, i)
		}
	}
	if len(sought) < len(j.papers) {
		j.out.notef("note: Entries that are in the file stay as they are. To update them: papersift verify --fix --published %s", j.path)
	}
	if len(sought) == 0 {
		return nil
	}
	found, err := j.service.Verifier.FindPublished(ctx, sought)
	if err != nil {
		return err
	}
	for i, p := range found.Papers {
		j.papers[places[i]] = p
	}
	j.out.notes(found.Notes) // on stderr even with --json, since a format has no place for them
	j.out.notef("%s", found.Summary())
	if len(found.Unchecked) > 0 {
		j.outcome = fault.Unanswered
	}
	return nil
}

// wouldEmptyFile reports an export of no papers that is probably due to a mistyped tag, or the wrong home.
func (j *exportJob) wouldEmptyFile() bool {
	info, err := os.Stat(j.path)
	hasContent := err == nil && info.Size() > 0
	return len(j.papers) == 0 && (len(j.tags) > 0 || hasContent)
}

func (j *exportJob) print(format export.Format, data []byte) {
	if j.flags.json && format != export.JSON && format != export.CSLJSON {
		j.out.json(map[string]any{"format": format, "text": string(data), "papers": j.views(j.papers)})
		return
	}
	j.out.raw(data)
	if len(j.papers) == 0 && !j.flags.json {
		j.out.notef("%s", j.whyNone())
	}
}

func (j *exportJob) writeFile(ctx context.Context, data []byte) error {
	saver := j.service.Config.Saver()
	var loss bibliography.Loss
	if replaces, _ := saver.Exists(j.path); replaces { // writing reports the error
		loss = bibliography.LossAt(ctx, j.path, j.papers, j.withNotes)
	}
	backup, err := loss.Saver(saver).Write(ctx, j.path, data)
	if err != nil {
		return err
	}
	j.show(result{map[string]any{"file": j.path, "backup": backup, "dropped": loss, "papers": j.views(j.papers)}, func() {
		j.out.notef("Wrote %s to %s.", words.Count(len(j.papers), "paper"), j.path)
	}})
	if loss.String() != "" {
		j.out.notef("No longer in the file: %s.", loss)
	}
	j.out.noteBackup(backup)
	if loss.Entries > 0 && bibliography.IsBibTeX(j.path) {
		j.out.notef("To add to a bibliography instead of replacing it, use --merge.")
	}
	return nil
}

func (j *exportJob) addToFile(ctx context.Context) error {
	merged, err := j.service.Bibliography.Merge(ctx, j.path, j.papers, j.options())
	if err != nil {
		return err
	}
	if j.flags.json {
		j.out.json(map[string]any{"file": j.path, "papers": j.views(merged.Added), "present": j.views(merged.Present)})
		return nil
	}
	for _, p := range merged.Added {
		j.out.printf("added %s  %s", p.BibKey, tex.ToUnicode(p.Title))
	}
	for _, p := range slices.Concat(merged.Added, merged.Present) {
		if p.BibKey != p.Key {
			j.out.notef("note: In this file %s is cited as %s, not %s.", p.ID.Base, p.BibKey, p.Key)
		}
	}
	j.out.notef("%s.", merged.Summary(j.path))
	return nil
}

func (j *exportJob) writeNotes(ctx context.Context) error {
	result, err := j.service.Bibliography.WriteNotes(ctx, j.path, j.papers)
	if err != nil {
		return err
	}
	if j.flags.json {
		j.out.json(struct {
			Folder string `json:"folder"`
			notes.Result
		}{j.path, result})
		return nil
	}
	j.out.notes(result.Notes)
	j.out.notef("%s in %s.", result, j.path)
	return nil
}

// noteBackup goes to stderr even with --json, since a person must learn of it.
func (p *printer) noteBackup(backup string) {
	if backup != "" {
		p.notef("The file had other content, which is now in %s.", backup)
	}
}
