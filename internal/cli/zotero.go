package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/zotero"
)

func (a *app) zoteroCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "zotero",
		Short:   "Copy papers between your shortlist and Zotero on this machine",
		Example: examples("zotero pull --collection Thesis", "zotero push"),
		Long: `Copy papers between your shortlist and your Zotero library. (papersift library is
another thing: a cache, which is never sent to Zotero.)

Zotero must be running, with "Allow other applications on this computer to
communicate with Zotero" ticked in its Settings, under Advanced.`,
		RunE: func(*cobra.Command, []string) error {
			return fault.Inputf("say which way: papersift zotero pull, or papersift zotero push")
		},
	}
	cmd.AddCommand(a.zoteroPullCommand(), a.zoteroPushCommand())
	return cmd
}

// withCollection adds --collection. An empty name, as from an unset variable, must not mean the whole library.
func withCollection(cmd *cobra.Command, name *string, usage string) *cobra.Command {
	cmd.Flags().StringVar(name, "collection", "", usage)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if cmd.Flags().Changed("collection") && words.Clean(*name) == "" {
			return fault.Inputf("--collection is empty: name a collection, or leave the flag out")
		}
		return nil
	}
	return cmd
}

func (a *app) zoteroPullCommand() *cobra.Command {
	var collection string
	return withCollection(&cobra.Command{
		Use:     "pull",
		Short:   "Add Zotero's items to your shortlist, with their notes, tags, keys and PDFs",
		Example: "  papersift zotero pull --collection Thesis\n  papersift --demo zotero pull",
		RunE: a.withResult(func(ctx context.Context, service *core.Service, _ []string) (result, error) {
			r, err := service.Zotero.Pull(ctx, collection)
			if len(r.Unchecked) > 0 {
				a.outcome = fault.Unanswered
			}
			return result{r, func() { a.out.zotero(r, "item", "from", "There are no items in "+zoteroPlace(r)+".") }}, err
		}),
	}, &collection, "only the collection with this `NAME`, path or key, and those inside it (default: your whole Zotero library)")
}

func (a *app) zoteroPushCommand() *cobra.Command {
	var args zotero.PushArgs
	cmd := &cobra.Command{
		Use:     "push",
		Short:   "Add your shortlist's papers to Zotero; no item there is changed or removed",
		Example: "  papersift zotero push --collection Thesis\n  papersift zotero push --with-notes",
		RunE: a.withService(func(ctx context.Context, service *core.Service, _ []string) error {
			r, err := service.Zotero.Push(ctx, args)
			if r.Items == nil {
				return err
			}
			a.showPush(r, err)
			return nil
		}),
	}
	cmd.Flags().BoolVar(&args.WithNotes, "with-notes", false, "send your notes and tags too; Zotero may sync them to its servers")
	return withCollection(cmd, &args.Collection, "put the new items in the collection with this `NAME`, path or key")
}

// showPush is given the error that stopped the push part of the way, if one did.
func (a *app) showPush(r zotero.Result, stopped error) {
	shown := struct {
		zotero.Result
		Error map[string]string `json:"error,omitempty"`
	}{Result: r}
	failedItems, failedNotes := r.Count(zotero.Failed)
	var advice string
	if items, notes := r.Count(zotero.Unconfirmed); stopped != nil {
		var code string
		code, a.outcome = fault.Classify(stopped)
		shown.Error = map[string]string{"code": code, "message": stopped.Error()}
		advice = "the push stopped, as " + stopped.Error() + ". Another push adds only what is missing"
	} else if failedItems+failedNotes > 0 {
		a.outcome = fault.Wrong
		advice = fmt.Sprintf("Zotero refused %s and %s. Another push tries only those", words.Count(failedItems, "item"), words.Count(failedNotes, "note"))
	} else if items+notes > 0 {
		a.outcome = fault.Unanswered
		advice = "Zotero did not confirm every write. Another push adds only what is missing"
	}
	a.show(result{shown, func() {
		a.out.zotero(r, "paper", "for", selection{}.whyNone())
		if advice != "" {
			a.out.notef("papersift: %s.", advice)
		}
	}})
}

func zoteroPlace(r zotero.Result) string {
	if r.Collection == "" {
		return "Zotero"
	}
	return "Zotero's collection " + r.Collection
}

// zotero writes a line for each item, and then the counts.
func (p *printer) zotero(r zotero.Result, noun, direction, ifNone string) {
	if len(r.Items) == 0 {
		p.notef("%s", ifNone)
		return
	}
	for _, o := range r.Items {
		p.printf("%s", strings.TrimSpace(fmt.Sprintf("%-7s %s", o.Status, strings.TrimSpace(o.ID+"  "+o.Title))))
		p.paragraph(8, faint, o.Detail)
		if o.Note != "" {
			p.paragraph(8, faint, "note: "+string(o.Note))
		}
	}
	p.notes(r.Notes)
	var counts []string
	for _, status := range []zotero.Status{zotero.Added, zotero.Updated, zotero.Present, zotero.Skipped, zotero.Failed, zotero.Unconfirmed, zotero.Unsent} {
		if n, _ := r.Count(status); n > 0 {
			counts = append(counts, words.Number(n)+" "+string(status))
		}
	}
	p.notef("%s %s %s: %s.", words.Count(len(r.Items), noun), direction, zoteroPlace(r), strings.Join(counts, ", "))
}
