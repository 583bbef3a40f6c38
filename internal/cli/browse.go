package cli

import (
	"context"
	"errors"
	"os"
	"strings"

	"github.com/atotto/clipboard"
	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/ui"
)

func (a *app) browseCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "browse [QUERY|FILE.pdf]",
		Short:   "Open the terminal UI, on a search or on a PDF of your own",
		Example: examples(`browse "speculative decoding"`, "browse paper.pdf"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.browse(cmd.Context(), startOn(args))
		},
	}
}

func startOn(args []string) ui.Options {
	if len(args) == 1 && namesPDF(args[0]) {
		return ui.Options{File: args[0]}
	}
	return ui.Options{Query: strings.Join(args, " ")}
}

func (a *app) browse(ctx context.Context, options ui.Options) error {
	if options.Input == nil && isTerminal(a.stdin) {
		options.Input = a.stdin
	}
	if options.Input == nil || !isTerminal(a.out.stdout) || a.flags.json {
		if options.File != "" {
			return fault.Inputf("the UI needs a terminal; in a script or a pipe, use papersift read %q", options.File)
		}
		return fault.Inputf("the UI needs a terminal; in a script or a pipe, use a command such as papersift search QUERY (see papersift --help)")
	}
	setGCPercent(10)
	browser.Stdout, browser.Stderr = nil, nil // a browser's chatter would land on the screen
	options.Output = a.out.stdout
	options.OpenURL = browser.OpenURL
	options.Copy = copyLocally

	service, err := a.open(ctx)
	if err != nil {
		return err
	}
	if options.File != "" { // here the wait for the PDF reader can be shown; the UI then finds the text stored
		if _, err := service.FullText.OpenFile(a.out.showProgress(ctx), options.File); err != nil {
			_ = service.Close()
			return err
		}
	}
	a.out.clearStatus() // or the last step of opening would be redrawn over the UI each second
	stop := func() {}
	options.Started = func(warn func(string)) { stop = a.watchBackups(ctx, service, warn) }
	err = ui.Run(ctx, service, options)
	stop()
	a.showNotices(ctx, service)
	_ = service.Close()
	if errors.Is(err, ui.ErrDemoWanted) {
		a.flags.demo, a.flags.offline = true, false
		return a.browse(ctx, ui.Options{Input: options.Input})
	}
	return err
}

func copyLocally(text string) error {
	if os.Getenv("SSH_CONNECTION") != "" { // this machine's clipboard is not the user's
		return nil
	}
	return clipboard.WriteAll(text)
}
