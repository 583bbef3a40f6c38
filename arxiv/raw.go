package arxiv

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

const maxNesting = 40

// rawParser reads arXiv's syntax as arXiv does, in order to refuse what it
// would refuse and to note what it would read otherwise than it looks.
type rawParser struct {
	tokens []token
	notes  []string
}

func parseRaw(text string) (Expr, []string, error) {
	var p rawParser
	if err := p.lex(text); err != nil {
		return Expr{}, nil, err
	}
	expr, err := p.sequence("all", 0)
	if err != nil {
		return Expr{}, nil, err
	}
	if stray := p.take(); stray.kind != tokenEnd {
		return Expr{}, nil, syntaxError(stray, "this bracket closes nothing: remove it, or put the text in quotes")
	}
	expr.written = text
	return expr, p.notes, nil
}

func (p *rawParser) take() token {
	next := p.tokens[0]
	if next.kind != tokenEnd {
		p.tokens = p.tokens[1:]
	}
	return next
}

func (p *rawParser) atEnd() bool {
	return p.tokens[0].kind == tokenEnd || p.tokens[0].kind == tokenClose
}

func (p *rawParser) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(p.notes, note) && len(p.notes) < 8 {
		p.notes = append(p.notes, note)
	}
}

// sequence reads operands up to a closing bracket and nests them to the right.
func (p *rawParser) sequence(field string, depth int) (Expr, error) {
	if first := p.tokens[0]; first.kind == tokenOperator && Op(first.text) == Not {
		p.take()
		term, err := p.operand(field, depth)
		if err == nil && (term.Op != "" || !p.atEnd()) {
			err = syntaxError(first, "a leading NOT works only before a single term: write A ANDNOT B")
		}
		return Expr{Op: Not, Args: []Expr{term}}, err
	}
	var operands []Expr
	var ops []Op
	for {
		operand, err := p.operand(field, depth)
		if err != nil {
			return Expr{}, err
		}
		operands = append(operands, operand)
		if p.atEnd() {
			break
		}
		ops = append(ops, p.operator())
	}
	expr := operands[len(ops)]
	for i, op := range slices.Backward(ops) {
		expr = Expr{Op: op, Args: []Expr{operands[i], expr}}
		for _, arg := range expr.Args {
			if op == And && arg.Op == "" && arg.Field != "au" && words.IsUnindexed(words.Fold(arg.Value)) {
				p.note("arXiv does not index %q, and requiring it wipes out the results: leave it out.", arg.Value)
			}
		}
	}
	for i := 1; i < len(ops); i++ {
		if ops[i-1] == AndNot || ops[i-1] != ops[i] && (ops[i-1] != And || ops[i] != AndNot) {
			p.note("arXiv has no operator precedence and reads this as %s; add brackets if you meant otherwise.", expr)
			break
		}
	}
	return expr, nil
}

func (p *rawParser) operator() Op {
	var written []string
	for p.tokens[0].kind == tokenOperator {
		written = append(written, p.take().text)
	}
	if written == nil {
		p.note("arXiv joins neighbouring words with OR, and a prefix covers one word only: put AND between them, or quote a phrase.")
		return Or
	}
	op := Op(written[len(written)-1])
	if op == Not {
		op = AndNot
	}
	if all := strings.Join(written, " "); len(written) > 1 && all != "AND NOT" {
		p.note("arXiv reads %s as %s.", all, op)
	}
	return op
}

func (p *rawParser) operand(field string, depth int) (Expr, error) {
	next := p.take()
	if next.kind == tokenPrefix {
		if kind := p.tokens[0].kind; p.atEnd() || kind == tokenOperator {
			return Expr{}, syntaxError(next, next.text+": needs a value; quote it if it is AND, OR or NOT")
		}
		switch field = next.text; field {
		case "title":
			field = "ti"
		case "lastUpdatedDate":
			field = dateField
			p.note("arXiv cannot filter by revision date: it reads lastUpdatedDate as submittedDate.")
		}
		next = p.take()
	}
	switch next.kind {
	case tokenOpen:
		if depth == maxNesting {
			return Expr{}, syntaxError(next, fmt.Sprintf("brackets nest more than %d deep", maxNesting))
		}
		group, err := p.sequence(field, depth+1)
		if err == nil && p.take().kind != tokenClose {
			err = syntaxError(next, "this bracket is never closed: close it, or put the text in quotes")
		}
		return group, err
	case tokenOperator:
		return Expr{}, syntaxError(next, next.text+" needs a term before it")
	case tokenEnd, tokenClose:
		return Expr{}, syntaxError(next, "a term is missing here")
	}
	if field == dateField {
		return p.dateRange(next)
	}
	term := Expr{Field: field, Value: next.text, Quoted: next.kind == tokenPhrase}
	if !term.Quoted && strings.IndexAny(term.Value, "*?") == 0 {
		return Expr{}, syntaxError(next, "a word cannot start with a wildcard")
	}
	if term.Field == "all" && leadingWildcard.MatchString(term.Value) {
		return Expr{}, syntaxError(next, "a word cannot start with * or ?, even in quotes: leave the sign out, or use ti: or abs:")
	}
	p.noteTerm(term)
	return term, nil
}

var leadingWildcard = lazyregexp.New(`(?:^| )[*?]`)

func (p *rawParser) noteTerm(term Expr) {
	switch value := term.Value; {
	case value == "":
		p.note(`An empty phrase ("") matches everything.`)
	case term.Field == "cat" && !strings.ContainsAny(value, "*?"):
		if name, err := ParseCategory(value); err != nil {
			p.note("cat:%s matches nothing: %v", value, err)
		} else if subjectClasses[name] != "" {
			p.note("cat:%s misses the archive's categories: write cat:%s.*", value, name)
		} else if name != value {
			p.note("cat:%s may match nothing: records carry cat:%s.", value, name)
		}
	case term.Quoted:
	case guessedPrefix.MatchString(value):
		p.note("%s is no prefix of arXiv's, so it is searched as text; the prefixes are ti: au: abs: cat: co: jr: rn: id: doi: all:", guessedPrefix.FindString(value))
	case strings.HasSuffix(value, "?"):
		p.note("The ? in %q is a wildcard for one letter.", value)
	case strings.ContainsAny(value[:1], "-+&|!"):
		p.note("arXiv gives %q no special meaning: its operators are AND, OR and ANDNOT.", value[:1])
	case value == "and" || value == "or" || value == "not":
		p.note("Lower-case %q is a search word; operators are upper-case.", value)
	case strings.ContainsAny(value, "“”‘") || value[0] == '\'':
		p.note(`Only straight double quotes (") make a phrase.`)
	case strings.Contains(value, "_"):
		p.note("arXiv treats an underscore unevenly, and may put %q in place of an author: quote the words instead.", value)
	}
}

var rawRange = lazyregexp.New(`^(\d{4}(?:\d{2}){0,2}|\d{12}|\d{14}) TO (\d{4}(?:\d{2}){0,2}|\d{12}|\d{14})$`)

func (p *rawParser) dateRange(at token) (Expr, error) {
	bounds := rawRange.FindStringSubmatch(at.text)
	if bounds == nil {
		return Expr{}, syntaxError(at, "write dates as submittedDate:[20240101 TO 20240131], or use the from and to options")
	}
	from, _, okFrom := parsePeriod(bounds[1])
	_, to, okTo := parsePeriod(bounds[2])
	if !okFrom || !okTo {
		return Expr{}, syntaxError(at, "there is no such date")
	}
	if from.After(to) {
		p.note("The date range is reversed, so it matches nothing.")
	}
	return submittedBetween(from, to.Truncate(time.Minute)), nil
}
