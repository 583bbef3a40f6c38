package cli

import (
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

var shellWord = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)

// parseExample checks an example's flags and arguments without running it, and returns its command.
func parseExample(t *testing.T, line string) *cobra.Command {
	t.Helper()
	_, rest, found := strings.Cut(line, "papersift ")
	if !found {
		t.Fatalf("%q does not run papersift", line)
	}
	var args []string
	for _, word := range shellWord.FindAllString(rest, -1) {
		if word == "|" || word == ">" {
			break
		}
		args = append(args, strings.Trim(word, `"'`))
	}
	cmd, args, err := Commands().Find(args)
	if err == nil {
		err = cmd.ParseFlags(args)
	}
	if err == nil {
		err = cmd.ValidateArgs(cmd.Flags().Args())
	}
	if err == nil {
		err = cmd.ValidateFlagGroups()
	}
	if err != nil {
		t.Errorf("%s: %v", line, err)
	}
	return cmd
}

func TestEveryCommandHasExamplesThatParse(t *testing.T) {
	for _, cmd := range descendants(Commands()) {
		showsItself := false
		for line := range strings.Lines(cmd.Example) {
			shown := parseExample(t, line).CommandPath()
			showsItself = showsItself || strings.HasPrefix(shown+" ", cmd.CommandPath()+" ")
		}
		if !showsItself || !strings.Contains(cmd.UsageString(), cmd.Example) {
			t.Errorf("the help of %s has no example of it", cmd.CommandPath())
		}
	}
}

func TestHelpListsEveryCommandUnderAJob(t *testing.T) {
	root := Commands()
	help := about + "\n\n" + root.UsageString()
	for _, cmd := range root.Commands() {
		if n := strings.Count(help, commandList([]*cobra.Command{cmd})); n != 1 {
			t.Errorf("%s is listed %d times", cmd.Name(), n)
		}
	}
	for _, j := range new(app).jobs() {
		shown := strings.Fields(parseExample(t, j.example).CommandPath())[1]
		if !strings.Contains(commandList(j.commands), "  "+shown+" ") {
			t.Errorf("the example of %q is of %s, which has another job", j.title, shown)
		}
	}
	lines := strings.Split(help, "\n")
	if len(lines) > 75 {
		t.Errorf("the help has %d lines", len(lines))
	}
	for _, line := range lines {
		if len(line) > 80 && !strings.Contains(line, " --") {
			t.Errorf("too wide for 80 columns: %s", line)
		}
	}
}
