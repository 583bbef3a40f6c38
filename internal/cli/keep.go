package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/report/view"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

func (a *app) shortlistAddCommand() *cobra.Command {
	var tags []string
	var byTitle bool
	cmd := &cobra.Command{
		Use:   "add ID|FILE|-...",
		Short: "Keep papers, by id or from a bibliography with its notes and tags, or any text that cites them",
		Example: `  papersift shortlist add 1706.03762 --tag attention --note "read section 3"
  papersift shortlist add 1706.03762 --replace-note "done"
  papersift shortlist add zotero.bib`,
	}
	cmd.Flags().StringArrayVar(&tags, "tag", nil, "add this tag (repeatable)")
	noteFlags := addNoteFlags(cmd.Flags())
	cmd.Flags().BoolVar(&byTitle, "by-title", false, "look in the library and on arXiv for the entries that have no id")
	cmd.RunE = a.withResult(func(ctx context.Context, service *core.Service, args []string) (result, error) {
		note, args, err := noteFlags.read(args)
		if err != nil {
			return result{}, err
		}
		wanted := keepList{KeepArgs: library.KeepArgs{Tags: tags, Note: note, Replace: noteFlags.replace}}
		err = a.readPapersToKeep(ctx, service, &wanted, args, byTitle)
		if err == nil && wanted.Replace && note == nil && len(wanted.annotated) == 0 {
			err = fault.Inputf(`--replace-note needs the new text, as in --replace-note="done"; "" deletes the note`)
		}
		var kept library.GetResult
		if err == nil {
			kept, err = service.Library.KeepAll(ctx, wanted.KeepArgs)
		}
		if err != nil {
			a.out.notes(wanted.notTaken(nil))
			return result{}, err
		}
		wanted.account(&kept)
		a.outcome = kept.Outcome()
		return result{view.OfKept(kept), func() {
			for _, p := range kept.Papers {
				a.out.printf("kept %s  %s", p.ID.Base, tex.ToUnicode(p.Title))
			}
			a.out.notes(kept.Notes)
			if service.Config.Stateless {
				a.out.notef("note: Stateless, so nothing was saved.")
			}
		}}, nil
	})
	return cmd
}

// keepList is what the arguments of shortlist add name.
type keepList struct {
	library.KeepArgs
	// refused is the citations whose id is another paper's: keeping it would keep the wrong paper.
	refused []verify.Citation
	// Of the entries with no id: why some were left out, and those that an outage left open.
	notes, unchecked []string
	// annotated is the entries that have notes or tags.
	annotated []annotatedEntry
	takenBy   map[*document.Annotations]string // the id of the paper that is to get them
}

type annotatedEntry struct {
	name        string
	annotations *document.Annotations
}

func (l *keepList) add(id string, ref *cite.Reference) {
	l.IDs = append(l.IDs, id)
	if own := ref.Annotations; own != nil {
		l.takenBy[own] = id
	}
}

// findAnnotated lists the entries that have something of the user's.
func (l *keepList) findAnnotated(documents []cite.Document) {
	for _, d := range documents {
		for _, ref := range slices.Concat(d.References, d.WithoutID) {
			if ref.Annotations == nil {
				continue
			}
			if own := export.OwnPart(*ref.Annotations, arxiv.Paper{}); len(own.Notes)+len(own.Tags) > 0 {
				name := cmp.Or(ref.Key, ref.Written, fmt.Sprintf("%s:%d", d.Name, ref.Line))
				l.annotated = append(l.annotated, annotatedEntry{words.Shorten(name, 60), ref.Annotations})
			}
		}
	}
}

// notTaken names the entries whose notes and tags went to none of the papers that were kept.
func (l *keepList) notTaken(kept []paper.Paper) []string {
	isKept := map[string]bool{}
	for _, p := range kept {
		isKept[p.ID.Base] = true
	}
	var names []string
	for _, e := range l.annotated {
		if !isKept[l.takenBy[e.annotations]] {
			names = append(names, e.name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	const format = "The notes and tags of %s that could not be kept were not taken, and are only in your file: %s."
	return []string{fmt.Sprintf(format, words.Count(len(names), "entry"), cite.NameSome(names))}
}

// account adds to the result all that was left out.
func (l *keepList) account(result *library.GetResult) {
	for _, c := range l.refused {
		result.Missing = append(result.Missing, c.ID)
		result.Notes = append(result.Notes, fmt.Sprintf("%s: %s was not kept (%s); papersift verify says why.", c.Where(), c.ID, c.Status))
	}
	result.Notes = slices.Concat(result.Notes, l.notes, l.notTaken(result.Papers))
	result.Unchecked = append(result.Unchecked, l.unchecked...)
}

// addByTitle fails if an outage is why there is nothing to keep.
func (l *keepList) addByTitle(ctx context.Context, service *core.Service, documents []cite.Document) error {
	preprints, err := service.Verifier.FindPreprints(ctx, documents)
	if err != nil {
		return err
	}
	var outage error
	for _, p := range preprints {
		name := cmp.Or(p.Reference.Key, words.Shorten(cmp.Or(p.Title, p.Reference.Passage), 60))
		switch {
		case p.ID != "":
			l.add(p.ID, p.Reference)
		case p.Outage != nil:
			outage = p.Outage
			l.unchecked = append(l.unchecked, name)
		default:
			l.notes = append(l.notes, fmt.Sprintf("%s: %s was left out: %s.", p.Where(), name, p.Reason))
		}
	}
	if outage == nil {
		return nil
	}
	if len(l.IDs) == 0 {
		return fmt.Errorf("could not look for %s: %w", cite.NameSome(l.unchecked), outage)
	}
	l.notes = append(l.notes, fmt.Sprintf("Could not look for %s: %v.", cite.NameSome(l.unchecked), outage))
	return nil
}

// readPapersToKeep fills the list from the arguments, which are ids, files or text.
func (a *app) readPapersToKeep(ctx context.Context, service *core.Service, list *keepList, args []string, byTitle bool) error {
	list.takenBy = map[*document.Annotations]string{}
	var paths []string
	var documents []cite.Document
	for _, arg := range args {
		_, notID := arxiv.ParseID(arg)
		switch text := cite.Read("argument", arg); {
		case notID != nil && (namesFile(arg) || strings.HasSuffix(arg, ".bib")):
			paths = append(paths, arg)
		case notID != nil && strings.Contains(arg, " ") && len(text.References) > 0:
			documents = append(documents, text)
		default:
			list.IDs = append(list.IDs, arg)
		}
	}
	if len(paths)+len(documents) == 0 {
		return nil
	}
	files, err := a.readDocuments(ctx, paths)
	if err != nil {
		return err
	}
	documents = append(documents, files...)
	list.findAnnotated(documents)
	withoutID := 0
	for _, d := range documents {
		withoutID += len(d.WithoutID)
		list.notes = append(list.notes, d.Problems...)
	}
	v, err := service.Verifier.Verify(ctx, documents)
	if err != nil {
		return err
	}
	for _, c := range v.Citations {
		wrongPaper := slices.ContainsFunc(c.Findings, func(f judge.Finding) bool { return f.Code == "title" && f.Level == judge.Error })
		if wrongPaper || c.Status == judge.Invalid {
			list.refused = append(list.refused, c)
			continue
		}
		list.add(c.Reference.ID.Base, c.Reference)
	}
	if byTitle {
		err = list.addByTitle(ctx, service, documents)
	} else if withoutID > 0 {
		list.notes = append(list.notes, "Left out: "+words.Count(withoutID, "entry")+" with no arXiv id. --by-title looks for them on arXiv.")
	}
	if err != nil || len(list.IDs) > 0 {
		return err
	}
	a.out.notes(list.notes)
	if byTitle && len(list.notes) > 0 {
		return fault.Inputf("nothing to keep: no entry was found on arXiv")
	}
	return fault.Inputf("nothing to keep. %s", v.Summary)
}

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
	flags.StringArrayVar(&n.notes, "note", nil, "add this `TEXT` to the note")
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
	_, notID := arxiv.ParseID(arg)
	return notID == nil || namesFile(arg)
}

func namesFile(arg string) bool {
	_, absent := os.Stat(arg)
	return absent == nil || arg == "-"
}
