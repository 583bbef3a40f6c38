package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/backup"
	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/text/words"
)

// noSubcommand refuses a word that is none of a command's subcommands, and names what may have been meant.
func noSubcommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	meant := suggestCommands(cmd, args)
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
	case cmd.HasSubCommands():
		return fmt.Errorf("%s: the commands of %s are:\n%s", problem, cmd.CommandPath(), commandList(cmd.Commands()))
	}
	return fmt.Errorf("unexpected %q; see %s --help", args[0], cmd.CommandPath())
}

// suggestion is a command that may have been meant, with its arguments.
type suggestion struct {
	*cobra.Command
	args []string
}

// synonyms has other words for a command, by the end of its path.
var synonyms = map[string][]string{
	"remove":            {"delete", "del", "rm", "drop"},
	"list":              {"ls"},
	"download":          {"pdf"},
	"doctor":            {"settings", "config"},
	"papersift restore": {"import", "load", "merge"},
	"follow remove":     {"unfollow"},
	"project new":       {"create", "add"},
	"project use":       {"switch", "select"},
	"project restore":   {"undelete"},
	"shortlist export":  {"cite", "bibtex"},
	"zotero pull":       {"import"},
}

func isSynonym(cmd *cobra.Command, word string) bool {
	for end, others := range synonyms {
		if strings.HasSuffix(cmd.CommandPath(), end) && slices.Contains(others, word) {
			return true
		}
	}
	return false
}

// suggestCommands returns the commands that may have been meant. It goes by their names at any depth, their synonyms, flags and summaries, and the kind of the arguments.
// The first test that some command passes decides.
func suggestCommands(parent *cobra.Command, args []string) []suggestion {
	if kindOf(args[0]) == "FILE" && writesFile(parent) {
		return []suggestion{{parent, args}}
	}
	word, rest := strings.ToLower(args[0]), args[1:]
	if kindOf(args[0]) != "" {
		word, rest = "", args
	}
	if word == "version" && len(rest) == 0 {
		return []suggestion{{parent.Root(), []string{"--version"}}}
	}
	kind, near := kindOf(cmp.Or(rest...)), misspelt(parent, word)
	isUsual := func(c *cobra.Command) bool { return c.Annotations[usualFor] != "" }
	isNamed := func(c *cobra.Command) bool { return c.Name() == word || isSynonym(c, word) }
	says := func(c *cobra.Command) int { return slices.Index(words.Split(c.Short), word) }
	var asFlag []string // "note ID some text" as "ID --note 'some text'"
	if kind == "ID" {
		text := len(rest)
		if at := slices.IndexFunc(rest, func(arg string) bool { return kindOf(arg) != kind }); at >= 0 {
			text = at
		}
		asFlag = append(slices.Clone(rest[:text]), "--"+word, cmp.Or(strings.Join(rest[text:], " "), strings.ToUpper(word)))
	}
	for _, test := range []struct {
		under *cobra.Command
		args  []string
		fits  func(*cobra.Command) bool
	}{
		{parent.Root(), rest, func(c *cobra.Command) bool { return kind != "" && isNamed(c) && takes(c, rest) }},
		{parent.Root(), asFlag, func(c *cobra.Command) bool {
			flag := c.Flags().Lookup(word)
			return kind == "ID" && flag != nil && flag.NoOptDefVal == "" && takes(c, asFlag[:len(asFlag)-2])
		}},
		{parent, nil, func(c *cobra.Command) bool {
			return isSynonym(c, word) && c.Use == c.Name() && (kind == "ID" || kind == "" && len(rest) == 1)
		}},
		{parent.Root(), rest, func(c *cobra.Command) bool { return kind != "" && says(c) >= 0 && takes(c, rest) }},
		{parent, rest, func(c *cobra.Command) bool {
			if len(rest) == 0 {
				return isNamed(c) || isUsual(c) && (says(c) == 0 || strings.Contains(c.Short, " or "+word+" "))
			}
			needsKind := strings.Contains(c.Use, " ID") || strings.Contains(c.Use, " FILE")
			return kind == "" && asInUsage(c, rest) == nil && (c.Name() == word || isSynonym(c, word) && !needsKind)
		}},
		{parent, rest, func(c *cobra.Command) bool { return c.Name() == near && c.Parent() == parent }},
		{parent, rest, func(c *cobra.Command) bool { return len(rest) == 0 && says(c) == 0 }},
		{parent.Root(), rest, func(c *cobra.Command) bool {
			if kind == "" || !isUsual(c) || !takes(c, rest) {
				return false
			}
			// A word that matched nothing may mean the opposite of any change.
			return word == "" || !parent.HasParent() && c.Annotations[changesWork] == ""
		}},
	} {
		var found []suggestion
		for _, c := range descendants(test.under) {
			if test.fits(c) {
				found = append(found, suggestion{c, test.args})
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// misspelt names the subcommand that a word is a slip for, if any. Another beginning makes another word: uninstall, import.
func misspelt(parent *cobra.Command, word string) string {
	var names []string
	for _, sub := range parent.Commands() {
		names = append(names, sub.Name())
	}
	near := words.Nearest(word, names)
	if near != "" && near[0] != word[0] && words.Distance([]rune(word), []rune(near)) > 1 {
		return ""
	}
	return near
}

// refuseUnknownTopics makes the help command and --help refuse a command that running would refuse.
// Cobra's help function cannot fail, so the error of --help is left in helpErr.
func (a *app) refuseUnknownTopics() {
	check := func(from *cobra.Command, args []string) error {
		cmd, rest, err := from.Find(args)
		if err != nil || !cmd.HasSubCommands() {
			return err
		}
		return cmd.ValidateArgs(rest)
	}
	a.root.InitDefaultHelpCmd()
	help, _, _ := a.root.Find([]string{"help"})
	help.Args = func(_ *cobra.Command, args []string) error { return check(a.root, args) }

	showHelp := a.root.HelpFunc()
	a.root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		if a.helpErr = check(cmd, cmd.Flags().Args()); a.helpErr == nil {
			showHelp(cmd, args)
		}
	})
}

// changesWork is the annotation of a usual command that is not safe to try.
const changesWork = "changes work"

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
		if backup.IsFile(args[0]) {
			kind = "BACKUP"
		}
		return strings.Contains(cmd.Annotations[usualFor], kind) || writesFile(cmd)
	}
	if !strings.Contains(cmd.Use, "TEXT") && slices.ContainsFunc(args, func(arg string) bool { return kindOf(arg) == "" }) {
		return false
	}
	return strings.Contains(cmd.Use, kind) && asInUsage(cmd, args) == nil
}

// writesFile reports whether a command takes a file only after -o.
func writesFile(cmd *cobra.Command) bool {
	return cmd.Use == cmd.Name() && cmd.Flags().Lookup("output") != nil
}

func (m suggestion) String() string {
	line := m.CommandPath()
	if len(m.args) > 0 && writesFile(m.Command) {
		line += " -o"
		if namesFile(m.args[0]) { // it would be replaced
			return line + " NEW-FILE"
		}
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
