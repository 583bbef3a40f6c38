package cli

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/agentmode/dsh"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/skill"
)

func (a *app) dshCommand() *cobra.Command {
	var profile string
	cmd := &cobra.Command{
		Use:     "dsh",
		Short:   "Install the plugin for DeepSeek Harness",
		Example: examples("dsh install", "dsh status"),
		RunE: func(*cobra.Command, []string) error {
			return fault.Inputf("name an action: install, status or uninstall")
		},
	}
	cmd.PersistentFlags().StringVar(&profile, "profile", "web", "the `NAME` of the harness's profile")
	add := func(name, short string, run func(context.Context, string) (dsh.State, error)) {
		cmd.AddCommand(&cobra.Command{
			Use:     name,
			Short:   short,
			Example: examples("dsh "+name, "dsh "+name+" --profile desktop"),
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
					if name == "install" {
						a.out.printf("%s", modelsAdvice)
					}
				default:
					a.out.printf("Profile %s: the plugin is not installed. Your work is untouched.", state.Profile)
				}
				return err
			},
		})
	}
	add("install", "Add the plugin to a profile, or repair or update it", func(ctx context.Context, profile string) (dsh.State, error) {
		command, err := stableExecutable()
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

// stableExecutable prefers the name on PATH, which a package manager keeps across upgrades.
func stableExecutable() (string, error) {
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

func (a *app) skillCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "skill",
		Short:   "Print or install the SKILL.md that teaches an agent the tools",
		Example: examples("skill", "skill install"),
		Run: func(*cobra.Command, []string) {
			value := map[string]string{"name": skill.Name, "description": skill.Description(), "text": skill.Markdown()}
			a.show(result{value, func() { a.out.raw([]byte(skill.Markdown())) }})
		},
	}
	cmd.AddCommand(&cobra.Command{
		Use:     "install [DIR]",
		Short:   "Write papersift/SKILL.md into a skills folder (default ~/.agents/skills)",
		Example: examples("skill install", "skill install ~/.claude/skills"),
		RunE: func(cmd *cobra.Command, args []string) error {
			home, err := os.UserHomeDir()
			if err != nil && len(args) == 0 {
				return fault.Setupf("%w; name the skills folder", err)
			}
			folder := filepath.Join(cmp.Or(append(args, filepath.Join(home, ".agents", "skills"))...), skill.Name)
			if err := os.MkdirAll(folder, 0o755); err != nil {
				return fault.Setupf("%w; name a folder that can be written", err)
			}
			path := filepath.Join(folder, "SKILL.md")
			cfg, _ := a.config() // a wrong setting leaves the paths, which are all that is needed
			backup, err := cfg.Saver().Write(cmd.Context(), path, []byte(skill.Markdown()))
			if err != nil {
				return err
			}
			a.show(result{map[string]string{"file": path, "backup": backup}, func() { a.out.printf("Wrote %s", path) }})
			a.out.noteBackup(backup)
			return nil
		},
	})
	return cmd
}
