package tex

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// expr is a tree of mathematics. An op with no arguments is a symbol or a number.
type expr struct {
	op   string
	args []expr
}

func node(op string, args ...expr) expr { return expr{op, args} }

func (e expr) String() string {
	if e.args == nil {
		return e.op
	}
	return fmt.Sprint(e.op, e.args)
}

func (e expr) is(ops ...string) bool {
	return e.args != nil && strings.Contains(" "+strings.Join(ops, " ")+" ", " "+e.op+" ")
}

// Some symbols have small forms in Unicode, and some have none.
var leaves = strings.Fields("a b x y k q α θ 2 3 10")

func randomExpr(random *rand.Rand, depth int) expr {
	if depth == 0 || random.IntN(6) == 0 {
		return node(leaves[random.IntN(len(leaves))])
	}
	ops := strings.Fields("+ - · jux jux frac frac ^ ^ _ root sum neg sqrt log sin")
	at := random.IntN(len(ops))
	e := node(ops[at], randomExpr(random, depth-1))
	if at < len(ops)-4 {
		e.args = append(e.args, randomExpr(random, depth-1))
	}
	if e.op == "root" && e.args[0].op == "2" {
		return node("sqrt", e.args[1])
	}
	return e
}

// endsOpen reports whether a factor after e would be taken as part of it.
func (e expr) endsOpen() bool {
	return e.is("log", "sin", "sum") || e.is("jux", "·") && e.args[1].endsOpen()
}

// tex writes e as an author would, with only the brackets that the typeset formula needs.
func (e expr) tex(random *rand.Rand) string {
	arg := func(i int, bracket bool) string {
		text := e.args[i].tex(random)
		if bracket {
			return fmt.Sprintf([]string{`(%s)`, `\left(%s\right)`, `\bigl{(}%s\bigr{)}`}[random.IntN(3)], text)
		}
		return text
	}
	isSum := func(i int) bool { return e.args[i].is("+", "-", "neg") }
	isLoose := func(i int) bool { return isSum(i) || e.args[i].is("·", "jux") }
	switch e.op {
	case "α":
		return `\alpha{}`
	case "θ":
		return `{\theta}`
	case "+", "-":
		return arg(0, false) + e.op + arg(1, isSum(1))
	case "neg":
		return "-" + arg(0, isSum(0))
	case "·":
		return arg(0, isSum(0) || e.args[0].endsOpen()) + `\cdot{}` + arg(1, isSum(1) || e.args[1].is("·"))
	case "jux":
		right := arg(1, isLoose(1))
		if unicode.IsDigit(rune(strings.TrimLeft(right, "{")[0])) {
			right = "(" + right + ")"
		}
		return arg(0, isSum(0) || e.args[0].is("·") || e.args[0].endsOpen()) + []string{"", " ", `\,`}[random.IntN(3)] + right
	case "frac":
		return fmt.Sprintf([]string{`\frac{%s}{%s}`, `{%s\over %s}`}[random.IntN(2)], arg(0, false), arg(1, false))
	case "^", "_":
		return "{" + arg(0, isLoose(0) || e.args[0].endsOpen() || e.op == "_" && e.args[0].is("^") ||
			e.op == "^" && e.args[0].is("_") && e.args[0].args[0].is("^")) + "}" + e.op + "{" + arg(1, false) + "}"
	case "sqrt":
		return `\sqrt{` + arg(0, false) + "}"
	case "root":
		return `\sqrt[` + e.args[0].op + "]{" + arg(1, false) + "}"
	case "sum":
		return `\sum_{` + arg(0, false) + "}" + arg(1, isSum(1) || e.args[1].is("·"))
	case "log", "sin":
		opensWithBracket := func(text string) bool {
			text = strings.TrimLeft(text, "{")
			return strings.HasPrefix(text, "(") || strings.HasPrefix(text, `\left`) || strings.HasPrefix(text, `\bigl`)
		}
		text := arg(0, isSum(0) || e.args[0].is("·") || e.args[0].endsOpen())
		if opensWithBracket(text) && e.args[0].is("jux", "^", "_") {
			text = "(" + text + ")"
		}
		return `\` + e.op + " " + text
	}
	return e.op
}

// withPlainIndices gives every root a symbol for its index.
func (e expr) withPlainIndices() expr {
	for i, arg := range e.args {
		e.args[i] = arg.withPlainIndices()
	}
	if e.is("root") && e.args[0].args != nil {
		e.args[0] = node("k")
	}
	return e
}

// lineParser reads a printed formula by the usual conventions. It shares nothing with the printer.
type lineParser struct{ rest []rune }

func parseLine(line string) (e expr, whole bool) {
	p := &lineParser{[]rune(line)}
	e = p.sum()
	return e, len(p.rest) == 0
}

func (p *lineParser) peek() rune {
	return append(p.rest[:min(len(p.rest), 1):min(len(p.rest), 1)], 0)[0]
}

func (p *lineParser) take(token string) bool {
	found := strings.HasPrefix(string(p.rest), token)
	if found {
		p.rest = p.rest[len([]rune(token)):]
	}
	return found
}

func (p *lineParser) while(fits func(rune) bool) string {
	start := p.rest
	for len(p.rest) > 0 && fits(p.rest[0]) {
		p.rest = p.rest[1:]
	}
	return string(start[:len(start)-len(p.rest)])
}

func (p *lineParser) sum() (e expr) {
	if p.take("-") {
		e = node("neg", p.term())
	} else {
		e = p.term()
	}
	for op := string(p.peek()); p.take("+") || p.take("-"); op = string(p.peek()) {
		e = node(op, e, p.term())
	}
	return e
}

// term reads products and slashes from the left, so a/bc is (a/b)c. Only p(x) binds more tightly than a slash.
func (p *lineParser) term() expr {
	e := p.factors()
	for {
		switch {
		case p.take("·"):
			e = node("·", e, p.factors())
		case p.take("/"):
			below := p.factor()
			if p.peek() == '(' && !below.is("sqrt", "root", "log", "sin") {
				below = node("jux", below, p.factor())
			}
			e = node("frac", e, below)
		default:
			return e
		}
	}
}

func (p *lineParser) factors() expr {
	e := p.factor()
	for p.take(" "); !strings.ContainsRune("\x00+-·/)", p.peek()); p.take(" ") {
		e = node("jux", e, p.factor())
	}
	return e
}

func isRaised(c rune) bool {
	return strings.ContainsRune("⁰¹²³⁺⁻⁽⁾ᵃᵇˣʸᵏˡᵒᵍˢⁱⁿ", c)
}
func isLowered(c rune) bool {
	return strings.ContainsRune("₀₁₂₃₊₋₍₎ₐₓₖₛᵢₙ", c)
}
func isPlain(c rune) bool {
	return unicode.In(c, unicode.Ll, unicode.Nd) && !isRaised(c) && !isLowered(c)
}

// script reads small characters, or what follows the mark: a bracket, one symbol above, or a run of them below.
func (p *lineParser) script(mark string, isSmall func(rune) bool) (e expr, found bool) {
	text := strings.ReplaceAll(norm.NFKC.String(p.while(isSmall)), "−", "-")
	switch {
	case text != "":
	case !p.take(mark):
		return e, false
	case p.peek() == '(', mark == "^":
		return p.primary(), true
	default:
		text = p.while(isPlain)
	}
	e, _ = parseLine(text)
	return e, true
}

func (p *lineParser) factor() expr {
	p.take(" ")
	for _, name := range []string{"log", "sin"} {
		if p.take(name + " ") {
			argument := p.factors()
			if p.take("/") {
				argument = node("frac", argument, p.factor())
			}
			return node(name, argument)
		} else if p.take(name) {
			return p.scripts(node(name, p.primary()))
		}
	}
	if p.take("∑") {
		over, _ := p.script("_", isLowered)
		return node("sum", over, p.term())
	}
	index, hasIndex := p.script("^", isRaised)
	if p.take("∛") {
		index, hasIndex = node("3"), true
	} else if !p.take("√") {
		return p.scripts(p.primary())
	}
	isBracketed, radicand := p.peek() == '(', p.primary()
	if !isBracketed {
		if below, found := p.script("_", isLowered); found {
			radicand = node("_", radicand, below)
		}
	}
	if hasIndex {
		return p.scripts(node("root", index, radicand))
	}
	return p.scripts(node("sqrt", radicand))
}

func (p *lineParser) scripts(e expr) expr {
	if below, found := p.script("_", isLowered); found {
		e = node("_", e, below)
	}
	if above, found := p.script("^", isRaised); found {
		e = node("^", e, above)
	}
	return e
}

func (p *lineParser) primary() expr {
	if p.take("(") {
		defer p.take(")")
		return p.sum()
	}
	if number := p.while(func(c rune) bool { return '0' <= c && c <= '9' }); number != "" {
		return node(number)
	}
	symbol := string(p.peek())
	p.take(symbol)
	return node(symbol)
}

func TestAPrintedFormulaReadsBackAsTheSameTree(t *testing.T) {
	t.Parallel()
	random, failures := rand.New(rand.NewPCG(1, 2)), 0
	for i := 0; i < 5000 && failures < 8; i++ {
		want := randomExpr(random, 1+i/1250).withPlainIndices()
		source := want.tex(random)
		for _, line := range []string{Maths(source), ToUnicode(`\(` + source + `\)`)} {
			if got, whole := parseLine(line); !whole || got.String() != want.String() {
				t.Errorf("%s\n gave %s\n read %s\n want %s", source, line, got, want)
				failures++
				break
			}
		}
	}
}

func TestBracketsFollowPrecedence(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		`\beta\log\frac{a}{b}`:   "β log(a/b)",
		`\beta \log \frac{a}{b}`: "β log(a/b)",
		`\beta\log\frac{\pi_{r}(y\mid x)}{\pi_{\text{ref}}(y\mid x)}+\beta\log Z(x)`: "β log(πᵣ(y|x)/π_ref(y|x))+β log Z(x)",
		`\frac{1}{n(n+1)}+\frac{1}{|S|}`:                                             "1/(n(n+1))+1/|S|",
		`\frac{\partial L}{\partial x_i}`:                                            "∂L/∂xᵢ",
		`\frac{QK^T}{\sqrt{d_k}}`:                                                    "QKᵀ/√dₖ",
		`\frac{\log x}{y}-\frac{\exp(x)}{y}`:                                         "(log x)/y-exp(x)/y",
		`2\text{exp}\frac{a}{b}`:                                                     "2 exp(a/b)",
		`\begin{cases}1&x,\\-1&y\end{cases}`:                                         "{1, x; -1, y}",
		`\begin{split}a&=b\\&\leq c\\&+d\end{split}`:                                 "a =b ≤ c +d",
		`\operatorname{tr}\frac{A}{2}`:                                               "tr(A/2)",
		`\underset{x}{\max}\frac{a}{b}`:                                              "maxₓ(a/b)",
		`{a+b}^2+{n\choose k}`:                                                       "(a+b)²+(n choose k)",
		`a^*b+x^\alpha_i+\hat{x_i}`:                                                  "a* b+xᵢ^α+x̂ᵢ",
		`\begin{pmatrix}a&-b\\-c&d\end{pmatrix}`:                                     "(a, -b; -c, d)",
	} {
		if got := Maths(source); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}
