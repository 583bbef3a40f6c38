package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/agentmode"
)

const serveHelp = `Serve the tools over MCP, on stdin and stdout.

For Claude Code:

  claude mcp add papersift -- papersift serve

For Codex, add this to ~/.codex/config.toml. Codex passes on only the variables that
are named, and without them the server would have another library and pace, and no proxy.

  [mcp_servers.papersift]
  command = "papersift"
  args = ["serve"]
  env_vars = [
    "PAPERSIFT_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME",
    "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY", "https_proxy", "http_proxy", "no_proxy",
  ]

Add to env_vars any other PAPERSIFT_ variable that you set, and a reviewer's key.`

func (a *app) serveCommand() *cobra.Command {
	var row string
	var textOnly bool
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the tools over MCP, on stdin and stdout",
		Long:  serveHelp,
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
	cmd.Flags().BoolVar(&textOnly, "text-only", false, "send no structured results, so that more papers fit in one")
	cmd.Flags().StringVar(&row, "host-config", "{}", "the config of the DeepSeek Harness plugin's row, as JSON")
	_ = cmd.Flags().MarkHidden("host-config")
	return cmd
}
