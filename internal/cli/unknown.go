package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/text/words"
)

// noSubcommand refuses a word that is none of a command's subcommands, and names what may have been meant.
func noSubcommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	meant := meanings(cmd, args)
	problem := fmt.Sprintf("unknown command %q", args[0])
	if kindOf(args[0]) != "" {
		problem = fmt.Sprintf("unexpected %q", args[0])
	}
	switch {
	case len(meant) == 1:
		return fmt.Errorf("%s: did you mean %s?", problem, meant[0])
	case len(meant) > 1:
		var list strings.Builder
		for _, m := range meant {
			fmt.Fprintf(&list, "\n  %s\n      %s", m, m.Short)
		}
		return fmt.Errorf("%s: did you mean one of these?%s", problem, &list)
	case !cmd.HasParent():
		return fmt.Errorf("unknown command %q: to search, run papersift search %q; see papersift --help", args[0], strings.Join(args, " "))
	}
	return fmt.Errorf("unexpected %q; see %s --help", args[0], cmd.CommandPath())
}

// meaning is a command that may have been meant, with its arguments.
type meaning struct {
	*cobra.Command
	args []string
}

// meanings goes by the commands' names at any depth, the words of their summaries, and the kind of the arguments.
// The first test that some command passes decides.
func meanings(parent *cobra.Command, args []string) []meaning {
	if kindOf(args[0]) == "FILE" && writesFile(parent) {
		return []meaning{{parent, args}}
	}
	word, rest := strings.ToLower(args[0]), args[1:]
	if kindOf(args[0]) != "" {
		word, rest = "", args
	}
	kind := kindOf(cmp.Or(rest...))
	var names []string
	for _, sub := range parent.Commands() {
		names = append(names, sub.Name())
	}
	near := words.Nearest(word, names)
	isUsual := func(c *cobra.Command) bool { return c.Annotations[usualFor] != "" }
	says := func(c *cobra.Command) int { return slices.Index(words.Split(c.Short), word) }
	for _, test := range []struct {
		under *cobra.Command
		fits  func(*cobra.Command) bool
	}{
		{parent.Root(), func(c *cobra.Command) bool { return kind != "" && c.Name() == word && takes(c, rest) }},
		{parent.Root(), func(c *cobra.Command) bool { return kind != "" && says(c) >= 0 && takes(c, rest) }},
		{parent, func(c *cobra.Command) bool {
			if len(rest) == 0 {
				return c.Name() == word || isUsual(c) && (says(c) == 0 || strings.Contains(c.Short, " or "+word+" "))
			}
			return c.Name() == word && kind == "" && asInUsage(c, rest) == nil
		}},
		{parent, func(c *cobra.Command) bool { return c.Name() == near && c.Parent() == parent }},
		{parent, func(c *cobra.Command) bool { return len(rest) == 0 && says(c) == 0 }},
		{parent.Root(), func(c *cobra.Command) bool { return kind != "" && isUsual(c) && takes(c, rest) }},
	} {
		var found []meaning
		for _, c := range descendants(test.under) {
			if test.fits(c) {
				found = append(found, meaning{c, rest})
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// usualFor is the annotation that lists the kinds of argument for which a command is among the first to try.
const usualFor = "usual for"

// kindOf is ID for what names a paper, FILE for a document, and otherwise "".
func kindOf(arg string) string {
	if len(library.IDsIn(arg)) > 0 {
		return "ID"
	}
	if info, err := os.Stat(arg); err == nil && !info.IsDir() || document.IsReadable(arg) && !strings.Contains(arg, " ") {
		return "FILE"
	}
	return ""
}

// takes reports whether a command has a place for arguments that start with an id or a file.
func takes(cmd *cobra.Command, args []string) bool {
	kind := kindOf(args[0])
	if kind == "FILE" && !namesPDF(args[0]) {
		return strings.Contains(cmd.Annotations[usualFor], kind) || writesFile(cmd)
	}
	return strings.Contains(cmd.Use, kind) && asInUsage(cmd, args) == nil
}

// writesFile reports whether a command takes a file only after -o.
func writesFile(cmd *cobra.Command) bool {
	return cmd.Use == cmd.Name() && cmd.Flags().Lookup("output") != nil
}

func (m meaning) String() string {
	line := m.CommandPath()
	if len(m.args) > 0 && writesFile(m.Command) {
		line += " -o"
	}
	for _, arg := range m.args {
		if strings.ContainsAny(arg, " ?&'\"") {
			arg = fmt.Sprintf("%q", arg)
		}
		line += " " + arg
	}
	return line
}

func descendants(cmd *cobra.Command) (all []*cobra.Command) {
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			all = append(append(all, sub), descendants(sub)...)
		}
	}
	return all
}
