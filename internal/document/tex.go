package document

import (
	"maps"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
)

// texReader reads the structure of LaTeX, and leaves its letters and maths to package tex.
type texReader struct {
	*builder
	source  string
	pos     int
	pending strings.Builder // source that has not been made plain yet
	opened  int             // the groups that pending leaves open
	groups  [][]func()      // what the end of each open group must do
	lists   int
	tables  int
	// conditions has, for each open \if, whether its outcome is known.
	conditions []bool
	macros     Macros
	depth      int // of the expansions that are being read
	allowance  int // the bytes that expansions may still have
}

var (
	texSpans = map[string]SpanKind{"emph": Emphasis, "textit": Emphasis, "textsl": Emphasis, "textbf": Strong}
	// texSwitches last to the end of their group.
	texSwitches = map[string]SpanKind{"em": Emphasis, "it": Emphasis, "itshape": Emphasis, "bf": Strong, "bfseries": Strong}
	texHeadings = []string{"chapter", "section", "subsection", "subsubsection", "paragraph"}
	texEprints  = words.Set("showeprint eprint Eprint arxiv arXiv doarXiv")
	texURLs     = words.Set("url path doi nolinkurl showURL showDOI doibase")
	// texSilent take a first argument that is not printed, such as a label, or a title in its other case.
	texSilent = words.Set(`label usepackage documentclass bibliography bibliographystyle natexlab bibinfo bibfield
		BibitemShut includegraphics input include vspace hspace addbibresource
		citestyle setcitestyle bstctlcite DeclareCiteCommand APACrefatitle APACrefbtitle APACinsertmetastar AX btxifchangecase`)
	texSpaces = words.Set("newblock urlprefix BibitemOpen bibAnnoteFile noindent hline toprule midrule bottomrule relax")
)

func (b *builder) readTeX(source string) Macros {
	r := &texReader{builder: b, source: source, groups: [][]func(){nil}, macros: Macros{}, allowance: leastAllowance + len(source)}
	maps.Copy(r.macros, b.inherited)
	r.at.Line = 1
	for steps := 1; r.pos < len(source); steps++ {
		if steps%100_000 == 0 && b.stopped() {
			return nil
		}
		r.step()
	}
	r.flush()
	r.end()
	return r.macros
}

func (r *texReader) step() {
	c := r.source[r.pos]
	r.pos++
	switch {
	case c == '%':
		comment, _, _ := strings.Cut(r.source[r.pos:], "\n")
		r.omit(comment)
		r.flushLine()
		r.skip(len(comment) + 1)
	case c == '\n':
		r.flushLine()
		r.write(" ")
		r.at.Line++
		if next, _, _ := strings.Cut(r.source[r.pos:], "\n"); strings.TrimSpace(next) == "" && r.tables == 0 {
			r.paragraph(Paragraph, r.lists)
		}
	case c == '{':
		r.groups = append(r.groups, nil)
		r.opened++
		r.pending.WriteByte(c)
	case c == '}':
		r.closeGroup()
	case (c == '`' || c == '\'') && strings.HasPrefix(r.source[r.pos:], string(c)):
		r.pending.WriteString(map[byte]string{'`': "“", '\'': "”"}[c])
		r.pos++
	case c == '&' && r.tables > 0:
		r.flush()
		r.write("\t")
	case c == '\\':
		r.command()
	default:
		r.pending.WriteByte(c)
	}
}

// flushLine is flush at the end of a line, where groups stay open.
func (r *texReader) flushLine() {
	r.opened = 0
	r.flush()
}

// flush closes the groups that are open, so that their commands can be made plain.
func (r *texReader) flush() {
	source, closers := r.pending.String(), strings.Repeat("}", r.opened)
	r.pending.Reset()
	r.opened = 0
	edges := strings.Trim(source, "{}")
	if strings.TrimLeft(edges, " \t~") != edges {
		r.write(" ")
	}
	r.writePlain(withoutLastTie(source) + closers)
	if strings.TrimRight(edges, " \t~") != edges {
		r.write(" ")
	}
}

// withoutLastTie drops the tie of "name~\cite", which by itself would read as a tilde.
func withoutLastTie(source string) string {
	if strings.HasSuffix(source, `\~`) {
		return source
	}
	return strings.TrimSuffix(source, "~")
}

// skip passes over source, counting its lines.
func (r *texReader) skip(size int) string {
	skipped := r.source[r.pos:min(r.pos+size, len(r.source))]
	r.pos += len(skipped)
	r.at.Line += strings.Count(skipped, "\n")
	return skipped
}

// skipTo passes over a part that is switched off.
func (r *texReader) skipTo(end string) {
	part, _, _ := strings.Cut(r.source[r.pos:], end)
	r.omit(r.skip(len(part) + len(end)))
}

const longestArgument = 2000

// argument reads one as it is written, if the next thing opens with open.
func (r *texReader) argument(open, shut byte) (text string, found bool) {
	start := r.pos + r.spaceAhead()
	if start == len(r.source) || r.source[start] != open {
		return "", false
	}
	depth := 0
	for i := start; i < min(len(r.source), start+longestArgument); i++ {
		switch r.source[i] {
		case '\\':
			i++
		case open:
			depth++
		case shut:
			depth--
		}
		if depth == 0 {
			r.skip(i + 1 - r.pos)
			return r.source[start+1 : i], true
		}
	}
	return "", false
}

// spaceAhead also takes a % that only joins two lines.
func (r *texReader) spaceAhead() int {
	ahead := r.source[r.pos:min(r.pos+longestArgument, len(r.source))]
	rest := strings.TrimLeft(ahead, " \t\n")
	if line, next, _ := strings.Cut(rest, "\n"); strings.TrimSpace(line) == "%" {
		rest = strings.TrimLeft(next, " \t")
	}
	return len(ahead) - len(rest)
}

// required skips any optional arguments, and reads the one after them.
func (r *texReader) required() string {
	for found := true; found; {
		_, found = r.argument('[', ']')
	}
	text, _ := r.argument('{', '}')
	return text
}

// enter opens the group that comes next, whose end calls done.
func (r *texReader) enter(done func()) {
	space := r.spaceAhead()
	if !strings.HasPrefix(r.source[r.pos+space:], "{") {
		done()
		return
	}
	r.skip(space + 1)
	r.groups = append(r.groups, []func(){done})
}

func (r *texReader) closeGroup() {
	last := len(r.groups) - 1
	if last == 0 {
		return
	}
	if len(r.groups[last]) == 0 {
		r.pending.WriteByte('}')
		r.opened = max(r.opened-1, 0)
	}
	for _, done := range r.groups[last] {
		r.flush()
		done()
	}
	r.groups = r.groups[:last]
}

func (r *texReader) command() {
	rest := r.source[r.pos:]
	name := rest[:len(rest)-len(strings.TrimLeftFunc(rest, isCommandLetter))]
	if strings.HasPrefix(rest, " ") || strings.HasPrefix(rest, "\n") { // a control space, which at the end of pending would lose its space
		return
	}
	if name == "" && !strings.HasPrefix(rest, `\`) {
		r.pending.WriteString(`\` + r.skip(1))
		return
	}
	r.pos += max(len(name), 1)
	name = r.unaliased(name)
	if r.conditional(name) || r.expand(name) {
		return
	}
	action := r.actionOf(name)
	if action == nil {
		r.pending.WriteString(`\` + name)
		return
	}
	if strings.HasPrefix(r.source[r.pos:], "*") {
		r.pos++
	}
	r.flush()
	action()
}

func isCommandLetter(c rune) bool { return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c == '@' }

var verbatim = strings.NewReplacer(`\`, "", "{", "", "}", "", "%\n", "", "\n", "", " ", "")

// actionOf is nil for a command that only makes text. The name of \\ is "".
func (r *texReader) actionOf(name string) func() {
	spanKind, isSpan := texSpans[name]
	switchKind, isSwitch := texSwitches[name]
	switch {
	case name == "" && r.tables > 0:
		return func() { r.start(Block{Kind: Row}) }
	case name == "":
		return r.out.LineBreak
	case isSpan:
		return func() { r.enter(r.beginSpan(Span{Kind: spanKind})) }
	case isSwitch:
		return func() {
			r.openSpan(Span{Kind: switchKind})
			last := len(r.groups) - 1
			r.groups[last] = append(r.groups[last], func() { r.closeSpan(switchKind) })
		}
	case name == "href":
		return func() { r.enter(r.beginSpan(Span{Kind: Link, Target: verbatim.Replace(r.required())})) }
	case name == "enquote":
		return func() {
			r.write("“")
			r.enter(func() { r.write("”") })
		}
	case texURLs[name]:
		return func() { r.write(verbatim.Replace(r.required())) }
	case texEprints[name]:
		return r.eprint
	case strings.Contains(strings.ToLower(name), "cite") && !strings.Contains(name, "font") && !texSilent[name]:
		return func() { r.cite(strings.HasSuffix(name, "cites")) }
	case name == "verb":
		return r.verb
	case texSilent[name]:
		return func() { r.required() }
	case texDefinitions[name]:
		return func() { r.define(name) }
	case texSpaces[name]:
		return func() { r.write(" ") }
	case texAsides[name]:
		return func() { r.aside(name) }
	}
	return r.blockActionOf(name)
}

func (r *texReader) blockActionOf(name string) func() {
	titled := func(block Block) func() {
		return func() {
			r.argument('[', ']')
			r.start(block)
			r.enter(r.end)
		}
	}
	switch name {
	case "caption":
		return titled(Block{Kind: Caption})
	case "item":
		return func() { r.start(Block{Kind: Item, Level: max(r.lists, 1)}) }
	case "bibitem":
		return func() { r.entry(0) }
	case "harvarditem":
		return func() { r.entry(2) } // the names and the year
	case "begin":
		return func() { r.environment(r.required(), 1) }
	case "end":
		return func() { r.environment(r.required(), -1) }
	}
	if level := slices.Index(texHeadings, name); level >= 0 {
		return titled(Block{Kind: Heading, Level: level + 1})
	}
	return nil
}

// cite takes one list of keys or, as biblatex's \cites does, several.
func (r *texReader) cite(several bool) {
	keys := r.required()
	for several && strings.IndexAny(r.source[r.pos:min(r.pos+1, len(r.source))], "[{") == 0 {
		more := r.required()
		keys, several = keys+","+more, more != ""
	}
	r.span(Span{Kind: Cite, Target: verbatim.Replace(keys)}, "[cited]")
}

// verb keeps its text as it is, up to the next of the character that opens it.
func (r *texReader) verb() {
	mark := r.skip(1)
	line, _, _ := strings.Cut(r.source[r.pos:min(r.pos+longestArgument, len(r.source))], "\n")
	if text, _, closed := strings.Cut(line, mark); closed && mark != "" {
		r.skip(len(text) + 1)
		r.span(Span{Kind: Literal}, text)
	}
}

// listing is an environment whose commands are only shown.
func (r *texReader) listing(name string) {
	text, _, _ := strings.Cut(r.source[r.pos:], `\end{`+name)
	r.start(Block{Kind: Code})
	for line := range strings.Lines(text) {
		r.write(strings.TrimSpace(line) + " ")
		r.skip(len(line))
	}
	r.end()
}

// eprint takes an id, or an address and then its text.
func (r *texReader) eprint() {
	argument := verbatim.Replace(r.required())
	if strings.Contains(argument, "://") {
		r.enter(r.beginSpan(Span{Kind: Link, Target: argument}))
	} else {
		r.write(" arXiv:" + argument)
	}
}

func (r *texReader) environment(name string, step int) {
	switch name = strings.TrimSuffix(name, "*"); {
	case name == "comment" && step > 0:
		r.skipTo(`\end{comment}`)
	case name == "document" && step < 0:
		r.end()
		r.skipTo(`\begin{document}`) // several may be pasted together
	case step > 0 && slices.Contains([]string{"verbatim", "Verbatim", "lstlisting", "minted"}, name):
		r.listing(name)
	case name == "itemize", name == "enumerate", name == "description":
		r.lists = max(r.lists+step, 0)
		r.end()
	case strings.HasPrefix(name, "tabular"), name == "longtable":
		r.tables = max(r.tables+step, 0)
		r.end()
		if step > 0 {
			r.required()
			r.start(Block{Kind: Row})
		}
	case name == "thebibliography" && step > 0:
		r.required()
		r.end()
	case name == "quote" && step > 0, name == "quotation" && step > 0:
		r.start(Block{Kind: Quotation})
	case slices.Contains([]string{"quote", "quotation", "thebibliography", "document", "abstract", "frame"}, name):
		r.end()
	}
}
