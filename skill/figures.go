package skill

import (
	"math"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/figure"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

var (
	// notFigures matches addresses, arXiv ids, citations by number, and a name with its version and size, as in "Llama 2 7B".
	notFigures = lazyregexp.New(`https?://\S+|\b\d{4}\.\d{4,5}(?:v\d+)?\b|\[\d+(?:[,;–-] ?\d+)*\]|` +
		`\b(?i:llama|gpt|gemini|gemma|claude|qwen|mistral|mixtral|phi|palm|olmo|grok|opus|sonnet|diffusion) \d(?:\.\d)?(?: \d+B)?(?:[ ,;:)]|\.?$)`)
	nameBefore = lazyregexp.New(`\p{Lu}[\pL\d]* $`)
	// sizeInName is the 70B of Llama-2-70B, which bears out "a 70B model".
	sizeInName = lazyregexp.New(`-(\d+(?:\.\d+)?[MBT])\b`)
	// unspaced is a letter of a script that puts no space before a number.
	unspaced = lazyregexp.New(`[\p{Han}\p{Hiragana}\p{Katakana}]`)
)

// unquotedFigures returns the figures of a claim, as it writes them, that none of the quotations has.
// A number that the papers also write after the same capitalised word is part of a name.
func unquotedFigures(claim string, quotations []string, papers string) (missing []string) {
	papers = words.Spaced(tex.ToUnicode(papers))
	quoted := figure.Find(sizeInName.ReplaceAllString(tex.ToUnicode(strings.Join(quotations, " ; ")), " ; $1"))
	claim = notFigures.ReplaceAllString(unspaced.ReplaceAllString(tex.ToUnicode(claim), " "), " ; ")
	for _, f := range figure.Find(claim) {
		written := claim[f.Start:f.End]
		// A bare 0 or 1, as in "0-shot" and "1 GPU", is written in too many other ways to be missed.
		isTrivial := f.Spelt || written == "0" || written == "1"
		name := nameBefore.FindString(claim[:f.Start])
		isName := name != "" && f.Kind == figure.Plain && strings.Contains(papers, words.Spaced(name+written))
		if !isTrivial && !isName && !isAmong(f, quoted) && !slices.Contains(missing, written) {
			missing = append(missing, written)
		}
	}
	return missing
}

// isAmong reports whether a figure is quoted. Either side may leave out the sign, as a table's row does, and the ends
// of a range count one by one.
func isAmong(f figure.Figure, quoted []figure.Figure) bool {
	const slack = 1e-9 // for arithmetic in binary
	has := func(value float64) bool {
		equals := func(other float64) bool { return math.Abs(value-other) <= slack*value }
		return slices.ContainsFunc(quoted, func(q figure.Figure) bool {
			sameKind := f.Kind == q.Kind || f.Kind == figure.Plain || q.Kind == figure.Plain
			return sameKind && (equals(q.Low) || equals(q.High))
		})
	}
	return has(f.Low) && has(f.High)
}
