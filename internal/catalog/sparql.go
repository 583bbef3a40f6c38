package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

const prefixes = `PREFIX dblp: <https://dblp.org/rdf/schema#>
PREFIX ql: <http://qlever.cs.uni-freiburg.de/builtin-functions/>
`

// knownTitle goes with every batch. dblp spells it in another case, so finding
// it shows that the undocumented search by range still works.
const knownTitle = "attention is all you need"

const (
	rowsInBranch = 100
	openingBytes = 40
	wordsInQuery = 6
)

// brancher gives the graph patterns that find a title. Only letters, digits
// and harmless punctuation get into them, so nothing needs escaping.
type brancher func(title string) []string

// openingBranches finds the titles that start as this one does, in any case and with any accents.
func openingBranches(title string) []string {
	whole := words.Clean(words.Fold(tex.Plain(title)))
	opening := whole[:min(len(whole), openingBytes)]
	if odd := strings.IndexFunc(opening, func(r rune) bool { return !isPlain(r) && !strings.ContainsRune(" -:,.?!()/+", r) }); odd >= 0 {
		opening = opening[:odd]
	}
	opening = strings.TrimRightFunc(opening, func(r rune) bool { return r < 'a' || r > 'y' })
	if len(opening) < min(len(whole)/2, 8) || opening == "" {
		return nil
	}
	last := len(opening) - 1
	bound := opening[:last] + string(opening[last]+1)
	return []string{fmt.Sprintf(`?pub dblp:title ?t . FILTER(?t >= "%s" && ?t < "%s")`, opening, bound)}
}

func isPlain(r rune) bool { return 'a' <= r && r <= 'z' || '0' <= r && r <= '9' }

// wordBranches finds titles by their rarest words. Each branch leaves some out, so that
// one survives a changed word, and most often the retitling of a paper.
func wordBranches(title string) (branches []string) {
	inOrder := keywordsOf(title)
	rare := rarest(inOrder)
	groups := 2
	if len(rare) < wordsInQuery {
		groups = 3
	}
	sets := make([][]string, groups)
	for i, word := range rare {
		for left := range sets {
			if i%groups != left || len(rare) < groups {
				sets[left] = append(sets[left], word)
			}
		}
	}
	if len(rare) == wordsInQuery {
		sets = append(sets, rare[:2], inOrder[:2])
	}
	for _, set := range sets {
		branch := ""
		for _, word := range slices.Sorted(slices.Values(set)) {
			branch += fmt.Sprintf(`?x ql:contains-word "%s" . `, word)
		}
		if branch += "?x ql:contains-entity ?t . ?pub dblp:title ?t"; len(set) > 0 && !slices.Contains(branches, branch) {
			branches = append(branches, branch)
		}
	}
	return branches
}

func keywordsOf(title string) (keywords []string) {
	for _, word := range strings.FieldsFunc(strings.ToLower(tex.Plain(title)), func(r rune) bool { return !words.InWord(r) }) {
		if len(word) > 2 && strings.TrimFunc(word, isPlain) == "" && !words.IsFunction(word) && !slices.Contains(keywords, word) {
			keywords = append(keywords, word)
		}
	}
	return keywords
}

func rarest(keywords []string) []string {
	rare := slices.SortedStableFunc(slices.Values(keywords), func(a, b string) int {
		return cmp.Or(cmp.Compare(rank.Rarity(b), rank.Rarity(a)), len(b)-len(a))
	})
	return rare[:min(len(rare), wordsInQuery)]
}

// titleQuery numbers each row by its branch.
func titleQuery(branches []string) string {
	var parts []string
	for i, branch := range branches {
		parts = append(parts, fmt.Sprintf("{ SELECT ?pub ?t (%d AS ?i) WHERE { %s } LIMIT %d }", i, branch, rowsInBranch))
	}
	return prefixes + "SELECT ?i ?pub ?t WHERE {\n" + strings.Join(parts, "\nUNION ") + "\n}"
}

// recordQuery gives a row for each author.
func recordQuery(pubs []string) string {
	return prefixes + `SELECT ?pub ?title ?venue ?year ?doi ?volume ?seriesVolume ?issue ?pages ?ord ?name WHERE {
VALUES ?pub { <` + strings.Join(pubs, "> <") + `> }
?pub dblp:title ?title ; dblp:hasSignature ?s .
?s dblp:signatureOrdinal ?ord ; dblp:signatureDblpName ?name .
OPTIONAL { ?pub dblp:publishedIn ?venue }
OPTIONAL { ?pub dblp:yearOfPublication ?year }
OPTIONAL { ?pub dblp:doi ?doi }
OPTIONAL { ?pub dblp:publishedInJournalVolume ?volume }
OPTIONAL { ?pub dblp:publishedInSeriesVolume ?seriesVolume }
OPTIONAL { ?pub dblp:publishedInJournalVolumeIssue ?issue }
OPTIONAL { ?pub dblp:pagination ?pages }
}`
}
