package cite

import (
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

var numberedCitation = lazyregexp.New(`\[(\^[^\]\s]+|\d{1,4}(?: ?[,;–-] ?\d{1,4}){0,20})\]`)

// numberedRange also takes "[3]-[5]" as one.
var numberedRange = lazyregexp.New(`\[\d{1,4}\][-–]\[\d{1,4}\]|\[(?:\^[^\]\s]+|\d{1,4}(?: ?[,;–-] ?\d{1,4}){0,20})\]`)

// codeAndMaths returns what removes a block's inline code and maths, where brackets cite nothing.
func codeAndMaths(p *passage) *strings.Replacer {
	const most = 100
	var pairs []string
	remove := func(text string) {
		if strings.Contains(text, "[") && len(pairs) < 2*most {
			pairs = append(pairs, text, "")
		}
	}
	for _, span := range p.Spans {
		if span.Kind == document.Literal {
			remove(p.plain[span.Start:span.End])
		}
	}
	for _, at := range words.MathSpans(p.plain) {
		remove(p.plain[at[0]:at[1]])
	}
	return strings.NewReplacer(pairs...)
}

var leadingNumbers = lazyregexp.New(`^(?:\[[^\]\pL]{1,80}\] ?)+`)

// citingSentences splits text into sentences. A number that follows a full stop stays with the sentence before it.
func citingSentences(text string) []string {
	sentences := words.Sentences(strings.ReplaceAll(text, ".[", ". ["))
	for i := 1; i < len(sentences); i++ {
		numbers := leadingNumbers.FindString(sentences[i])
		if rest := sentences[i][len(numbers):]; !words.StartsLower(rest) {
			sentences[i-1], sentences[i] = sentences[i-1]+numbers, rest
		}
	}
	return sentences
}

// notCiting is what stands before an interval or an index.
var notCiting = lazyregexp.New(`(?i)(?:\b(?:interval|range|vector|array|list|shape|matrix)(?: of)? |[=∈] ?|(?:^|[^\pL\d-])\pL|_\w*)$`)

var rangeOfTwo = strings.NewReplacer("]-[", "-", "]–[", "-")

func labelsIn(sentence string) (labels []string) {
	sentence = rangeOfTwo.Replace(sentence)
	for _, at := range numberedCitation.FindAllStringSubmatchIndex(sentence, maxRange) {
		inside := sentence[at[2]:at[3]]
		if inside[0] == '^' {
			labels = append(labels, strings.ToLower(inside))
		} else if inside[0] != '0' && !notCiting.MatchString(sentence[max(at[0]-20, 0):at[0]]) {
			labels = append(labels, numbersIn(inside)...)
		}
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}

var listPunctuation = strings.NewReplacer(" ", "", ";", ",", "–", "-")

// numbersIn spells out "2, 5-7".
func numbersIn(list string) (numbers []string) {
	for part := range strings.SplitSeq(listPunctuation.Replace(list), ",") {
		from, to, _ := strings.Cut(part, "-")
		first, _ := strconv.Atoi(from)
		last, _ := strconv.Atoi(to)
		for n := first; n == first || n <= last && last-first < maxRange; n++ {
			numbers = append(numbers, strconv.Itoa(n))
		}
	}
	return numbers
}
