package store

import (
	"database/sql/driver"
	"slices"
	"strings"

	"modernc.org/sqlite"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// filter is an arXiv query translated for the library. A user's text only ever
// becomes a quoted FTS string or a bound argument.
type filter struct {
	match []string // FTS5 expressions, all required
	where []string // SQL conditions on papers AS p, all required
	args  []any    // for where
}

func (f *filter) require(e arxiv.Expr) {
	if match, ok := ftsOf(e); ok {
		f.match = append(f.match, match)
	} else if e.Op == arxiv.And {
		for _, arg := range e.Args {
			f.require(arg)
		}
	} else {
		f.where = append(f.where, f.condition(e))
	}
}

var ftsColumns = map[string]string{"all": "", "ti": "title : ", "abs": "abstract : ", "co": "comment : ", "jr": "journal_ref : "}

// ftsOf translates an expression that is about text alone.
func ftsOf(e arxiv.Expr) (string, bool) {
	if e.Op == "" {
		column, ok := ftsColumns[e.Field]
		if wildcard := strings.IndexAny(e.Value, "*?"); wildcard > 0 && !e.Quoted {
			return column + ftsString(e.Value[:wildcard]) + " *", ok
		}
		return column + ftsString(e.Value), ok && e.Value != ""
	}
	parts := make([]string, len(e.Args))
	for i, arg := range e.Args {
		var ok bool
		parts[i], ok = ftsOf(arg)
		if !ok || e.Op == arxiv.Not {
			return "", false
		}
	}
	return "(" + strings.Join(parts, " "+strings.Replace(string(e.Op), "ANDNOT", "NOT", 1)+" ") + ")", true
}

func ftsString(text string) string {
	return `"` + strings.ReplaceAll(words.Fold(text), `"`, `""`) + `"`
}

const inIndex = `p.n IN (SELECT rowid FROM papers_fts WHERE papers_fts MATCH ?)`

func (f *filter) condition(e arxiv.Expr) string {
	bind := func(condition string, args ...any) string {
		f.args = append(f.args, args...)
		return condition
	}
	if match, ok := ftsOf(e); ok {
		return bind(inIndex, match)
	}
	if e.Op != "" {
		parts := make([]string, len(e.Args))
		for i, arg := range e.Args {
			parts[i] = f.condition(arg)
		}
		if e.Op == arxiv.Not {
			return "(NOT " + parts[0] + ")"
		}
		return "(" + strings.Join(parts, " "+strings.Replace(string(e.Op), "ANDNOT", "AND NOT", 1)+" ") + ")"
	}
	if from, to, ok := e.Dates(); ok {
		return bind(`p.submitted BETWEEN ? AND ?`, from.Unix(), to.Unix()+59)
	}
	switch {
	case e.Value == "":
		return "true"
	case e.Field == "au":
		return bind(`(`+inIndex+` AND has_author(p.authors, ?))`, authorMatch(e), authorPattern(e))
	case e.Field == "cat":
		return bind(`(' ' || p.categories || ' ') GLOB ?`, "* "+strings.ReplaceAll(e.Value, "[", "[[]")+" *")
	case e.Field == "id":
		id, _ := paper.ParseID(e.Value)
		return bind(`p.id = ?`, id.Base)
	case e.Field == "doi":
		return bind(`instr(' ' || p.dois || ' ', ?)`, " "+e.Value+" ")
	}
	return "false" // report numbers are not in the API's records
}

// authorPattern is the words that one person's name must have; a word that ends
// in * is a prefix, as the forename is in arXiv's unquoted Surname,F.
func authorPattern(e arxiv.Expr) string {
	var parts []string
	for start, end := range words.Spans(e.Value) {
		part := e.Value[start:end]
		if !e.Quoted && (strings.HasSuffix(e.Value[:start], ",") || strings.HasPrefix(e.Value[end:], "*")) {
			part += "*"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

// authorMatch narrows by the index before hasAuthor looks at each person.
func authorMatch(e arxiv.Expr) string {
	var parts []string
	for part := range strings.SplitSeq(authorPattern(e), " ") {
		if stem, prefix := strings.CutSuffix(part, "*"); !prefix {
			parts = append(parts, ftsString(part))
		} else if len(parts) == 0 {
			parts = append(parts, ftsString(stem)+" *")
		}
	}
	return "authors : (" + strings.Join(parts, " AND ") + ")"
}

func hasAuthorSQL(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
	authors, _ := args[0].(string)
	pattern, _ := args[1].(string)
	wanted := strings.Fields(words.Fold(pattern))
	for person := range strings.SplitSeq(authors, "\n") {
		name := words.Split(person)
		if !slices.ContainsFunc(wanted, func(want string) bool {
			stem, prefix := strings.CutSuffix(want, "*")
			return !slices.ContainsFunc(name, func(word string) bool { return word == stem || prefix && strings.HasPrefix(word, stem) })
		}) {
			return true, nil
		}
	}
	return false, nil
}
