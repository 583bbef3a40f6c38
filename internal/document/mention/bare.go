package mention

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

var (
	paperCues    = words.Set("arxiv paper papers preprint preprints id ids see cf cite cites cited al")
	quantityCues = words.Set(`price priced prices cost costs loss score scored scores value total mean average sum rate time took reached
		equal equals balance amount error accuracy perplexity latency version build release invoice order ticket port phone isbn issn
		usd eur rose fell dropped measured about approximately`)
	quantityLinks = words.Set("of is was at to from by number no")

	operator = lazyregexp.New(`(?:[$€£¥=<>≈~+±×]|\w ?[*/]) ?$`)
	unit     = lazyregexp.New(`^ ?(?:[%°€$×]|(?i:[mnµk]?s|sec\w*|[kmgt]i?b|[kmg]?hz|[kcmn]?m|kg|[kmg]?ev|usd|eur|dollars|euros|points|tokens|units|meters|metres|steps)\b)`)
	decimal  = lazyregexp.New(`\d+\.\d{3,}`)
)

// isBare reports whether a number with no prefix is meant as an id.
func isBare(m ID, before, after string, expected bool) bool {
	after = after[:min(len(after), 60)]
	switch {
	case isPartOfMore(before, after):
		return false
	case expected || m.Fault != "":
		return expected
	case m.ID.Version > 0 || strings.Contains(m.ID.Base, "/"):
		return true
	case isQuantity(before, after):
		return false
	case slices.ContainsFunc(words.Split(before+" "+after), func(word string) bool { return paperCues[word] }):
		return true
	case hasOtherFigures(before + " " + after):
		return false
	}
	// Four decimals are common in figures, and five are not.
	lead := strings.TrimRight(before, " *`")
	return len(m.ID.Base) == len("2401.12345") || lead == "" || strings.ContainsAny(lead[len(lead)-1:], "[(@")
}

// isPartOfMore spots a part of a longer number, a DOI, an address or a file's name.
func isPartOfMore(before, after string) bool {
	isBullet := before == "-" && strings.IndexAny(after, ": ") == 0 && len(words.Split(after)) > 1
	joinedBefore := before != "" && !isBullet &&
		(isAlphanumeric(before[len(before)-1]) || strings.ContainsAny(before[len(before)-1:], "./-=#"))
	joinedAfter := after != "" && isAlphanumeric(after[0]) || len(after) > 1 && strings.ContainsAny(after[:1], ".-/") && isDigit(after[1])
	stem, underscored := strings.CutSuffix(before, "_")
	inName := underscored && stem != "" && isAlphanumeric(stem[len(stem)-1])
	token := before[strings.LastIndexAny(before, " \t(<")+1:]
	inAddress := strings.Contains(token, "://") || strings.Contains(token, "10.") && strings.Contains(token, "/")
	return joinedBefore || joinedAfter || inName || inAddress
}

func isQuantity(before, after string) bool {
	if operator.MatchString(before) || unit.MatchString(after) {
		return true
	}
	said := strings.Fields(strings.ToLower(before))
	for i := len(said) - 1; i >= max(len(said)-2, 0); i-- {
		word := strings.TrimRight(said[i], ":.")
		if !quantityLinks[word] {
			return quantityCues[word]
		}
	}
	return false
}

// hasOtherFigures ignores a number that the start of the text may have cut.
func hasOtherFigures(text string) bool {
	for _, at := range decimal.FindAllStringIndex(text, -1) {
		whole, _, _ := strings.Cut(text[at[0]:at[1]], ".")
		likeAnID := len(whole) == 4 && whole[2:] >= "01" && whole[2:] <= "12"
		if !likeAnID && at[0] > 0 {
			return true
		}
	}
	return false
}

// OnlyIDs reports whether text is a list of ids and nothing else, as someone would paste to check them.
func OnlyIDs(text string) bool {
	valid, all := 0, 0
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t\n,;*•", r) }) {
		_, err := arxiv.ParseID(field)
		switch {
		case err == nil:
			valid++
		case field == "-":
			continue
		case newShape.FindString(field) != field:
			return false
		}
		all++
	}
	return all > 0 && (2*valid >= all || all == 1 && len(words.Clean(text)) >= len("2401.12345"))
}
