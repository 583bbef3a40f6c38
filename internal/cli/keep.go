package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/papersift/papersift/internal/backup"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/library/importer"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/report/view"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
)

func (a *app) shortlistAddCommand() *cobra.Command {
	var tags []string
	var byTitle bool
	cmd := &cobra.Command{
		Use:   "add ID|DOI|LINK|FILE|-...",
		Short: "Keep papers, by id, DOI, link or PDF, or import a bibliography",
		Long: `Keep papers on your shortlist, by arXiv id, DOI, link or PDF. Given a bibliography, such as
Zotero's export, it imports every entry; given any other text, the papers that it cites.
- reads from stdin.`,
		Annotations: map[string]string{usualFor: "ID FILE", changesWork: "yes"},
		Example: `  papersift shortlist add 1706.03762 --tag attention --note "read section 3"
  papersift shortlist add 1706.03762 --replace-note "done"
  papersift shortlist add 10.1109/CVPR.2016.90 paper.pdf
  papersift shortlist add zotero.bib`,
	}
	cmd.Flags().StringArrayVar(&tags, "tag", nil, "add this `TAG` to each paper (repeatable)")
	noteFlags := addNoteFlags(cmd.Flags())
	cmd.Flags().BoolVar(&byTitle, "by-title", false, "look for the entries that have no id by their titles, in the cache and on arXiv")
	cmd.RunE = a.withResult(func(ctx context.Context, service *core.Service, args []string) (result, error) {
		note, args, err := noteFlags.read(args)
		if err != nil {
			return result{}, err
		}
		im := &importer.Import{
			KeepArgs: library.KeepArgs{Tags: tags, Note: note, Replace: noteFlags.replace},
			Library:  service.Library, Verifier: service.Verifier, Catalogs: service.Catalogs, Files: verify.Files(service.Config),
			ByTitle: byTitle,
		}
		err = a.gather(ctx, im, args)
		if err == nil && im.Replace && note == nil && !im.HasNotes() {
			err = fault.Inputf(`--replace-note needs the new text, as in --replace-note="done"; "" deletes the note`)
		}
		var kept library.GetResult
		if err == nil {
			kept, err = im.Keep(ctx)
		}
		if err != nil {
			a.out.notes(im.Notes)
			return result{}, err
		}
		a.outcome = kept.Outcome()
		return result{view.OfKept(kept), func() {
			a.out.kept(kept)
			if service.Config.Stateless {
				a.out.notef("note: Stateless, so nothing was saved.")
			}
		}}, nil
	})
	return cmd
}

// kept writes a line for each paper that was named by id, and for each entry.
func (p *printer) kept(r library.GetResult) {
	titles, counts := map[string]string{}, map[library.Action]int{}
	for _, one := range r.Papers {
		titles[one.ID.Base] = tex.ToUnicode(one.Title)
	}
	hasEntry := map[string]bool{}
	for _, t := range r.Taken {
		hasEntry[t.ID] = true
		counts[t.Action]++
	}
	for _, one := range r.Papers {
		if !hasEntry[one.ID.Base] {
			p.printf("kept %s  %s", one.ID.Base, titles[one.ID.Base])
		}
	}
	for _, t := range r.Taken {
		how := ""
		if t.Action != library.Added {
			how = "  (" + string(t.Action) + ")"
		}
		if t.Unconfirmed != "" {
			how += "  (arXiv:" + t.Unconfirmed + " not confirmed)"
		}
		p.printf("kept %s  %s%s", t.ID, titles[t.ID], how)
	}
	p.notes(r.Notes)
	if len(r.Taken) > 1 {
		p.notef("%s: %s added, %s updated, %s unchanged, %s.", words.Count(len(r.Taken), "entry"), words.Number(counts[library.Added]),
			words.Number(counts[library.Updated]), words.Number(counts[library.Unchanged]), words.Count(counts[library.Duplicate], "duplicate"))
	}
}

// gather reads the arguments, which are ids, links, files or text.
func (a *app) gather(ctx context.Context, im *importer.Import, args []string) error {
	var paths []string
	var documents []cite.Document
	for _, arg := range args {
		_, notID := paper.ParseID(arg)
		switch text := cite.Read("argument", arg); {
		case notID != nil && importer.IsPDF(arg):
			if err := im.AddPDF(ctx, arg); err != nil {
				return err
			}
		case notID != nil && (namesFile(arg) || document.IsReadable(arg) && !paper.IsLink(arg) && !strings.Contains(arg, " ")):
			paths = append(paths, arg)
			if backup.IsFile(arg) {
				im.Notes = append(im.Notes, fmt.Sprintf("%s is a backup, and this takes only its papers. For its projects, notes and highlights too: papersift restore %[1]s", arg))
			}
		case notID != nil && strings.Contains(arg, " ") && (len(text.References) > 0 || slices.ContainsFunc(text.WithoutID, isLocated)):
			documents = append(documents, text)
		default:
			im.IDs = append(im.IDs, arg)
		}
	}
	files, err := a.readDocuments(ctx, paths)
	if err != nil {
		return err
	}
	return im.AddDocuments(ctx, append(documents, files...))
}

func isLocated(ref cite.Reference) bool { return ref.Record != nil || ref.DOI != "" }

// noteFlags reads --note and --replace-note. The latter is a switch beside
// --note, and otherwise takes the text itself.
type noteFlags struct {
	flags   *pflag.FlagSet
	notes   []string
	replace bool
	text    *string // given after an equals sign
	next    int     // the place of the argument that follows the switch
}

func addNoteFlags(flags *pflag.FlagSet) *noteFlags {
	n := &noteFlags{flags: flags}
	flags.StringArrayVar(&n.notes, "note", nil, "add this `TEXT` to each paper's note")
	flags.VarPF(n, "replace-note", "", "replace the note, by the text that follows or by that of --note; shortlist history keeps the old one").NoOptDefVal = "true"
	return n
}

func (n *noteFlags) Type() string     { return "bool" }
func (n *noteFlags) IsBoolFlag() bool { return true }
func (n *noteFlags) String() string   { return strconv.FormatBool(n.replace) }

func (n *noteFlags) Set(value string) error {
	n.replace, n.next = value != "false", n.flags.NArg()
	if value != "true" && value != "false" {
		n.text = &value
	}
	return nil
}

// read returns the text, which is nil if none was given, and the other arguments.
func (n *noteFlags) read(args []string) (note *string, rest []string, err error) {
	switch {
	case n.text != nil && len(n.notes) > 0:
		return nil, nil, fault.Inputf("give the text to --note or to --replace-note, not to both")
	case len(n.notes) > 0:
		text := ""
		for _, part := range n.notes {
			text = paper.AddNote(text, part)
		}
		return &text, args, nil
	case n.text != nil, !n.replace, n.next >= len(args), namesPapers(args[n.next]):
		return n.text, args, nil
	}
	return &args[n.next], slices.Concat(args[:n.next], args[n.next+1:]), nil
}

func namesPapers(arg string) bool {
	_, notID := paper.ParseID(arg)
	return notID == nil || namesFile(arg)
}

func namesFile(arg string) bool {
	_, absent := os.Stat(arg)
	return absent == nil || arg == "-"
}
