package standin

import (
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// node is a parsed query: a term when op is empty, else an operation. NOT has
// only a right operand.
type node struct {
	op          string
	left, right *node

	field, value string
	quoted       bool
}

// String brackets every operation.
func (n *node) String() string {
	switch {
	case n.op == "NOT":
		return "(NOT " + n.right.String() + ")"
	case n.op != "":
		return "(" + n.left.String() + " " + n.op + " " + n.right.String() + ")"
	case n.quoted && n.value != "":
		return n.field + `:"` + n.value + `"`
	}
	return n.field + ":" + n.value
}

// Unlike the rewriter, the parser takes \" for an escape. The two then
// disagree about where such a phrase ends, which is why arXiv refuses it.
var parsedToken = lazyregexp.New(
	`^\s*(?:([()]|(?:ANDNOT|AND|OR|NOT)\b)|(` + prefixes + `):("(?:[^"\\]|\\.)*"|[^\s()"]+))`)

// parse reads a rewritten query, and returns nil if it is not well formed.
// There is no precedence: operations nest to the right.
func parse(query string) *node {
	var p parser
	for query = strings.TrimSpace(query); query != ""; {
		m := parsedToken.FindStringSubmatch(query)
		if m == nil {
			return nil
		}
		p.rest = append(p.rest, token{field: m[2], text: m[1] + m[3]})
		query = query[len(m[0]):]
	}
	if n := p.expression(); len(p.rest) == 0 {
		return n
	}
	return nil
}

type parser struct{ rest []token }

// take consumes and returns the next token if it is one of symbols.
func (p *parser) take(symbols ...string) string {
	if len(p.rest) == 0 || !p.rest[0].is(symbols...) {
		return ""
	}
	symbol := p.rest[0].text
	p.rest = p.rest[1:]
	return symbol
}

func (p *parser) expression() *node {
	n := &node{op: p.take("NOT")}
	if n.op == "" {
		n.left = p.operand()
		if n.left == nil {
			return nil
		}
		n.op = p.take("AND", "OR", "ANDNOT")
		if n.op == "" {
			return n.left
		}
	}
	n.right = p.expression()
	if n.right == nil {
		return nil
	}
	return n
}

func (p *parser) operand() *node {
	if p.take("(") != "" {
		if n := p.expression(); p.take(")") != "" {
			return n
		}
		return nil
	}
	if len(p.rest) == 0 || !p.rest[0].isTerm() {
		return nil
	}
	t := p.rest[0]
	p.rest = p.rest[1:]
	if strings.HasPrefix(t.text, `"`) {
		return &node{field: t.field, value: t.text[1 : len(t.text)-1], quoted: true}
	}
	return &node{field: t.field, value: t.text}
}
