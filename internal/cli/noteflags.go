package cli

import (
	"os"
	"slices"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
)

// noteFlags reads --note and --replace-note. The latter is a switch beside
// --note, and otherwise takes the text itself.
type noteFlags struct {
	flags   *pflag.FlagSet
	notes   []string
	replace bool
	text    *string // given after an equals sign
	next    int     // the place of the argument that follows the switch
}

func addNoteFlags(flags *pflag.FlagSet) *noteFlags {
	n := &noteFlags{flags: flags}
	flags.StringArrayVar(&n.notes, "note", nil, "add this `TEXT` to the note")
	flags.VarPF(n, "replace-note", "", "replace the note, by the text that follows or by that of --note; shortlist history keeps the old one").NoOptDefVal = "true"
	return n
}

func (n *noteFlags) Type() string     { return "bool" }
func (n *noteFlags) IsBoolFlag() bool { return true }
func (n *noteFlags) String() string   { return strconv.FormatBool(n.replace) }

func (n *noteFlags) Set(value string) error {
	n.replace, n.next = value != "false", n.flags.NArg()
	if value != "true" && value != "false" {
		n.text = &value
	}
	return nil
}

// read returns the text, which is nil if none was given, and the other arguments.
func (n *noteFlags) read(args []string) (note *string, rest []string, err error) {
	switch {
	case n.text != nil && len(n.notes) > 0:
		return nil, nil, fault.Inputf("give the text to --note or to --replace-note, not to both")
	case len(n.notes) > 0:
		text := ""
		for _, part := range n.notes {
			text = paper.AddNote(text, part)
		}
		return &text, args, nil
	case n.text != nil, !n.replace, n.next >= len(args), namesPapers(args[n.next]):
		return n.text, args, nil
	}
	return &args[n.next], slices.Concat(args[:n.next], args[n.next+1:]), nil
}

func namesPapers(arg string) bool {
	_, notID := arxiv.ParseID(arg)
	return notID == nil || namesFile(arg)
}

func namesFile(arg string) bool {
	_, absent := os.Stat(arg)
	return absent == nil || arg == "-"
}
