package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/agentmode"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/repair"
	"github.com/papersift/papersift/internal/textfile"
	"github.com/papersift/papersift/skill"
)

func (a *app) serveCommand() *cobra.Command {
	var row string
	cmd := &cobra.Command{
		Use: "serve", Short: "Serve the tools over MCP, on stdin and stdout", Args: takes(0, 0),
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
			service, err := core.Open(cmd.Context(), cfg, core.Options{Version: a.version})
			if err != nil {
				return err
			}
			defer service.Close()
			if err = agentmode.Serve(cmd.Context(), service, a.version, a.stdin, a.out.stdout); cmd.Context().Err() != nil || errors.Is(err, io.EOF) {
				return nil
			}
			return err
		},
	}
	cmd.Flags().StringVar(&row, "host-config", "{}", "the config of the DeepSeek Harness plugin's row, as JSON")
	_ = cmd.Flags().MarkHidden("host-config")
	return cmd
}

func (a *app) callCommand() *cobra.Command {
	var session, model string
	cmd := &cobra.Command{
		Use: "call TOOL [JSON|-]", Short: "Make one tool call, and print what a model would see", Args: takes(1, 2),
		ValidArgs: config.AllTools(),
		Example:   `  papersift call arxiv_search '{"query": "rlhf calibration", "limit": 3}' --session mine`,
		RunE: a.withService(func(ctx context.Context, service *core.Service, args []string) error {
			arguments := append(args, "{}")[1]
			if arguments == "-" {
				data, err := a.readStdin(ctx, repair.MaxBytes)
				if err == nil {
					arguments, err = textfile.Decode(data)
				}
				if err != nil {
					return err
				}
			}
			result, err := agentmode.Call(ctx, service.Trail(session, model), args[0], []byte(arguments))
			if err != nil {
				return err
			}
			if a.outcome = result.Outcome; a.flags.json {
				a.out.json(result.Value)
				return nil
			}
			a.out.raw([]byte(result.Text + "\n"))
			if args[0] == "arxiv_report" && session == "" {
				a.out.notef("note: A report is judged by its trail; give every call the same --session NAME.")
			}
			return nil
		}),
	}
	cmd.Flags().StringVar(&session, "session", "", "keep a trail under this name, across calls")
	cmd.Flags().StringVar(&model, "model", "", "the model to name in a check")
	return cmd
}

func (a *app) skillCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "skill", Short: "Print or install the SKILL.md that teaches an agent the tools", Args: noSubcommand,
		Run: func(*cobra.Command, []string) {
			if a.flags.json {
				a.out.json(map[string]string{"name": skill.Name, "description": skill.Description(), "text": skill.Markdown()})
			} else {
				a.out.raw([]byte(skill.Markdown()))
			}
		},
	}
	cmd.AddCommand(&cobra.Command{
		Use: "install [DIR]", Short: "Write papersift/SKILL.md into a skills folder (default ~/.agents/skills)", Args: takes(0, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			home, err := os.UserHomeDir()
			if err != nil && len(args) == 0 {
				return fmt.Errorf("%w; name the skills folder", err)
			}
			folder := filepath.Join(cmp.Or(append(args, filepath.Join(home, ".agents", "skills"))...), skill.Name)
			if err := os.MkdirAll(folder, 0o755); err != nil {
				return fmt.Errorf("%w; name a folder that can be written", err)
			}
			path := filepath.Join(folder, "SKILL.md")
			if err := export.WriteFile(path, []byte(skill.Markdown())); err != nil {
				return err
			}
			if a.flags.json {
				a.out.json(map[string]string{"file": path})
			} else {
				a.out.printf("Wrote %s", path)
			}
			return nil
		},
	})
	return cmd
}
