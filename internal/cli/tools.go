package cli

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/agentmode"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/fault"
)

const serveHelp = `Serve the tools over MCP, on stdin and stdout.

For Claude Code:

  claude mcp add papersift -- papersift serve

For Codex, add this to ~/.codex/config.toml. Codex passes on only the variables that
are named, and without them the server would not share your work or pace, and no proxy.

  [mcp_servers.papersift]
  command = "papersift"
  args = ["serve"]
  env_vars = [
    "PAPERSIFT_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME",
    "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY", "https_proxy", "http_proxy", "no_proxy",
  ]

Add to env_vars any other PAPERSIFT_ variable that you set, and a reviewer's key.

` + modelsAdvice

const modelsAdvice = "Agents find more with the local models, which they never fetch: run `papersift models get` once."

func (a *app) serveCommand() *cobra.Command {
	var row string
	var textOnly bool
	cmd := &cobra.Command{
		Use:     "serve",
		Short:   "Serve the tools over MCP, on stdin and stdout",
		Example: examples("serve", "serve --project thesis"),
		Long:    serveHelp,
		RunE: func(cmd *cobra.Command, _ []string) error {
			a.out.wrote = true // stdout is the client's, so even with --json an error goes to stderr
			setGCPercent(20)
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
			defer a.watchBackups(cmd.Context(), service, func(text string) { a.noteOnce(text) })()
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

func (a *app) callCommand() *cobra.Command {
	var session, model string
	cmd := &cobra.Command{
		Use:       "call TOOL [JSON|-]",
		Short:     "Make one tool call, and print what a model would see",
		ValidArgs: config.AllTools(),
		Example:   `  papersift call arxiv_search '{"query": "rlhf calibration", "limit": 3}' --session mine`,
		RunE: a.withResult(func(ctx context.Context, service *core.Service, args []string) (result, error) {
			arguments := append(args, "{}")[1]
			if arguments == "-" {
				data, err := a.readStdin(ctx, agentmode.MaxArgumentBytes)
				if err != nil {
					return result{}, err
				}
				arguments = disk.Decode(data)
			}
			trail := service.Trail(session, model)
			trail.Structured = a.flags.json
			called, err := agentmode.Call(ctx, trail, args[0], []byte(arguments))
			a.outcome = fault.Status(called.Outcome)
			return result{called.Value, func() {
				a.out.raw([]byte(called.Text + "\n"))
				if args[0] == "arxiv_report" && session == "" {
					a.out.notef("note: A report is judged by its trail; give every call the same --session NAME.")
				}
			}}, err
		}),
	}
	cmd.Flags().StringVar(&session, "session", "", "record what was searched and shown under this `NAME`, across calls; arxiv_report needs that")
	cmd.Flags().StringVar(&model, "model", "", "the `NAME` of the model to record in a check")
	return cmd
}
