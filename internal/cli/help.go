package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

const about = `papersift finds papers, keeps a shortlist, and checks what a text cites.

Usage:
  papersift COMMAND     runs one of the commands below
  papersift             opens the terminal UI
  papersift --demo      opens it on invented papers, with no network
  papersift FILE.pdf    opens a paper of your own in it

The shortlist is the papers that you keep. The library is only a cache of every
paper that papersift has seen, which lets you search offline.`

const afterword = `Run papersift COMMAND --help for a command's flags and examples.

Exit codes: 0 done; 1 something checked is wrong; 2 bad usage, input or
configuration; 3 no answer could be had, and nothing is known to be wrong.

Thank you to arXiv for use of its open access interoperability. This product
was not reviewed or approved by, nor does it necessarily express or reflect the
policies or opinions of, arXiv.`

// job is a group of commands in the help.
type job struct {
	title, example string
	commands       []*cobra.Command
}

// jobs holds every command of ours, in the order in which a researcher meets them.
func (a *app) jobs() []job {
	group := func(title, example string, commands ...*cobra.Command) job { return job{title, example, commands} }
	return []job{
		group("Find", `papersift search "does RLHF hurt calibration?"`,
			a.searchCommand(), a.browseCommand(), a.getCommand(), a.similarCommand(), a.citationsCommand()),
		group("Keep and cite", "papersift shortlist add 1706.03762",
			a.shortlistCommand(), a.projectCommand(), a.suggestCommand(), a.zoteroCommand()),
		group("Read", "papersift read 1706.03762 --section 3",
			a.readCommand(), a.highlightsCommand(), a.passagesCommand(), a.downloadCommand()),
		group("Keep up", "papersift follow add --category cs.CL",
			a.followCommand(), a.inboxCommand()),
		group("Check", "papersift verify refs.bib",
			a.verifyCommand(), a.decisionsCommand(), a.checksCommand(), a.sourcesCommand()),
		group("Save your work", "papersift backup -o work.json",
			a.backupCommand(), a.restoreCommand(), a.syncCommand()),
		group("Work with agents", "papersift skill install",
			a.serveCommand(), a.skillCommand(), a.dshCommand(), a.callCommand()),
		group("Set up", "papersift models get",
			a.modelsCommand(), a.libraryCommand(), a.doctorCommand()),
	}
}

// examples formats command lines for cobra's Example, each after the program's name.
func examples(lines ...string) string { return "  papersift " + strings.Join(lines, "\n  papersift ") }

// usage is what follows a command's description in its help. The root lists its commands by job.
func (a *app) usage(cmd *cobra.Command, jobs []job) string {
	var text strings.Builder
	section := func(title, body string) {
		if body != "" {
			fmt.Fprintf(&text, "%s\n%s\n\n", title, strings.TrimRight(body, "\n"))
		}
	}
	width := 100
	if a.out != nil && a.out.width > 0 {
		width = min(max(a.out.width, 80), width)
	}
	if !cmd.HasParent() {
		for _, j := range jobs {
			section(j.title+", as in: "+j.example, commandList(j.commands))
		}
		section("Flags:", cmd.LocalFlags().FlagUsagesWrapped(width))
		return text.String() + afterword + "\n"
	}
	forms := "  " + cmd.UseLine()
	if cmd.HasSubCommands() {
		forms += "\n  " + cmd.CommandPath() + " COMMAND"
	}
	section("Usage:", forms)
	section("Examples:", cmd.Example)
	section("Commands:", commandList(cmd.Commands()))
	section("Flags:", cmd.LocalFlags().FlagUsagesWrapped(width))
	section("Global flags:", cmd.InheritedFlags().FlagUsagesWrapped(width))
	return strings.TrimSuffix(text.String(), "\n")
}

func commandList(commands []*cobra.Command) (list string) {
	for _, cmd := range commands {
		list += fmt.Sprintf("  %-12s%s\n", cmd.Name(), cmd.Short)
	}
	return list
}
