package cli

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/agentmode/dsh"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/text/lazyregexp"
)

func (a *app) dshCommand() *cobra.Command {
	var profile string
	cmd := &cobra.Command{
		Use:   "dsh",
		Short: "Install the plugin for DeepSeek Harness",
		Args:  noSubcommand,
		RunE: func(*cobra.Command, []string) error {
			return fault.Inputf("name an action: install, status or uninstall")
		},
	}
	cmd.PersistentFlags().StringVar(&profile, "profile", "web", "the harness's profile")
	add := func(name, short string, run func(context.Context, string) (dsh.State, error)) {
		cmd.AddCommand(&cobra.Command{
			Use:   name,
			Short: short,
			Args:  takes(0, 0),
			RunE: func(cmd *cobra.Command, _ []string) error {
				a.out.status("asking dsh…")
				state, err := run(a.out.showProgress(cmd.Context()), profile)
				if state.Problem != "" {
					a.outcome = fault.Wrong
				}
				switch {
				case err != nil:
				case a.flags.json:
					a.out.json(state)
				case state.Problem != "":
					a.out.printf("Profile %s: %s.", state.Profile, state.Problem)
				case state.Active:
					a.out.printf("Profile %s: the plugin is installed and active, and runs %s.\nA dsh that is already running picks up a change when restarted.", state.Profile, state.Command)
				default:
					a.out.printf("Profile %s: the plugin is not installed. Your library is untouched.", state.Profile)
				}
				return err
			},
		})
	}
	add("install", "Add the plugin to a profile, or mend or update it", func(ctx context.Context, profile string) (dsh.State, error) {
		command, err := lastingExecutable()
		if err != nil {
			return dsh.State{}, err
		}
		return dsh.Install(ctx, profile, command)
	})
	add("status", "Say whether the plugin is installed and active", dsh.Status)
	add("uninstall", "Take the plugin out of a profile", dsh.Uninstall)
	return cmd
}

var goRunPath = lazyregexp.New(`go-build\d*[/\\]|[/\\][0-9a-f]{64}-d[/\\]`)

// lastingExecutable prefers the name on PATH, which a package manager keeps across upgrades.
func lastingExecutable() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	if goRunPath.MatchString(path) {
		return "", fault.Setupf("go run deletes its binary, and the plugin needs one that stays: run go install . and then papersift dsh install")
	}
	if onPath, err := exec.LookPath("papersift"); err == nil {
		if resolved, _ := filepath.EvalSymlinks(onPath); resolved == path {
			return filepath.Abs(onPath)
		}
	}
	return path, nil
}
