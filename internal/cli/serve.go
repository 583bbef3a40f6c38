package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/agentmode"
)

func (a *app) serveCommand() *cobra.Command {
	var row string
	var textOnly bool
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the tools over MCP, on stdin and stdout",
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			a.out.wrote = true // stdout is the client's, so even with --json an error goes to stderr
			spareMemory(20)
			cfg, err := a.config()
			if err == nil {
				err = cfg.ApplyRow(row)
			}
			if err != nil {
				return err
			}
			if cmd.Flags().Changed("text-only") {
				cfg.TextOnly = textOnly
			}
			service, err := a.openWith(cmd.Context(), cfg)
			if err != nil {
				return err
			}
			defer service.Close()
			err = agentmode.Serve(cmd.Context(), service, a.version, a.stdin, a.out.stdout)
			if cmd.Context().Err() != nil || errors.Is(err, io.EOF) {
				return nil
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&textOnly, "text-only", false, "send no structured results, for a client that would show a model those in place of the text")
	cmd.Flags().StringVar(&row, "host-config", "{}", "the config of the DeepSeek Harness plugin's row, as JSON")
	_ = cmd.Flags().MarkHidden("host-config")
	return cmd
}
