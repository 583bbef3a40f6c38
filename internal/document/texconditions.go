package document

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

var (
	// twoCharacters are what \if compares. A space is one, so "\if 0" at a line's end is false.
	twoCharacters = lazyregexp.New(`^\s*([^\\\s%#])(?:%.*\n[ \t]*)?([^\\%#])`)
	twoNumbers    = lazyregexp.New(`^\s*(\d+)\s*([<=>])\s*(\d+)`)
	// namesCommand ends the source before a conditional that is only named.
	namesCommand = lazyregexp.New(`\\(?:newif|let\s*(?:\\[A-Za-z@]+\s*=?)?)\s*$`)
	texToken     = lazyregexp.New(`%.*|\\(?:[A-Za-z@]+|.)`)
)

// opensConditional reports whether the command that ends at an offset needs a \fi.
// The tests of packages, such as \ifthenelse, take arguments instead.
func (r *texReader) opensConditional(name string, end int) bool {
	if !strings.HasPrefix(name, "if") || name == "iff" {
		return false
	}
	start := end - len(name) - 1
	takesArguments := strings.HasPrefix(r.source[end:], "{") && name != "iffalse" && name != "iftrue"
	return !takesArguments && !namesCommand.MatchString(r.source[max(start-80, 0):start])
}

// conditional follows \if, \else and \fi, and reports whether it has dealt with the command.
// Where a test depends on a macro, both branches are read.
func (r *texReader) conditional(name string) bool {
	last := len(r.conditions) - 1
	switch {
	case r.opensConditional(name, r.pos):
		holds, known := r.test(name)
		if !known || holds || r.skipBranch() == "else" {
			r.conditions = append(r.conditions, known)
		}
		return known
	case last < 0 || name != "else" && name != "fi":
		return false
	}
	known := r.conditions[last]
	if known && name == "else" {
		r.skipBranch()
	}
	if known || name == "fi" {
		r.conditions = r.conditions[:last]
	}
	return known
}

// test reads a condition whose outcome is plain from the source.
func (r *texReader) test(name string) (holds, known bool) {
	ahead := r.source[r.pos:min(r.pos+longestArgument, len(r.source))]
	switch name {
	case "iftrue", "iffalse":
		return name == "iftrue", true
	case "if", "ifx":
		if found := twoCharacters.FindStringSubmatch(ahead); found != nil {
			if found[1] == found[2] {
				r.skip(len(found[0]))
			}
			return found[1] == found[2], true
		}
	case "ifnum":
		if found := twoNumbers.FindStringSubmatch(ahead); found != nil {
			r.skip(len(found[0]))
			a, _ := strconv.Atoi(found[1])
			b, _ := strconv.Atoi(found[3])
			return cmp.Compare(a, b) == strings.Index("<=>", found[2])-1, true
		}
	}
	return false, false
}

// skipBranch passes over a branch that is switched off, and returns the command that ends it.
func (r *texReader) skipBranch() (closer string) {
	r.flush()
	end := r.pos
	for depth := 0; closer == ""; {
		found := texToken.FindStringIndex(r.source[end:])
		if found == nil {
			end = len(r.source)
			break
		}
		name, isCommand := strings.CutPrefix(r.source[end+found[0]:end+found[1]], `\`)
		end += found[1]
		switch {
		case !isCommand:
		case depth == 0 && (name == "fi" || name == "else"):
			closer = name
		case name == "fi":
			depth--
		case r.opensConditional(name, end):
			depth++
		}
	}
	r.omit(r.skip(end - r.pos))
	return closer
}
