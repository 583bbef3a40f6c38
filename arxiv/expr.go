package arxiv

import (
	"strings"
	"time"

	"github.com/papersift/papersift/internal/text/words"
)

// Op joins the arguments of an Expr.
type Op string

// Not takes one argument, AndNot two, And and Or two or more.
const (
	And    Op = "AND"
	Or     Op = "OR"
	AndNot Op = "ANDNOT"
	Not    Op = "NOT"
)

// Expr is a query as a tree. With an empty Op it is a term.
type Expr struct {
	Op   Op
	Args []Expr

	Field  string // arXiv's prefix: ti, abs, au, cat, submittedDate and so on
	Value  string
	Quoted bool

	written string // raw syntax, which is sent as the user wrote it
}

const (
	dateField  = "submittedDate"
	dateLayout = "200601021504"
)

// Phrase matches text, word for word, in one field.
func Phrase(field, text string) Expr {
	// arXiv has no escape for a quote, and reads a final backslash as one.
	text = strings.NewReplacer(`\"`, "", `"`, " ").Replace(text)
	if field == "all" { // there, quotes do not protect a wildcard; and neither sign is indexed
		text = strings.NewReplacer("*", " ", "?", " ").Replace(text)
	}
	text = strings.TrimRight(words.Clean(text), `\ `)
	bare := text != "" && !isOperator(text) && !strings.ContainsFunc(text, func(r rune) bool { return !words.InWord(r) })
	return Expr{Field: field, Value: text, Quoted: !bare}
}

// All matches what every one of args matches.
func All(args ...Expr) Expr { return join(And, args) }

// Any matches what at least one of args matches.
func Any(args ...Expr) Expr { return join(Or, args) }

func join(op Op, args []Expr) Expr {
	if len(args) == 1 {
		return args[0]
	}
	return Expr{Op: op, Args: args}
}

func submittedBetween(from, to time.Time) Expr {
	return Expr{Field: dateField, Value: from.UTC().Format(dateLayout) + " TO " + to.UTC().Format(dateLayout)}
}

// Dates returns the first and last minute of a submittedDate term.
func (e Expr) Dates() (from, to time.Time, ok bool) {
	first, last, _ := strings.Cut(e.Value, " TO ")
	from, errFrom := time.Parse(dateLayout, first)
	to, errTo := time.Parse(dateLayout, last)
	return from, to, e.Field == dateField && errFrom == nil && errTo == nil
}

// String writes the query in arXiv's syntax. arXiv knows no precedence, so
// every binary operation gets its own brackets.
func (e Expr) String() string {
	if e.written != "" {
		return e.written
	}
	return e.operand()
}

func (e Expr) operand() string {
	switch {
	case e.written != "":
		return "(" + e.written + ")"
	case e.Op == "" && e.Field == dateField:
		return e.Field + ":[" + e.Value + "]"
	case e.Op == "" && e.Quoted:
		return e.Field + `:"` + e.Value + `"`
	case e.Op == "":
		return e.Field + ":" + e.Value
	case len(e.Args) == 0:
		return ""
	case e.Op == Not:
		return "(NOT " + e.Args[0].operand() + ")"
	}
	return "(" + e.Args[0].operand() + " " + string(e.Op) + " " + join(e.Op, e.Args[1:]).operand() + ")"
}

func isOperator(word string) bool {
	op := Op(word)
	return op == And || op == Or || op == AndNot || op == Not
}
