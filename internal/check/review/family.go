// Package review asks a second model whether a check's evidence bears out its verdict.
package review

import (
	"path"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// familyNames gives each family, then the words that mark its models' ids.
var familyNames = []string{
	"deepseek", "anthropic claude opus sonnet haiku", "openai gpt chatgpt codex davinci", "google gemini gemma palm codegemma",
	"qwen qwq qvq alibaba", "meta llama codellama", "mistral mixtral codestral ministral magistral devstral pixtral mistralai",
	"xai grok", "moonshot kimi moonshotai", "zhipu glm chatglm", "minimax abab", "microsoft phi", "cohere command aya",
	"amazon nova titan", "bytedance doubao", "baidu ernie", "tencent hunyuan", "nvidia nemotron", "ibm granite", "allenai olmo tulu",
	"ai21 jamba", "xiaomi mimo", "01ai yi",
}

var (
	letterRun     = lazyregexp.New(`[a-z]+`)
	openAIReasons = lazyregexp.New(`^o[1-9](?:$|[-:])`)
)

// Families returns the families that a model's id names: none if it is unknown,
// and two for a model such as deepseek-r1-distill-qwen. What comes before a
// slash is left out, since it may be the gateway and not the maker.
func Families(model string) []string {
	name := strings.ToLower(model[strings.LastIndexByte(model, '/')+1:])
	if openAIReasons.MatchString(name) {
		return []string{"openai"}
	}
	var found []string
	for _, word := range letterRun.FindAllString(name, -1) {
		for _, entry := range familyNames {
			if marks := strings.Fields(entry); slices.Contains(marks, word) && !slices.Contains(found, marks[0]) {
				found = append(found, marks[0])
			}
		}
	}
	return found
}

// FamiliesOf adds the family that the user named. A name adds to what the id
// says, its maker's prefix included, and never replaces it, so that naming
// cannot bring about a self-review.
func FamiliesOf(model, named string) []string {
	families := Families(model)
	for name := range strings.SplitSeq(strings.ToLower(named), "+") {
		name = strings.Join(words.Split(name), "")
		if name == "" {
			continue
		}
		more := Families(name)
		if more == nil {
			more = []string{name}
		}
		if Families(model) == nil {
			more = append(more, Families(path.Dir(model))...)
		}
		for _, family := range more {
			if !slices.Contains(families, family) {
				families = append(families, family)
			}
		}
	}
	return families
}
