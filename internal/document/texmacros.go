package document

import (
	"context"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// macro is one of the document's own commands that only puts its arguments into some text.
type macro struct {
	body      string
	arguments int
	preset    *string // the first argument is optional, and this if it is left out
}

// Macros is definitions by name.
type Macros map[string]macro

// With adds those of a LaTeX file.
func (m Macros) With(ctx context.Context, data []byte) Macros {
	return (&builder{ctx: ctx, inherited: m}).readTeX(TextOf(data))
}

// These bound macros that call each other without end. Past them, a macro stays as written.
const (
	maxExpansionDepth = 10
	leastAllowance    = 1 << 20 // bytes, besides the source's own size
)

var (
	texDefinitions = words.Set(`newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd def gdef edef xdef
		DeclareMathOperator NewDocumentCommand RenewDocumentCommand`)

	definedName = lazyregexp.New(`^\s*(?:\{\s*\\([A-Za-z@]+)\s*\}|\\([A-Za-z@]+))\s*((?:#\d)*)`)
	// texProgram is in a body that computes its text.
	texProgram    = lazyregexp.New(`\\(?:if|[A-Za-z]*@|(?:[gex]?def|let|futurelet|csname|expandafter|(?:re)?newcommand)\b)|\\If[A-Z]`)
	bodyComment   = lazyregexp.New(`(\\.)|%.*\n[ \t]*`)
	bodyParameter = lazyregexp.New(`\\[A-Za-z]+#[1-9]|\\.|#[1-9]`)
	soleCommand   = lazyregexp.New(`^\\[A-Za-z]+$`)
	oneToken      = lazyregexp.New(`^(?:\\[A-Za-z]+|\\.|[^{}%$\\])`)
)

// define reads a definition, or passes over the line of one that it cannot. An id in it is left to the caller's sweep.
func (r *texReader) define(command string) {
	name, m, ok := r.definition(command)
	if !ok {
		line, _, _ := strings.Cut(r.source[r.pos:], "\n")
		r.skip(len(line))
	}
	_, isDefined := r.macros[name]
	switch {
	case isDefined && command == "providecommand":
	case !ok, texProgram.MatchString(m.body), texAsides[name], r.blockActionOf(name) != nil: // a note or a heading stays one, however it looks
		delete(r.macros, name)
	default:
		r.macros[name] = m
	}
}

func (r *texReader) definition(command string) (name string, m macro, ok bool) {
	head := definedName.FindStringSubmatch(r.source[r.pos:min(r.pos+longestArgument, len(r.source))])
	if head == nil {
		return "", m, false
	}
	r.skip(len(head[0]))
	name, m.arguments = head[1]+head[2], len(head[3])/len("#1")
	if count, found := r.argument('[', ']'); found {
		m.arguments, _ = strconv.Atoi(strings.TrimSpace(count))
	}
	if preset, found := r.argument('[', ']'); found {
		m.preset = &preset
	}
	otherKinds := ""
	if strings.HasSuffix(command, "DocumentCommand") {
		kinds, _ := r.argument('{', '}')
		m.arguments, otherKinds = strings.Count(kinds, "m"), strings.Trim(kinds, "m ")
	}
	m.body, ok = r.argument('{', '}')
	m.body = strings.ReplaceAll(bodyComment.ReplaceAllString(m.body, "$1"), "\n", " ")
	if command == "DeclareMathOperator" {
		m.body = `\operatorname{` + m.body + `} `
	}
	return name, m, ok && otherKinds == "" && m.arguments <= 9
}

// macro finds none within a bibliography, whose style defines plainer forms of commands that we know better.
func (r *texReader) macro(name string) (macro, bool) {
	m, found := r.macros[name]
	return m, found && r.block.Kind != Entry
}

// unaliased follows a macro that only renames a command, since that takes its arguments from the text.
func (r *texReader) unaliased(name string) string {
	for range maxExpansionDepth {
		m, found := r.macro(name)
		if !found || m.arguments > 0 || !soleCommand.MatchString(m.body) {
			break
		}
		name = m.body[1:]
	}
	return name
}

// expand reads what a macro stands for, and reports whether it did.
func (r *texReader) expand(name string) bool {
	m, found := r.macro(name)
	if !found || r.depth == maxExpansionDepth || r.allowance <= 0 {
		return false
	}
	start, line := r.pos, r.at.Line
	arguments, found := r.argumentsOf(m)
	if !found {
		r.pos, r.at.Line = start, line
		return false
	}
	r.omit(r.source[start:r.pos]) // the macro may drop an argument
	// The braces end a last command's name, and keep a last line from being blank.
	text := m.with(arguments) + "{}"
	source, end, lastLine := r.source, r.pos, r.at.Line
	r.source, r.pos, r.at.Line = text, 0, line
	r.depth++
	r.allowance -= len(text)
	for r.pos < len(text) {
		r.step()
	}
	r.depth--
	r.source, r.pos, r.at.Line = source, end, lastLine
	return true
}

func (r *texReader) argumentsOf(m macro) (arguments []string, found bool) {
	if m.preset != nil {
		first, given := r.argument('[', ']')
		if !given {
			first = *m.preset
		}
		arguments = append(arguments, first)
	}
	for len(arguments) < m.arguments {
		text, braced := r.argument('{', '}')
		if !braced {
			r.skip(r.spaceAhead())
			if text = r.skip(len(oneToken.FindString(r.source[r.pos:]))); text == "" {
				return nil, false
			}
		}
		arguments = append(arguments, text)
	}
	return arguments, true
}

func (m macro) with(arguments []string) string {
	return bodyParameter.ReplaceAllStringFunc(m.body, func(found string) string {
		command, number, _ := strings.Cut(found, "#")
		index, err := strconv.Atoi(number)
		switch {
		case err != nil || index > len(arguments):
			return found
		case command != "": // as in \bf#1
			return command + " " + arguments[index-1]
		}
		return arguments[index-1]
	})
}
