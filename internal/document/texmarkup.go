package document

import (
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

var (
	// texAsides hold text that is no part of their sentence.
	texAsides     = words.Set("footnote footnotetext tablefootnote todo marginpar deleted sout")
	texReferences = words.Set("ref Ref cref Cref crefrange Crefrange autoref Autoref eqref pageref cpageref nameref vref subref")
	texAcronyms   = words.Set("gls Gls glspl Glspl acrshort acrlong acrfull ac Ac acp Acp acs acl acf")
	// styleWords are what the commands of apacite, harvard and babelbib print between names.
	styleWords = map[string]string{
		"BBA": "and", "harvardand": "and", "btxandlong": "and", "btxandshort": "and", "BOthers": "et al.",
		"BCBL": ",", "BCBT": ",", "BPBI": ".", "BHBI": ".-", "btxauthorcolon": ":", "BBOQ": "", "BBCQ": "",
		"onedot": ".", // of CVPR's \eg and \etal
	}
	// styleCommand is any other of a bibliography's style. It prints its arguments.
	styleCommand = lazyregexp.New(`^(?:[Bb]ib|btx|harvard|APAC|href@noop$)`)

	simpleCommand = lazyregexp.New(`\\([A-Za-z@]+)\*?(?:\[[^\[\]]*\])?(?:\{((?:[^{}]*\}\{){0,2}[^{}]*)\})?`)
)

// maxCommands is how many are looked at in one line.
const maxCommands = 200

// aside marks the group that comes next as no part of its sentence. The group's own commands are still read.
func (r *texReader) aside(name string) {
	end := r.beginSpan(Span{Kind: Aside})
	if name != "footnote" {
		r.write(`\` + name)
	}
	if options, found := r.argument('[', ']'); found {
		r.write(" [" + tex.Bare(options) + "]")
	}
	r.write(" ")
	r.enter(end)
}

// entry starts one of a bibliography, whose key comes after some other arguments.
func (r *texReader) entry(others int) {
	r.start(Block{Kind: Entry})
	r.mark()
	for range others {
		r.required()
	}
	r.block.Label = verbatim.Replace(r.required())
}

// writePlain converts source in one piece, as its formulas need, and then replaces the known commands that are left in it.
func (r *texReader) writePlain(source string) {
	text := tex.Bare(source)
	if !strings.Contains(text, `\`) {
		r.write(text)
		return
	}
	for _, command := range simpleCommand.FindAllStringSubmatch(source, maxCommands) {
		reading, known := readingOf(command[1], strings.Split(command[2], "}{"))
		if !known {
			continue
		}
		written := tex.Bare(command[0])
		before, after, found := strings.Cut(text, written)
		if !found || !strings.HasPrefix(written, `\`) { // it has been made plain
			continue
		}
		r.write(before)
		r.mark() // a block starts on this line even if the command prints nothing
		r.write(reading)
		text = after
	}
	r.write(text)
}

// readingOf returns what a known command prints. What only the rest of the document could spell out is put in brackets.
func readingOf(name string, arguments []string) (reading string, known bool) {
	count := len(arguments)
	plain := func(i int) string { return tex.Bare(arguments[i]) }
	printed, isWord := styleWords[name]
	switch {
	case isWord:
		return printed, true
	case tex.IsStyle(name) && count == 1: // its text is in another line
		return "", true
	case styleCommand.MatchString(name):
		return tex.Bare(strings.Join(arguments, " ")), true
	case texReferences[name]:
		return "[ref]", true
	case texAcronyms[name]:
		return "[" + plain(0) + "]", true
	case name == "footnotemark", name == "rowcolor", name == "cellcolor":
		return "", true
	case (name == "multicolumn" || name == "multirow") && count == 3:
		return plain(2), true
	case name == "hyperref", name == "added", name == "replaced":
		return plain(0), true
	case name == "numrange" && count == 2:
		return plain(0) + "–" + plain(1), true
	case (name == "si" || name == "unit") && count == 1:
		return tex.Quantity("", arguments[0]), true
	case (name == "SI" || name == "qty") && count == 2:
		return tex.Quantity(plain(0), arguments[1]), true
	case (name == "SIrange" || name == "qtyrange") && count == 3:
		return tex.Quantity(plain(0)+"–"+plain(1), arguments[2]), true
	}
	return "", false
}
