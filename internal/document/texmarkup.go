package document

import (
	"strings"

	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

var (
	texReferences = words.Set("ref Ref cref Cref autoref Autoref eqref pageref cpageref nameref vref subref")
	texAcronyms   = words.Set("gls Gls glspl Glspl acrshort acrlong acrfull ac Ac acp Acp acs acl acf")
	// texQuantities are siunitx's, with how many numbers come before the unit.
	texQuantities = map[string]int{"si": 0, "unit": 0, "SI": 1, "qty": 1, "SIrange": 2, "qtyrange": 2}
)

// markupActionOf is nil for a command that makes no Markup span.
func (r *texReader) markupActionOf(name string) func() {
	numbers, isQuantity := texQuantities[name]
	switch {
	case name == "footnote":
		return func() { r.aside(" ") }
	case r.inMaths: // a formula is made plain in one piece
		return nil
	case name == "todo":
		return func() { r.aside(`\todo `) }
	case texReferences[name]:
		return r.readAs(name, func() string {
			r.required()
			return "[ref]"
		})
	case texAcronyms[name]:
		return r.readAs(name, func() string { return plainTeX(r.required()) })
	case isQuantity:
		return r.readAs(name, func() string {
			values := make([]string, numbers)
			for i := range values {
				values[i] = plainTeX(r.required())
			}
			return tex.Quantity(strings.Join(values, "–"), r.required())
		})
	}
	return nil
}

// aside marks the group that comes next, whose commands are still read.
func (r *texReader) aside(lead string) {
	end := r.beginSpan(Span{Kind: Markup})
	r.write(lead)
	if options, found := r.argument('[', ']'); found {
		r.write("[" + plainTeX(options) + "] ")
	}
	r.enter(end)
}

// readAs marks a command and the arguments that reading takes.
func (r *texReader) readAs(name string, reading func() string) func() {
	return func() {
		start := r.pos
		target := reading()
		r.span(Span{Kind: Markup, Target: target}, plainTeX(`\`+name+r.source[start:r.pos]))
	}
}
