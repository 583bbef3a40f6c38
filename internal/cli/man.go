package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// manCommand is for the release build.
func (a *app) manCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "man",
		Short:  "Print the manual page",
		Hidden: true,
		Args:   takes(0, 0),
		Run: func(*cobra.Command, []string) {
			var page strings.Builder
			fmt.Fprintf(&page, ".TH PAPERSIFT 1 \"\" \"papersift %s\"\n.SH NAME\npapersift \\- %s\n.SH DESCRIPTION\n%s\n.SH OPTIONS\n.nf\n%s\n.fi\n.SH COMMANDS\n",
				a.version, roff(a.root.Short), roff(a.root.Long), roff(a.root.PersistentFlags().FlagUsagesWrapped(72)))
			describeCommands(&page, a.root)
			a.out.raw([]byte(page.String()))
		},
	}
}

func describeCommands(page *strings.Builder, parent *cobra.Command) {
	for _, cmd := range parent.Commands() {
		if !cmd.IsAvailableCommand() {
			continue
		}
		fmt.Fprintf(page, ".SS %s\n%s\n", roff(cmd.UseLine()), roff(cmd.Short))
		for _, block := range []string{cmd.LocalFlags().FlagUsagesWrapped(72), cmd.Example} {
			if block != "" {
				fmt.Fprintf(page, ".PP\n.nf\n%s\n.fi\n", roff(block))
			}
		}
		describeCommands(page, cmd)
	}
}

func roff(text string) string {
	return strings.NewReplacer(`\`, `\e`, "-", `\-`, "\n.", "\n\\&.", "\n'", "\n\\&'").Replace(strings.TrimRight(text, "\n"))
}
