package cli

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/skill"
)

func (a *app) skillCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "skill",
		Short: "Print or install the SKILL.md that teaches an agent the tools",
		Args:  noSubcommand,
		Run: func(*cobra.Command, []string) {
			if a.flags.json {
				a.out.json(map[string]string{"name": skill.Name, "description": skill.Description(), "text": skill.Markdown()})
			} else {
				a.out.raw([]byte(skill.Markdown()))
			}
		},
	}
	cmd.AddCommand(&cobra.Command{
		Use:   "install [DIR]",
		Short: "Write papersift/SKILL.md into a skills folder (default ~/.agents/skills)",
		Args:  takes(0, 1),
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
			if a.flags.json {
				a.out.json(map[string]string{"file": path, "backup": backup})
			} else {
				a.out.printf("Wrote %s", path)
			}
			a.out.noteBackup(backup)
			return nil
		},
	})
	return cmd
}
