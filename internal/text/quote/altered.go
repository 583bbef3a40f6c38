package quote

import (
	"slices"
	"unicode"

	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// change is a word of a quotation and the text's word in its place. Either is "" where the other was put in or left out.
type change struct{ quoted, written string }

// Altered reports whether a quotation is a run of a text's words that has been made to say something else: with another
// number, with a negation put in or left out, or with one other word. Any other that the text lacks may be from elsewhere.
func Altered(text, quotation string) bool {
	written := wordsOf(text)
	return slices.ContainsFunc(elision.Split(quotation, -1), func(part string) bool {
		const leastWords, wordsPerChange, longest = 3, 4, 200
		quoted := wordsOf(part)
		if len(quoted) < leastWords || len(quoted) > longest {
			return false
		}
		changes := changesFrom(written, quoted)
		if len(changes) == 1 && changes[0].swapsTerms() && len(quoted) > leastWords {
			return true
		}
		return len(changes) <= max(len(quoted)/wordsPerChange, 1) && slices.ContainsFunc(changes, change.contradicts)
	})
}

func wordsOf(text string) []string {
	return slices.DeleteFunc(tokens(tex.ToUnicode(text)), func(t string) bool { return len(words.Split(t)) == 0 })
}

func (c change) swapsTerms() bool {
	return c.quoted != "" && c.written != "" && !(words.IsFunction(c.quoted) && words.IsFunction(c.written))
}

func (c change) contradicts() bool {
	isNumber := func(word string) bool { return word != "" && unicode.IsDigit(rune(word[0])) }
	negates := func(word string) bool { return negators[word] || isContraction(word) }
	return isNumber(c.quoted) && isNumber(c.written) || negates(c.quoted) != negates(c.written)
}

// changesFrom returns the fewest changes that make a quotation of some run of words.
func changesFrom(written, quoted []string) (changes []change) {
	cost := make([][]int, len(quoted)+1) // of the first i quoted words, from a run that ends before the jth written one
	cost[0] = make([]int, len(written)+1)
	swap := func(i, j int) int {
		if quoted[i-1] == written[j-1] {
			return cost[i-1][j-1]
		}
		return cost[i-1][j-1] + 1
	}
	for i := 1; i <= len(quoted); i++ {
		cost[i] = append(make([]int, 0, len(written)+1), i)
		for j := 1; j <= len(written); j++ {
			cost[i] = append(cost[i], min(swap(i, j), cost[i-1][j]+1, cost[i][j-1]+1))
		}
	}
	i := len(quoted)
	j := slices.Index(cost[i], slices.Min(cost[i]))
	for j < len(written) && cost[i][j+1] == cost[i][j] { // a last word that differs was swapped, and not put in
		j++
	}
	for i > 0 {
		switch {
		case j > 0 && cost[i][j] == swap(i, j):
			if i, j = i-1, j-1; quoted[i] != written[j] {
				changes = append(changes, change{quoted[i], written[j]})
			}
		case cost[i][j] == cost[i-1][j]+1:
			i--
			changes = append(changes, change{quoted: quoted[i]})
		default:
			j--
			changes = append(changes, change{written: written[j]})
		}
	}
	return changes
}
