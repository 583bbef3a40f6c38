package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/report/view"
	"github.com/papersift/papersift/internal/text/plainjson"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/ui"
)

type verifyFlags struct {
	format                    string
	strict, interactive, fix  bool
	fullText, all, published  bool
	links, withNotes, noNotes bool
	review                    bool
}

// softMemoryLimit makes the collector work harder on the longest bibliographies.
const softMemoryLimit = 400 << 20

var verifyFormats = []string{"text", "json", "sarif", "markdown"}

func (a *app) verifyCommand() *cobra.Command {
	var flags verifyFlags
	cmd := &cobra.Command{
		Use:         "verify [FILE|DIR|-]...",
		Short:       "Check every reference in a paper, an answer or a bibliography",
		Annotations: map[string]string{usualFor: "FILE"},
		Long: "Check that each reference exists, and has the cited title, authors and venue.\n" +
			"What the references say is sent to arXiv, doi.org, Crossref, DataCite and dblp; the rest of the text is not.\n" +
			"Only --review sends the citing sentences, to the reviewer in your config.toml.\n" +
			"Reads text, Markdown, TeX, bibliographies, HTML, Word, PDF, notebooks, data files and zips; with no argument, stdin.",
		Example: "  papersift verify refs.bib\n  pbpaste | papersift verify\n  papersift verify paper/ --strict --format sarif\n  papersift verify refs.bib --fix | git apply",
	}
	a.addRefreshFlag(cmd)
	cmd.Flags().StringVar(&flags.format, "format", "text", "print the report in this `FORMAT`: "+strings.Join(verifyFormats, ", ")+"; markdown has each claim beside its paper's closest sentence")
	cmd.Flags().BoolVar(&flags.strict, "strict", false, "exit with 1 on warnings too, not only on errors")
	cmd.Flags().BoolVarP(&flags.interactive, "interactive", "i", false, "decide on each citation in the terminal UI")
	cmd.Flags().BoolVar(&flags.fix, "fix", false, "print a patch of the corrections to BibTeX entries that are certain; no file is written")
	cmd.Flags().BoolVar(&flags.fullText, "full-text", false, "fetch a paper's text to look for a quotation, number or name that its abstract lacks (15 s a paper), and search arXiv for such names")
	cmd.Flags().BoolVar(&flags.review, "review", false, "send each citing sentence, with its paper's abstract and closest passages, to your reviewer model")
	cmd.Flags().BoolVar(&flags.all, "all", true, "check venues and references with no arXiv id too; --all=false asks only arXiv")
	cmd.Flags().BoolVar(&flags.published, "published", false, "with --fix, also turn the entry of a preprint into its published version; implies --all")
	cmd.Flags().BoolVar(&flags.links, "links", false, "list the other links with their tiers, and the paragraphs that cite nothing")
	cmd.Flags().BoolVar(&flags.withNotes, "with-notes", false, "add your notes and tags on papers to the JSON; --with-notes=false also leaves your notes on citations out of any format")
	cmd.MarkFlagsMutuallyExclusive("interactive", "full-text")
	cmd.MarkFlagsMutuallyExclusive("review", "interactive")
	cmd.MarkFlagsMutuallyExclusive("review", "fix")
	cmd.MarkFlagsMutuallyExclusive("with-notes", "fix")
	cmd.MarkFlagsMutuallyExclusive("interactive", "fix", "format")
	completeWith(cmd, "format", verifyFormats...)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if !slices.Contains(verifyFormats, flags.format) {
			return fault.Inputf("unknown format %q: use one of %s", flags.format, strings.Join(verifyFormats, ", "))
		}
		a.flags.json = a.flags.json || flags.format == "json"
		if a.flags.json && flags.format == "text" {
			flags.format = "json"
		}
		if flags.published && !flags.fix {
			return fault.Inputf("--published changes what --fix patches: add --fix, or leave it out to see what has been published")
		}
		if flags.published && cmd.Flags().Changed("all") && !flags.all {
			return fault.Inputf("--published needs the catalogs that --all=false turns off: leave one of them out")
		}
		if cmd.Flags().Changed("all") || flags.published {
			flags.all = flags.all || flags.published
			a.flags.verifyAll = &flags.all
		}
		flags.noNotes = cmd.Flags().Changed("with-notes") && !flags.withNotes
		if flags.interactive {
			return a.verifyInteractively(cmd.Context(), paths)
		}
		return a.withService(func(ctx context.Context, service *core.Service, paths []string) error {
			return a.verify(ctx, service, paths, flags)
		})(cmd, paths)
	}
	return cmd
}

func (a *app) verifyInteractively(ctx context.Context, paths []string) error {
	var options ui.Options
	if !isTerminal(a.stdin) {
		if len(paths) == 0 {
			paths = []string{"-"}
		}
		if keyboard, screen, err := tea.OpenTTY(); err == nil {
			defer keyboard.Close()
			defer screen.Close()
			options.Input = keyboard
		}
	}
	var err error
	options.Verify, err = a.documentReader(ctx, paths)
	if err != nil {
		return err
	}
	return a.browse(ctx, options)
}

func (a *app) verify(ctx context.Context, service *core.Service, paths []string, flags verifyFlags) error {
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	if _, err := service.Checks.PlanClaimReview(verify.Result{}, check.ClaimReviewOptions{}); flags.review && err != nil {
		return err
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softMemoryLimit)
	}
	documents, err := a.readDocuments(ctx, paths)
	if err != nil {
		return err
	}
	if !flags.fix {
		for i := range documents {
			documents[i].DropSource()
		}
	}
	v, err := service.Verifier.VerifyWith(ctx, documents, verify.Options{
		All:      service.Config.VerifyAll,
		FullText: flags.fullText,
		Brief:    !flags.fix,
		SoFar:    a.out.verificationSoFar(),
	})
	if err != nil && !v.Stopped {
		return err
	}
	if flags.review && err == nil {
		v, err = a.reviewClaims(ctx, service, v)
	}
	err = cmp.Or(a.printVerification(context.WithoutCancel(ctx), service, v, flags), err)
	if err == nil && !flags.fix && flags.format != "json" && flags.format != "sarif" {
		a.advise(ctx, service, v, flags)
	}
	return err
}

// advise ends a report for a person with one next step at most.
func (a *app) advise(ctx context.Context, service *core.Service, v verify.Result, flags verifyFlags) {
	var step string
	var pressing bool
	if flags.format == "text" {
		step, pressing = nextStep(v, flags.links)
	}
	if v.LacksModels && !pressing {
		if offer := modelsOffer(ctx, service); offer != "" {
			a.out.notef("%s", offer)
			return
		}
	}
	if step != "" {
		a.out.paragraph(0, plain, "Next: "+step)
	}
}

func (a *app) printVerification(ctx context.Context, service *core.Service, v verify.Result, flags verifyFlags) error {
	a.outcome = cmp.Or(v.Outcome(flags.strict), a.outcome)
	if flags.noNotes {
		v.DropNotes()
	}
	switch {
	case flags.fix:
		a.printPatch(v, report.PatchOptions{Published: flags.published})
	case flags.format == "json":
		return a.out.verificationJSON(ctx, service.Library, v, flags.withNotes)
	case flags.format == "sarif":
		a.out.demo = false // the log says so itself, and its schema allows no other key
		a.out.json(report.SARIF(v, a.version, a.flags.demo))
	case flags.format == "markdown":
		a.out.raw(report.Verification(v, a.flags.demo))
	default:
		a.out.verification(v, flags.links)
	}
	return nil
}

// verificationJSON writes a few citations at a time, since all of them may take hundreds of megabytes.
func (p *printer) verificationJSON(ctx context.Context, l *library.Library, v verify.Result, withNotes bool) error {
	citations := v.Citations
	v.Citations = nil
	head, tail, _ := bytes.Cut(p.marshal(view.OfVerification(v)), []byte(`"citations": [`))
	p.raw(slices.Concat(head, []byte(`"citations": [`)))
	const margin = "    "
	var text bytes.Buffer
	encoder, separator := plainjson.NewEncoder(&text, margin), ""
	for some := range slices.Chunk(citations, 100) {
		abstracts, err := wholeAbstracts(ctx, l, some)
		if err != nil {
			return err
		}
		text.Reset()
		for _, c := range some {
			if c.Record != nil && c.Record.Brief {
				c.Record = new(*c.Record)
				c.Record.Abstract = cmp.Or(abstracts[c.Record.ID.Base], c.Record.Abstract)
			}
			text.WriteString(separator + "\n" + margin)
			citation := view.OfCitation(c)
			if withNotes {
				citation = citation.WithNotes(c)
			}
			encoder.Append(citation)
			separator = ","
		}
		p.raw(text.Bytes())
	}
	if len(citations) > 0 {
		p.raw([]byte("\n  "))
	}
	p.raw(tail)
	return nil
}

// wholeAbstracts reads the library only for records that are brief.
func wholeAbstracts(ctx context.Context, l *library.Library, citations []verify.Citation) (map[string]string, error) {
	var ids []string
	for _, c := range citations {
		if c.Record != nil && c.Record.Brief {
			ids = append(ids, c.Record.ID.Base)
		}
	}
	if len(ids) == 0 {
		return nil, nil
	}
	return l.Abstracts(ctx, ids)
}

func (a *app) printPatch(v verify.Result, options report.PatchOptions) {
	patch := report.NewPatch(v, options)
	if options.Published && v.CatalogsMissing {
		patch.Notes = append(patch.Notes, "A catalog did not answer, so a preprint that is left as it is may have been published.")
		a.outcome = cmp.Or(a.outcome, fault.Unanswered)
	}
	v.Notes = slices.Concat(patch.Notes, v.Notes)
	if a.flags.json {
		a.out.json(struct {
			*view.Verification
			Patch string `json:"patch"`
			Apply string `json:"apply"`
		}{view.OfVerification(v), string(patch.Diff), patch.Apply})
		return
	}
	if patch.Entries > 0 {
		a.out.raw(patch.Diff)
	}
	a.out.notes(v.Notes)
	a.out.notef("%s", v.Summary)
	if patch.Entries == 0 {
		a.out.notef("No correction to a BibTeX entry is certain, so there is no patch.")
		return
	}
	changes := "corrects " + words.Count(patch.Entries, "entry")
	if options.Published {
		changes = fmt.Sprintf("changes %s, %s to the published version", words.Count(patch.Entries, "entry"), words.Number(patch.Published))
	}
	a.out.notef("The patch %s. No file was changed; to apply it, pipe it into: %s", changes, patch.Apply)
}

func (a *app) decisionsCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "decisions",
		Short:   "List what you decided and noted about citations",
		Example: examples("decisions"),
		RunE: a.withResult(func(ctx context.Context, service *core.Service, _ []string) (result, error) {
			decisions, err := service.Verifier.Decisions(ctx)
			views := view.OfDecisions(decisions)
			return result{map[string]any{"decisions": views}, func() {
				for _, d := range views {
					a.out.decision(d)
				}
				if len(views) == 0 {
					a.out.notef("There is no decision yet. Make one with: papersift verify -i FILE")
				}
			}}, err
		}),
	}
}

func (p *printer) decision(d view.Decision) {
	heading := strings.Join([]string{d.Date, d.ID, d.File}, "  ")
	if d.Passage == "" {
		heading = "from an earlier release; verify its document to see the citation"
	}
	p.printf("%s  %s", strong.Render(cmp.Or(d.Decision.Decision, "noted")), words.Clean(heading))
	p.field("  cited", words.Shorten(words.Clean(d.Passage), 400))
	p.field("  note", words.Clean(d.Note))
}
