package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/cite"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/judge"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/tex"
	"github.com/papersift/papersift/internal/textfile"
	"github.com/papersift/papersift/internal/words"
	"github.com/papersift/papersift/ui"
)

type verifyFlags struct {
	format                   string
	strict, interactive, fix bool
}

var verifyFormats = []string{"text", "json", "sarif", "markdown"}

func (a *app) verifyCommand() *cobra.Command {
	var flags verifyFlags
	cmd := &cobra.Command{
		Use: "verify [FILE|DIR|-]...", Short: "Check the arXiv citations in an answer or a bibliography",
		Long: "Check that each cited arXiv id exists, and has the cited title and authors.\n" +
			"Reads Markdown, plain text, BibTeX, .bbl, .tex, RIS, CSL-JSON, HTML and PDF; with no argument, stdin.",
		Example: "  papersift verify refs.bib\n  pbpaste | papersift verify\n  papersift verify paper/ --strict --format sarif\n  papersift verify refs.bib --fix | git apply",
	}
	cmd.Flags().StringVar(&flags.format, "format", "text", strings.Join(verifyFormats, ", "))
	cmd.Flags().BoolVar(&flags.strict, "strict", false, "exit 1 on warnings too")
	cmd.Flags().BoolVarP(&flags.interactive, "interactive", "i", false, "decide on each citation in the terminal UI")
	cmd.Flags().BoolVar(&flags.fix, "fix", false, "print a patch of the corrections to BibTeX entries that are certain; no file is written")
	cmd.MarkFlagsMutuallyExclusive("interactive", "fix", "format")
	completeWith(cmd, "format", verifyFormats...)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if !slices.Contains(verifyFormats, flags.format) {
			return fmt.Errorf("unknown format %q: use one of %s", flags.format, strings.Join(verifyFormats, ", "))
		}
		if a.flags.json = a.flags.json || flags.format == "json"; a.flags.json && flags.format == "text" {
			flags.format = "json"
		}
		if flags.interactive {
			return a.verifyInteractively(cmd.Context(), paths)
		}
		return a.withService(func(ctx context.Context, service *core.Service, paths []string) error {
			return a.verify(ctx, service, paths, flags)
		})(cmd, paths)
	}
	return cmd
}

// readStdin gives up when ctx ends, which a blocked read would not.
func (a *app) readStdin(ctx context.Context, limit int64) (data []byte, err error) {
	if isTerminal(a.stdin) {
		a.out.notef("Reading from the terminal: paste the text, then press Ctrl+D.")
	}
	type result struct {
		data []byte
		err  error
	}
	done := make(chan result, 1)
	go func() {
		data, err := textfile.ReadAll("stdin", a.stdin, limit)
		done <- result{data, err}
	}()
	select {
	case r := <-done:
		return r.data, r.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// documentReader reads stdin now, if it is named, and the files each time that it is called.
func (a *app) documentReader(ctx context.Context, paths []string) (func(context.Context) ([]cite.Document, error), error) {
	var piped []cite.Document
	if slices.Contains(paths, "-") {
		data, err := a.readStdin(ctx, cite.MaxBytes)
		if err != nil {
			return nil, err
		}
		d, err := cite.ReadBytes(ctx, "-", data)
		if piped = append(piped, d); err != nil {
			return nil, err
		}
	}
	return func(ctx context.Context) ([]cite.Document, error) {
		documents := slices.Clone(piped)
		for i, path := range paths {
			if path == "-" || slices.Contains(paths[:i], path) {
				continue
			}
			found, err := cite.ReadPath(ctx, path)
			if errors.Is(err, fs.ErrNotExist) && core.LooksLikeID(path) {
				found, err = []cite.Document{cite.Read("argument", path)}, nil
			}
			if err != nil {
				return nil, err
			}
			documents = append(documents, found...)
		}
		return documents, nil
	}, nil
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
	if options.Verify, err = a.documentReader(ctx, paths); err != nil {
		return err
	}
	return a.browse(ctx, options)
}

func (a *app) verify(ctx context.Context, service *core.Service, paths []string, flags verifyFlags) error {
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	read, err := a.documentReader(ctx, paths)
	if err != nil {
		return err
	}
	documents, err := read(ctx)
	if err != nil {
		return err
	}
	v, err := service.Verify(ctx, documents)
	if err != nil {
		return err
	}
	a.outcome = v.Outcome(flags.strict)
	switch {
	case flags.fix:
		a.printPatch(v)
	case flags.format == "json":
		a.out.json(v)
	case flags.format == "sarif":
		a.out.demo = false // the log says so itself, and its schema allows no other key
		a.out.json(report.SARIF(v, a.version, a.flags.demo))
	case flags.format == "markdown":
		a.out.raw(report.Verification(v, a.flags.demo))
	default:
		a.out.verification(v)
	}
	return nil
}

func (a *app) printPatch(v core.Verification) {
	patch, entries, notes := report.Patch(v)
	if a.flags.json {
		a.out.json(struct {
			core.Verification
			Patch string `json:"patch"`
		}{v, string(patch)})
		return
	}
	if len(patch) > 0 {
		a.out.raw(patch)
	}
	a.out.notes(append(notes, v.Notes...))
	a.out.notef("%s", v.Summary)
	if entries == 0 {
		a.out.notef("No correction to a BibTeX entry is certain, so there is no patch.")
	} else {
		a.out.notef("The patch corrects %s; apply it with git apply or patch -p1. No file was changed.", words.Count(entries, "entry"))
	}
}

// verification ends with the problems and the summary, where a terminal leaves the reader.
func (p *printer) verification(v core.Verification) {
	const margin = 4
	p.links(v)
	detail := func(label, text string) {
		if text != "" {
			p.printf("%*s%s %s", margin, "", faint.Render(fmt.Sprintf("%-8s", label)), p.wrapped(margin+9, lipgloss.Style{}, words.Clean(text)))
		}
	}
	for _, c := range slices.SortedStableFunc(slices.Values(v.Citations), func(a, b core.Citation) int { return int(b.Severity() - a.Severity()) }) {
		style := []lipgloss.Style{core.Failed: bad, core.Unsettled: warn, core.Doubted: warn, core.Sound: good}[c.Severity()]
		line := fmt.Sprintf("%s: %s %s", words.Clean(c.Where()), style.Render(report.Glyph(c)+" "+string(c.Status)), c.ID)
		if c.Severity() == core.Sound {
			line += "  " + tex.ToUnicode(c.Record.Title)
		}
		if p.width > 0 && c.Severity() == core.Sound {
			line = ansi.Truncate(line, p.width, "…")
		}
		p.printf("%s", line)
		detail("why", c.Reason)
		if c.Record == nil {
			detail("cited", c.Cited.Title)
		}
		for _, f := range c.Findings {
			if f.Level == judge.Note && f.Code != "retitled" {
				detail("note", strings.TrimSuffix(f.Message, ".")+" (cited: "+f.Cited+").")
				continue
			}
			detail(string(f.Level), f.Message)
			detail("  cited", words.Shorten(f.Cited, 400))
			detail("  arXiv", words.Shorten(f.Actual, 400))
		}
		if c.Suggested != nil {
			detail("try", report.Suggestion(c))
		}
		detail("you", strings.Trim(c.Decision.Decision+": "+c.Note, ": "))
	}
	for _, entry := range v.NotChecked {
		if entry.Suggestion != nil {
			p.printf("%s:%d: no id; arXiv has that title as %s", words.Clean(entry.File), entry.Line, entry.Suggestion.ID)
		}
	}
	p.printf("%s", p.wrapped(0, strong, v.Summary.String()))
	p.notes(v.Notes)
}
