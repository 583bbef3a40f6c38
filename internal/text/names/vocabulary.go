package names

import (
	"slices"
	"strings"
	"unicode"

	"github.com/papersift/papersift/internal/text/words"
)

const (
	particleWords = "van von de der den del della di da das do dos du la le el al bin ibn ben ter ten af zu"
	groupWords    = `team collaboration consortium group project committee community contributors inc labs lab laboratory
		research university institute foundation authors`
)

var (
	particles = words.Set(particleWords)
	suffixes  = words.Set("jr sr ii iii iv phd md")

	// bodyWords mark a name that a bibliography must not split into given and family.
	bodyWords = words.Set(groupWords + ` collaborations initiative association society network survey experiment council
		alliance center centre others`)
	// makerWords mark a name that is not worth comparing. Some are surnames too, so they decide nothing else.
	makerWords = words.Set(groupWords + ` workshop ltd anonymous openai anthropic google deepmind meta microsoft nvidia deepseek
		qwen mistral cohere bytedance alibaba tencent baidu amazon apple ibm salesforce huggingface eleutherai bigscience
		moonshot minimax xai ai2 allenai facebook college mellon stanford berkeley princeton harvard tsinghua caltech mit cmu eth epfl`)
)

// IsBodyWord reports whether a folded word names a kind of body, such as "team", and not which one.
func IsBodyWord(word string) bool { return bodyWords[word] }

func isLiteral(text string) bool {
	all := words.Split(text)
	return slices.ContainsFunc(all, IsBodyWord) || slices.Contains(all, "and") ||
		len(all) > 1 && strings.HasSuffix(text, " AI") && strings.ContainsFunc(text, unicode.IsLower)
}

func isGroup(text string) bool {
	return strings.HasSuffix(text, "AI") || slices.ContainsFunc(words.Split(text), func(w string) bool { return makerWords[w] })
}
