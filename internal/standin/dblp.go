package standin

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

const (
	corr      = "CoRR"
	recordsAt = "https://dblp.org/rec/"
)

// journals has dblp's name for each.
var journals = map[string]string{
	"JMLR":                      "J. Mach. Learn. Res.",
	"MLOSS":                     "J. Mach. Learn. Res.",
	"TMLR":                      "Trans. Mach. Learn. Res.",
	"TACL":                      "Trans. Assoc. Comput. Linguistics",
	"JAIR":                      "J. Artif. Intell. Res.",
	"Machine Learning":          "Mach. Learn.",
	"Neural Computation":        "Neural Comput.",
	"Computational Linguistics": "Comput. Linguistics",
	"Foundations and Trends in Machine Learning": "Found. Trends Mach. Learn.",
}

func dblpVenue(p Published) string {
	switch {
	case p.Venue == "NeurIPS" && p.Year < 2018:
		return "NIPS"
	case p.Venue == "ICLR" && p.Year < 2020:
		return "ICLR (Poster)"
	case p.Venue == "NAACL":
		return "NAACL-HLT (1)"
	case p.Venue == "ACL", p.Venue == "ECCV":
		return p.Venue + " (1)"
	case journals[p.Venue] != "":
		return journals[p.Venue]
	}
	return p.Venue
}

func dblpTitle(p Published) string {
	if strings.HasSuffix(p.Title, "?") || strings.HasSuffix(p.Title, "!") {
		return p.Title
	}
	return strings.TrimSuffix(p.Title, ".") + "."
}

func dblpKey(p Published, serial int) string {
	switch {
	case strings.HasPrefix(p.Key, "conf/"), strings.HasPrefix(p.Key, "journals/"):
		return p.Key
	case journals[p.Venue] != "":
		return fmt.Sprint("journals/x/", serial)
	}
	return fmt.Sprint("conf/x/", serial)
}

// The shapes of query that are known to work on the real service.
var (
	branchShape  = lazyregexp.New(`SELECT \?pub \?t \((\d+) AS \?i\) WHERE \{([^{}]*)\} LIMIT (\d+)`)
	rangeShape   = lazyregexp.New(`FILTER\(\?t >= "([^"]*)" && \?t < "([^"]*)"\)`)
	wordShape    = lazyregexp.New(`ql:contains-word "([^"]*)"`)
	recordsShape = lazyregexp.New(`VALUES \?pub \{([^{}]*)\}`)
)

// serveDBLP answers a query in one of those shapes. The refusal of any other is synthetic.
func (s *Server) serveDBLP(query string, fault Fault) response {
	c := s.catalogs()
	rows := []object{}
	branches, values := branchShape.FindAllStringSubmatch(query, -1), recordsShape.FindStringSubmatch(query)
	switch {
	case values != nil:
		for address := range strings.FieldsSeq(values[1]) {
			if i, known := c.byKey[strings.TrimPrefix(strings.Trim(address, "<>"), recordsAt)]; known {
				rows = append(rows, recordRows(c.all[i])...)
			}
		}
		slices.Reverse(rows) // no order is promised
	case len(branches) == 0:
		return jsonResponse(http.StatusBadRequest, object{"status": "ERROR", "exception": "Invalid SPARQL query"})
	}
	for _, branch := range branches {
		limit, _ := strconv.Atoi(branch[3])
		found := c.matching(branch[2], fault)
		for _, i := range found[:min(len(found), limit)] {
			rows = append(rows, object{"i": literal(branch[1]), "pub": uri(recordsAt + c.all[i].Key), "t": literal(dblpTitle(c.all[i]))})
		}
	}
	total := len(rows)
	if rows = thin(rows, fault); rows == nil {
		rows, total = []object{}, 0
	}
	return jsonResponse(http.StatusOK, object{"results": object{"bindings": rows}, "meta": object{"result-size-total": total}})
}

func (c *catalogIndex) matching(pattern string, fault Fault) (found []int32) {
	if bounds := rangeShape.FindStringSubmatch(pattern); bounds != nil && fault != CaseSensitive {
		from, _ := slices.BinarySearch(c.folded, bounds[1])
		for i := from; i < len(c.folded) && c.folded[i] < bounds[2]; i++ {
			found = append(found, int32(i))
		}
	}
	for n, word := range wordShape.FindAllStringSubmatch(pattern, -1) {
		having := c.byWord[word[1]]
		if n == 0 {
			found = slices.Clone(having)
		}
		found = slices.DeleteFunc(found, func(i int32) bool {
			_, has := slices.BinarySearch(having, i)
			return !has
		})
	}
	return slices.DeleteFunc(found, func(i int32) bool { return c.all[i].OutsideDBLP || c.all[i].Deposit != "" })
}

func recordRows(p Published) (rows []object) {
	for i, name := range p.Authors {
		if len(name) < 10 { // short names have the most namesakes
			name += " 0001"
		}
		row := object{
			"pub":   uri(recordsAt + p.Key),
			"title": literal(dblpTitle(p)),
			"venue": literal(dblpVenue(p)),
			"year":  literal(strconv.Itoa(p.Year)),
			"ord":   literal(strconv.Itoa(i + 1)),
			"name":  literal(name),
		}
		if p.DOI != "" {
			row["doi"] = uri("https://doi.org/" + strings.ToUpper(p.DOI))
		}
		if p.Pages != "" {
			row["volume"], row["pages"] = literal(p.Volume), literal(p.Pages)
		}
		rows = append(rows, row)
	}
	return rows
}

func literal(value string) object { return object{"type": "literal", "value": value} }
func uri(value string) object     { return object{"type": "uri", "value": value} }
