package judge

import (
	"html"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

var respellings = strings.NewReplacer(
	"isation", "ization", "ising", "izing", "ised", "ized", "iser", "izer", "ysing", "yzing", "elling", "eling", "elled", "eled",
	"iour", "ior", "bour", "bor", "lour", "lor", "mour", "mor",
	"α", "alpha", "β", "beta", "γ", "gamma", "δ", "delta", "ε", "epsilon", "θ", "theta", "λ", "lambda", "μ", "mu",
	"π", "pi", "ρ", "rho", "σ", "sigma", "τ", "tau", "φ", "phi", "χ", "chi", "ψ", "psi", "ω", "omega", "×", "x")

// folded is words.Fold for titles. It also drops the accents that a PDF sets beside their letters, and decodes the
// HTML entities that some records keep.
func folded(text string) string {
	text = strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf && unicode.In(r, unicode.Sk) || r == 'ˆ' || r == 'ˇ' {
			return -1
		}
		return r
	}, tex.Plain(html.UnescapeString(text)))
	return respellings.Replace(words.Fold(text))
}

// titleWords folds away what two spellings of one title may differ in.
func titleWords(text string) []string {
	all := words.Split(folded(text))
	return slices.DeleteFunc(all, func(w string) bool { return w == "and" || w == "amp" })
}

// TitleKey is equal for titles that differ only in case, TeX, accents, spacing or punctuation.
func TitleKey(text string) string { return strings.Join(titleWords(text), "") }

var (
	subtitleBreak = lazyregexp.New(`[:?!.] | [-–—]{1,3} |[–—]`)
	bracketed     = lazyregexp.New(`\([^()]*\)|\[[^\[\]]*\]`)
)

// sameTitle reports whether two titles are the same, but for a dropped subtitle or name, or an acronym in brackets on one side.
func sameTitle(cited, actual string, sure bool) bool {
	key := TitleKey(cited)
	if key == TitleKey(actual) {
		return key != ""
	}
	if plain := TitleKey(bracketed.ReplaceAllString(cited, "")); plain != "" && plain == TitleKey(bracketed.ReplaceAllString(actual, "")) {
		return true
	}
	count := len(titleWords(cited))
	for _, at := range subtitleBreak.FindAllStringIndex(actual, -1) {
		severalWords := count > 1 && len(strings.Fields(cited)) > 1
		isMainTitle := (severalWords || sure) && key == TitleKey(actual[:at[0]])
		isSubtitle := count > 2 && key == TitleKey(actual[at[1]:])
		if isMainTitle || isSubtitle {
			return true
		}
	}
	// Search engines and tables cut long titles short.
	return (strings.HasSuffix(cited, "…") && count > 1 || !sure && count >= longTitle) && strings.HasPrefix(TitleKey(actual), key)
}

// sameName reports whether two titles open with one coined name, as in "KETTLE: ...".
func sameName(a, b string) bool {
	name, _, named := strings.Cut(a, ": ")
	other, _, _ := strings.Cut(b, ": ")
	return named && !strings.Contains(name, " ") && TitleKey(name) == TitleKey(other)
}

// containsTitle looks for a record's title in free text. It must not run on into
// other words, unless it is too long to be there by chance and alone is false.
func containsTitle(text, title string, alone bool) bool {
	key := TitleKey(title)
	if key == "" || text == "" {
		return false
	}
	text = folded(text)
	var joined strings.Builder
	startAt, endAt := map[int]int{}, map[int]int{}
	for start, end := range words.Spans(text) {
		if word := text[start:end]; word != "and" && word != "amp" {
			startAt[joined.Len()] = start
			joined.WriteString(word)
			endAt[joined.Len()] = end
		}
	}
	loose := !alone && len(titleWords(title)) >= distinctTitle
	for from := 0; ; from++ {
		at := strings.Index(joined.String()[from:], key)
		if at < 0 {
			return false
		}
		from += at
		start, startsWord := startAt[from]
		end, endsWord := endAt[from+len(key)]
		if startsWord && endsWord && (loose || setOffBefore.MatchString(text[max(start-8, 0):start]) && setOffAfter.MatchString(text[end:min(end+12, len(text))])) {
			return true
		}
	}
}

// containsAroundMaths looks for the words of a title that has formulas, since no two programs print those alike.
func containsAroundMaths(text, title string) bool {
	formulas := words.MathSpans(title)
	if len(formulas) == 0 {
		return false
	}
	rest, from, found := TitleKey(text), 0, 0
	for _, formula := range append(formulas, [2]int{len(title), len(title)}) {
		part := TitleKey(title[from:formula[0]])
		at := strings.Index(rest, part)
		if at < 0 || found > 0 && at > longestFormula {
			return false
		}
		rest, from, found = rest[at+len(part):], formula[1], found+len(part)
	}
	return found >= leastAroundMaths
}

var (
	setOffBefore = lazyregexp.New(`(?:^|[^\pL\d -]|\d| -) *$`)
	setOffAfter  = lazyregexp.New(`^(?: *(?:$|[^\pL\d :-]|- )| (?:by|in|arxiv|\d{4})\b|:$|: *[^\pL ])`)
)

// overlap is how much of a cited title a record accounts for.
type overlap struct {
	edits   int     // words to change to get the record's title
	length  int     // words in the longer title
	shared  float64 // of the keywords of both titles, from 0 to 1
	support float64 // of the cited keywords, those in the record's title or abstract
}

// overlapOf compares two titles. The record's abstract, which may be "", supports the cited words too.
func overlapOf(cited, title, abstract string) overlap {
	a, b := titleWords(cited), titleWords(title)
	o := overlap{edits: words.Distance(a[:min(len(a), 60)], b[:min(len(b), 60)]), length: max(len(a), len(b))}
	citedStems := words.Stems(strings.Join(a, " "))
	titleStems := words.Stems(strings.Join(b, " "))
	abstractStems := words.Stems(strings.Join(titleWords(abstract), " "))
	for stem := range citedStems {
		if titleStems[stem] {
			o.shared += 2 / float64(len(citedStems)+len(titleStems))
		}
		if titleStems[stem] || abstractStems[stem] {
			o.support += 1 / float64(len(citedStems))
		}
	}
	return o
}

// near reports whether the titles differ by only a word or two.
func (o overlap) near() bool {
	return o.edits == 1 && o.length >= distinctTitle || o.edits == 2 && o.length >= twoSlipsTitle || o.shared >= nearlyAllShared && o.length >= longTitle
}

// addsSubject reports whether a cited title has several more keywords than the actual one.
func addsSubject(cited, actual string) bool {
	return len(words.Stems(cited))-len(words.Stems(actual)) > mostAddedWords
}

// changesMeaning reports whether a near title has a keyword that no version's title has.
func changesMeaning(cited string, versions []paper.Work) bool {
	return !slices.ContainsFunc(versions, func(p paper.Work) bool {
		if onlySlips(cited, p.Title) || containsTitle(cited, p.Title, true) {
			return true
		}
		own := titleWords(p.Title)
		return !slices.ContainsFunc(titleWords(cited), func(w string) bool {
			isKeyword := !words.IsFunction(w) || w == "not" || w == "no" || w == "without"
			return isKeyword && !slices.ContainsFunc(own, func(o string) bool { return onlySlips(w, o) })
		})
	})
}

// abbreviates reports whether a name's capitalised parts each start a word of the title, as in "ResNet".
func abbreviates(name, title string) bool {
	spaced := " " + strings.Join(titleWords(title), " ")
	return !slices.ContainsFunc(namePart.FindAllString(name, -1), func(part string) bool {
		return !strings.Contains(spaced, " "+strings.ToLower(part))
	})
}

var namePart = lazyregexp.New(`\p{Lu}\p{Ll}*`)

// onlySlips reports whether two titles differ only in articles, endings and misspellings.
// Any other word, such as a number or a "not", may tell a paper from its sequel.
func onlySlips(cited, actual string) bool {
	keywords := func(title string) []string {
		return slices.DeleteFunc(titleWords(title), func(w string) bool { return w == "a" || w == "an" || w == "the" })
	}
	return slices.EqualFunc(keywords(cited), keywords(actual), func(a, b string) bool {
		misspelt := min(len(a), len(b)) > 5 && a[0] == b[0] && words.Distance([]byte(a), []byte(b)) == 1
		return a == b || !strings.ContainsAny(a+b, "0123456789") && (misspelt || words.Stem(a) == words.Stem(b))
	})
}

// brokenCompound reports whether a hyphenated word of the title is cited as two words.
func brokenCompound(cited, actual string) bool {
	cited = strings.ToLower(cited)
	for _, pair := range compound.FindAllString(strings.ToLower(actual), -1) {
		if !strings.Contains(cited, pair) && strings.Contains(cited, strings.Replace(pair, "-", " ", 1)) {
			// A source that strips all punctuation has made no mistake.
			return strings.ContainsAny(cited, "-:")
		}
	}
	return false
}

var compound = lazyregexp.New(`\pL{2,}-\pL{2,}`)
