package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/textfile"
	"github.com/papersift/papersift/skill"
)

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
			if err := textfile.Write(path, []byte(skill.Markdown())); err != nil {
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
