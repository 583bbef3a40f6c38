package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/text/words"
)

// asksForJSON reads the arguments itself, since a bad flag stops the parse before it reaches --json.
func asksForJSON(args []string) (asked bool) {
	for _, arg := range args {
		if arg == "--" {
			break
		}
		if name, value, _ := strings.Cut(arg, "="); name == "--json" {
			asked, _ = strconv.ParseBool(cmp.Or(value, "true"))
		}
	}
	return asked
}

// noSubcommand refuses a word that is none of a command's subcommands.
func noSubcommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, sub := range cmd.Commands() {
		names = append(names, sub.Name())
	}
	switch near := words.Nearest(args[0], names); {
	case near != "":
		return fmt.Errorf("unknown command %q: did you mean %s %s?", args[0], cmd.CommandPath(), near)
	case !cmd.HasParent():
		return fmt.Errorf("unknown command %q: to search, run papersift search %q; see papersift --help", args[0], strings.Join(args, " "))
	}
	return fmt.Errorf("unexpected %q; see %s --help", args[0], cmd.CommandPath())
}

// takes checks the number of arguments, and shows the usage if it is wrong. A most of -1 is no limit.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("usage: %s; see %s --help", cmd.UseLine(), cmd.CommandPath())
		}
		return nil
	}
}

func completeWith(cmd *cobra.Command, flag string, values ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}
