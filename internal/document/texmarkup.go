package document

import (
	"sort"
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
	// texUnprinted have a first argument that is not printed, such as a title in its other case.
	texUnprinted = words.Set("APACrefatitle APACrefbtitle APACinsertmetastar AX btxifchangecase")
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

// markGroup marks a command and the group that comes next, whose own commands are still read.
func (r *texReader) markGroup(kind SpanKind, name string) {
	end := r.beginSpan(Span{Kind: kind})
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

// writeMarkingUp makes source plain in one piece, as its formulas need, and then marks the commands that are left in it.
func (r *texReader) writeMarkingUp(source string) {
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
		r.span(Span{Kind: markup, Target: reading}, written)
		text = after
	}
	r.write(text)
}

// readingOf puts in brackets what only the rest of the document could spell out.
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

// withoutMarkup puts each command's reading in its place.
func (b Block) withoutMarkup() Block {
	type change struct{ start, end, newStart, newEnd int }
	var changes []change
	var text []byte
	done := 0
	for _, s := range b.Spans {
		if s.Kind != markup || s.Start < done {
			continue
		}
		text = append(text, b.Text[done:s.Start]...)
		done = s.End
		afterSpace := len(text) == 0 || text[len(text)-1] == ' '
		if s.Target == "" && afterSpace && strings.HasPrefix(b.Text[done:], " ") {
			done++
		}
		changes = append(changes, change{s.Start, done, len(text), len(text) + len(s.Target)})
		text = append(text, s.Target...)
	}
	if len(changes) == 0 {
		return b
	}
	read := b
	read.Text = strings.TrimRight(string(text)+b.Text[done:], " ")
	moved := func(offset int) int {
		if i := sort.Search(len(changes), func(i int) bool { return changes[i].start >= offset }); i > 0 {
			offset = changes[i-1].newEnd + max(offset-changes[i-1].end, 0)
		}
		return min(offset, len(read.Text))
	}
	read.Spans, read.wraps = nil, nil
	for _, s := range b.Spans {
		s.Start, s.End = moved(s.Start), moved(s.End)
		if s.Kind != markup && (s.Start < s.End || s.Kind == Link) {
			read.Spans = append(read.Spans, s)
		}
	}
	for _, w := range b.wraps {
		read.wraps = append(read.wraps, wrap{moved(w.offset), w.Place})
	}
	return read
}
