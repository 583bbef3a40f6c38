package main

import (
	_ "embed"
	"fmt"
	"log"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/tagger"
)

//go:embed layouts.txt
var layouts string

// grammar writes documents by the rules of layouts.txt, which explains its own notation.
type grammar struct {
	*corpus
	rules  map[string][]string
	random *rand.Rand
}

var (
	labelNames = []string{"other", "author", "editor", "date", "venue", "numbers", "publisher", "id", "title"}
	slot       = regexp.MustCompile(`\{([\w-]+)(\?)?([.\w]*)(?::(\w+))?\}`)
	weighted   = regexp.MustCompile(`^(\d+)× `)
	citation   = regexp.MustCompile(`BIBREF\d+`)
)

func newGrammar(c *corpus, random *rand.Rand) *grammar {
	g := &grammar{corpus: c, rules: map[string][]string{}, random: random}
	name := ""
	for line := range strings.Lines(layouts) {
		line = strings.TrimSuffix(line, "\n")
		if line == "" || strings.HasPrefix(line, "//") {
			continue
		}
		if heading, opens := strings.CutPrefix(line, "= "); opens {
			name = heading
			continue
		}
		weight := 1
		if found := weighted.FindStringSubmatch(line); found != nil {
			weight, line = must(strconv.Atoi(found[1])), line[len(found[0]):]
		}
		choices := strings.Split(strings.NewReplacer(`\n`, "\n", "␣", " ").Replace(line), " ¦ ")
		g.rules[name] = append(g.rules[name], slices.Repeat(choices, weight)...)
	}
	return g
}

func (g *grammar) documents(count int) (all []document) {
	for range count {
		d := g.expand("document")
		d.name, d.unknown = "a.md", tagger.AnyOf(tagger.Other)
		all = append(all, d)
	}
	return all
}

func (g *grammar) expand(name string) (d document) {
	if g.rules[name] == nil {
		return document{text: g.draw(name)}
	}
	d.text = slot.ReplaceAllStringFunc(pick(g.random, g.rules[name]), func(written string) string {
		found := slot.FindStringSubmatch(written)
		name, optional, changes, label := found[1], found[2], found[3], found[4]
		if optional != "" && g.random.IntN(2) == 0 {
			return ""
		}
		inner := g.expand(name)
		text := inner.text
		for how := range strings.SplitSeq(changes, ".") {
			text = g.change(text, how)
		}
		if label == "" {
			d.parts = append(d.parts, inner.parts...)
		} else {
			d.parts = append(d.parts, part{text, tagger.Label(slices.Index(labelNames, label))})
		}
		return text
	})
	return d
}

// draw gives real or random material.
func (g *grammar) draw(name string) string {
	switch name {
	case "paper":
		return pick(g.random, g.records).Title
	case "short-paper":
		for {
			if title := g.draw("paper"); strings.Count(title, " ") < 4 {
				return title
			}
		}
	case "person":
		return tex.ToUnicode(pick(g.random, pick(g.random, g.records).Authors))
	case "arxiv":
		return drawID(g.random)
	case "yyyy":
		return fmt.Sprint(1995 + g.random.IntN(32))
	case "n":
		return fmt.Sprint(1 + g.random.IntN(28))
	case "nnn":
		return fmt.Sprint(1 + g.random.IntN(1500))
	case "citing":
		return citation.ReplaceAllStringFunc(pick(g.random, g.texts[name]), func(string) string { return g.expand("pointer").text })
	}
	if g.texts[name] == nil {
		log.Fatalf("layouts.txt has no rule %q", name)
	}
	return pick(g.random, g.texts[name])
}

func (g *grammar) change(text, how string) string {
	all := strings.Fields(text)
	if len(all) == 0 {
		return text
	}
	given, family := all[:len(all)-1], all[len(all)-1]
	initials := ""
	for _, name := range given {
		initials += string([]rune(name)[:1]) + ". "
	}
	switch how {
	case "":
		return text
	case "sentence":
		return sentenceCase(text)
	case "lower":
		return strings.ToLower(text)
	case "upper":
		return strings.ToUpper(text)
	case "capital":
		return words.Capitalised(text)
	case "headline":
		for i, word := range all {
			if i == 0 || !words.IsFunction(word) {
				all[i] = words.Capitalised(word)
			}
		}
		return strings.Join(all, " ")
	case "start":
		return phrase(all[:min(len(all), 2+g.random.IntN(8))])
	case "piece":
		first := g.random.IntN(len(all))
		return phrase(all[first:min(len(all), first+2+g.random.IntN(7))])
	case "term":
		all = all[g.random.IntN(len(all)):]
		return phrase(slices.DeleteFunc(all[:min(len(all), 1+g.random.IntN(3))], words.IsFunction))
	case "family":
		return family
	case "initialled":
		return initials + family
	case "inverted":
		return strings.TrimRight(family+", "+initials, ", ")
	case "vancouver":
		return strings.TrimSpace(family + " " + strings.ReplaceAll(initials, ". ", ""))
	case "reversed":
		return strings.TrimSuffix(family+", "+strings.Join(given, " "), ", ")
	}
	log.Fatalf("layouts.txt has no change %q", how)
	return ""
}

// phrase joins some words of a longer text, without its brackets or a loose end.
func phrase(all []string) string {
	for len(all) > 1 && words.IsFunction(strings.ToLower(all[len(all)-1])) {
		all = all[:len(all)-1]
	}
	text := strings.Trim(strings.NewReplacer("(", "", ")", "", "[", "", "]", "", `"`, "").Replace(strings.Join(all, " ")), ",:;. ")
	if text == "" {
		return "method"
	}
	return text
}
