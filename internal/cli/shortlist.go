package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/exit"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/finding"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/view"
)

func (a *app) shortlistCommand() *cobra.Command {
	cmd := a.shortlistListCommand()
	cmd.Use = "shortlist"
	cmd.Short = "List, change and export the papers you kept"
	cmd.AddCommand(a.shortlistListCommand(), a.shortlistAddCommand(), a.shortlistRemoveCommand(), a.shortlistExportCommand())
	return cmd
}

func (a *app) shortlistListCommand() *cobra.Command {
	var tags []string
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the papers you kept, and agents' proposals",
		Args:  noSubcommand,
		RunE: a.withService(func(ctx context.Context, service *core.Service, _ []string) error {
			papers, err := service.Library.Marked(ctx, tags, paper.Kept, paper.Proposed)
			a.markCited(service, papers)
			switch {
			case err != nil:
			case a.flags.json:
				a.out.json(paperList{paper.OwnViews(papers)})
			case len(papers) == 0:
				a.out.notef("%s", nothingKept(tags))
			default:
				a.out.paperTable(papers, func(i int) string {
					p := papers[i]
					if p.Mark == paper.Proposed {
						return "proposed: " + p.Reason
					}
					return paper.HashTags(p.Tags) + " " + p.Note
				}, nil)
			}
			return err
		}),
	}
	cmd.Flags().StringArrayVar(&tags, "tag", nil, "only papers with this tag (repeatable)")
	return cmd
}

func nothingKept(tags []string) string {
	if len(tags) > 0 {
		return "No kept paper is tagged " + strings.Join(tags, " and ") + "."
	}
	return "The shortlist is empty. Keep a paper with: papersift shortlist add ID"
}

func (a *app) shortlistAddCommand() *cobra.Command {
	var tags []string
	var note string
	var byTitle bool
	cmd := &cobra.Command{
		Use:     "add ID|FILE|-...",
		Short:   "Keep papers, by id or from a .bib file or any text that cites them",
		Args:    takes(1, -1),
		Example: `  papersift shortlist add 1706.03762 --tag attention --note "read section 3"`,
	}
	cmd.Flags().StringArrayVar(&tags, "tag", nil, "add this tag (repeatable)")
	cmd.Flags().StringVar(&note, "note", "", "set the note")
	cmd.Flags().BoolVar(&byTitle, "by-title", false, "look in the library and on arXiv for the entries that have no id")
	cmd.RunE = a.withService(func(ctx context.Context, service *core.Service, ids []string) error {
		var newNote *string
		if cmd.Flags().Changed("note") {
			newNote = &note
		}
		wanted, err := a.papersToKeep(ctx, service, ids, byTitle)
		if err != nil {
			return err
		}
		result, err := service.Library.KeepUnder(ctx, wanted.ids, wanted.keys, tags, newNote)
		if err != nil {
			return err
		}
		for _, c := range wanted.refused {
			result.Missing = append(result.Missing, c.ID)
			result.Notes = append(result.Notes, fmt.Sprintf("%s: %s was not kept (%s); papersift verify says why.", c.Where(), c.ID, c.Status))
		}
		result.Notes = append(result.Notes, wanted.notes...)
		result.Unchecked = append(result.Unchecked, wanted.unchecked...)
		a.outcome = result.Outcome()
		if a.flags.json {
			a.out.json(view.OfKept(result))
			return nil
		}
		for _, p := range result.Papers {
			a.out.printf("kept %s  %s", p.ID.Base, tex.ToUnicode(p.Title))
		}
		a.out.notes(result.Notes)
		if service.Config.Stateless {
			a.out.notef("note: Stateless, so nothing was saved.")
		}
		return nil
	})
	return cmd
}

// keepList is what the arguments of shortlist add name.
type keepList struct {
	ids  []string
	keys map[string]string // of BibTeX entries, by id
	// refused is the citations whose id is another paper's: keeping it would keep the wrong paper.
	refused []verify.Citation
	// Of the entries that were looked for by title: why some were not found, and those that an outage left open.
	notes, unchecked []string
}

func (l *keepList) add(id string, ref *cite.Reference) {
	l.ids = append(l.ids, id)
	if ref.Entry != nil && l.keys[id] == "" {
		l.keys[id] = ref.Key
	}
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
	if len(l.ids) == 0 {
		return fmt.Errorf("could not look for %s: %w", cite.NameSome(l.unchecked), outage)
	}
	l.notes = append(l.notes, fmt.Sprintf("Could not look for %s: %v.", cite.NameSome(l.unchecked), outage))
	return nil
}

// papersToKeep reads the arguments that are files or text.
func (a *app) papersToKeep(ctx context.Context, service *core.Service, args []string, byTitle bool) (keepList, error) {
	list := keepList{keys: map[string]string{}}
	var paths []string
	var documents []cite.Document
	for _, arg := range args {
		_, notID := arxiv.ParseID(arg)
		_, absent := os.Stat(arg)
		switch text := cite.Read("argument", arg); {
		case notID != nil && (absent == nil || arg == "-" || strings.HasSuffix(arg, ".bib")):
			paths = append(paths, arg)
		case notID != nil && strings.Contains(arg, " ") && len(text.References) > 0:
			documents = append(documents, text)
		default:
			list.ids = append(list.ids, arg)
		}
	}
	if len(paths)+len(documents) == 0 {
		return list, nil
	}
	read, err := a.documentReader(ctx, paths)
	if err != nil {
		return list, err
	}
	files, err := read(ctx)
	if err != nil {
		return list, err
	}
	documents = append(documents, files...)
	v, err := service.Verifier.Verify(ctx, documents)
	if err != nil {
		return list, err
	}
	for _, c := range v.Citations {
		wrongPaper := slices.ContainsFunc(c.Findings, func(f finding.Finding) bool { return f.Code == "title" && f.Level == finding.Error })
		if wrongPaper || c.Status == finding.Invalid {
			list.refused = append(list.refused, c)
			continue
		}
		list.add(c.Reference.ID.Base, c.Reference)
	}
	if byTitle {
		err = list.addByTitle(ctx, service, documents)
	} else if v.Summary.NotChecked > 0 {
		a.out.notef("note: Left out: %s with no arXiv id. --by-title looks for them on arXiv.", words.Count(v.Summary.NotChecked, "entry"))
	}
	switch {
	case err != nil, len(list.ids) > 0:
		return list, err
	case len(list.notes) > 0:
		a.out.notes(list.notes)
		return list, fault.Inputf("nothing to keep: no entry was found on arXiv")
	}
	return list, fault.Inputf("nothing to keep. %s", v.Summary)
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
				a.outcome = exit.Wrong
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
