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

	simpleCommand = lazyregexp.New(`\\([A-Za-z]+)\*?(?:\[[^\[\]]*\])?(?:\{((?:[^{}]*\}\{){0,2}[^{}]*)\})?`)
)

// aside marks the group that comes next, whose commands are still read.
func (r *texReader) aside(name string) {
	end := r.beginSpan(Span{Kind: Aside})
	if name != "footnote" {
		r.write(`\` + name)
	}
	if options, found := r.argument('[', ']'); found {
		r.write(" [" + plainTeX(options) + "]")
	}
	r.write(" ")
	r.enter(end)
}

// writeMarkingUp makes source plain in one piece, as its formulas need, and then marks the commands that are left in it.
func (r *texReader) writeMarkingUp(source string) {
	text := plainTeX(source)
	if !strings.Contains(text, `\`) {
		r.write(text)
		return
	}
	for _, command := range simpleCommand.FindAllStringSubmatch(source, -1) {
		reading, known := readingOf(command[1], strings.Split(command[2], "}{"))
		if !known {
			continue
		}
		written := plainTeX(command[0])
		before, after, found := strings.Cut(text, written)
		if !found {
			break
		}
		r.write(before)
		r.span(Span{Kind: Markup, Target: reading}, written)
		text = after
	}
	r.write(text)
}

// readingOf puts in brackets what only the rest of the document could spell out.
func readingOf(name string, arguments []string) (reading string, known bool) {
	count := len(arguments)
	plain := func(i int) string { return plainTeX(arguments[i]) }
	switch {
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
