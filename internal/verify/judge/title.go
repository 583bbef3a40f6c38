package judge

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/finding"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/verify/cite"
)

type titleMatch int

const (
	titleNone     titleMatch = iota // no title is cited
	titleOther                      // another paper's
	titleReworded                   // about the same thing, as after a retitling
	titleNear
	titleSame
)

// likeliestTitle trusts a doubtful title more where the document gives titles in that form.
func (j *judgement) likeliestTitle() cite.Title {
	var best cite.Title
	for _, t := range j.ref.Titles {
		count := len(strings.Fields(t.Text))
		if t.Certainty == cite.Doubtful && j.TitleForms[t.Form] && count > 2 && cite.MayBeTitle(t.Text) {
			t.Certainty = cite.Likely
		}
		if (t.Certainty > cite.Doubtful || count > 1 && cite.MayBeTitle(t.Text)) && (best.Text == "" || t.Certainty > best.Certainty) {
			best = t
		}
	}
	return best
}

func (j *judgement) judgeTitle(authors names.Comparison) titleMatch {
	likeliest := j.likeliestTitle()
	actual := tex.ToUnicode(j.Latest.Title)
	for i, version := range j.versions() {
		cited, found := j.titleOf(version, likeliest)
		if !found {
			continue
		}
		if j.overshadows(likeliest, cited) {
			j.Cited.Title = likeliest.Text
			j.find("title", finding.Warning, likeliest.Text, actual, "The text mentions the record's title, but attaches another to the id.")
			return titleReworded
		}
		j.Cited.Title, j.TitleForm = cited.Text, cited.Form
		if i > 0 && version.ID != j.ref.ID {
			j.find("retitled", finding.Note, cited.Text, actual, "That was the title of v%d; the paper has since been retitled.", version.ID.Version)
		} else if cited.Form == "field" && brokenCompound(cited.Text, tex.Plain(version.Title)) {
			j.find("title", finding.Warning, cited.Text, actual, "The title is hyphenated differently.")
			j.Fixes.Title = version.Title
		}
		return titleSame
	}
	if likeliest.Text == "" {
		return titleNone
	}

	match := j.differingTitle(&likeliest, authors)
	if match != titleNone || overlapOf(likeliest.Text, j.Latest.Title, j.Latest.Abstract).support < wellSupported {
		j.suggest(likeliest)
	}
	// A title that is exactly another paper's settles it, unless the authors say that this paper was meant.
	if j.Suggestion != nil && (match == titleOther || !authors.Agrees() || names.Compare(j.ref.Authors, j.Suggestion.Authors).Agrees()) {
		match = titleOther
	} else {
		j.Suggestion, j.Fixes.ID = nil, ""
	}
	switch match {
	case titleNone:
		return match
	case titleOther:
		j.find("title", finding.Error, likeliest.Text, actual, "The id belongs to a paper with another title.")
	case titleReworded:
		j.find("title", finding.Warning, likeliest.Text, actual, "The title differs, though it is on the same subject; the paper may have been retitled for publication.")
	case titleNear:
		j.find("title", finding.Warning, likeliest.Text, actual, "The title is close to the record's, but not the same.")
		_, searched := j.Titled[TitleKey(likeliest.Text)]
		surelyThisPreprint := searched && authors.Agrees() && j.ref.Venue == ""
		if surelyThisPreprint && onlySlips(likeliest.Text, j.Latest.Title) {
			j.Fixes.Title = j.Latest.Title
		}
	}
	j.Cited.Title, j.WantsEarlier = likeliest.Text, true
	return match
}

// titleOf finds a version's title among what was cited.
func (j *judgement) titleOf(version arxiv.Paper, likeliest cite.Title) (cite.Title, bool) {
	for _, t := range j.ref.Titles {
		// A short name such as a table gives must not vouch for a full title beside it.
		outranked := t.Certainty < likeliest.Certainty && TitleKey(t.Text) != TitleKey(version.Title) && len(t.Text) < len(likeliest.Text)/2
		if !outranked && sameTitle(t.Text, version.Title, t.Certainty == cite.Sure) {
			return t, true
		}
		// A run of capitals in a sentence may have taken in the words before the title.
		if t.Form == "inline" && len(titleWords(version.Title)) > 2 && strings.HasSuffix(TitleKey(t.Text), TitleKey(version.Title)) {
			return cite.Title{Text: tex.ToUnicode(version.Title), Form: t.Form}, true
		}
	}
	// Where the style was not understood, the record's own title shows where it stands.
	hasTitle := likeliest.Certainty > cite.Doubtful
	if j.ref.Context != "" && holdsTitle(j.ref.Context, version.Title, hasTitle && contains(likeliest.Text, version.Title)) {
		return cite.Title{Text: tex.ToUnicode(version.Title)}, true
	}
	offered := hasTitle && slices.Contains([]string{"link", "quoted", "labelled"}, likeliest.Form)
	inHeading := !offered && j.ref.Heading != "" && holdsTitle(j.ref.Heading, version.Title, true)
	if inHeading && (likeliest.Certainty < cite.Sure || j.compareAuthors().Agrees()) {
		return cite.Title{Text: tex.ToUnicode(version.Title)}, true
	}
	return cite.Title{}, false
}

func contains(text, part string) bool { return strings.Contains(TitleKey(text), TitleKey(part)) }

// differingTitle weighs a title that is no version's. It moves to a less likely
// candidate if that one is nearly the record's title.
func (j *judgement) differingTitle(likeliest *cite.Title, authors names.Comparison) titleMatch {
	var o overlap
	for _, version := range j.versions() {
		for _, t := range append([]cite.Title{*likeliest}, j.ref.Titles...) {
			long := len(strings.Fields(t.Text)) > 4 || t.Certainty == cite.Sure
			extended := len(titleWords(version.Title)) > 3 && t.Certainty > cite.Doubtful &&
				contains(t.Text, version.Title) && !addsSubject(t.Text, version.Title)
			if long && (overlapOf(t.Text, version.Title, "").near() || extended) {
				*likeliest = t
				return titleNear
			}
		}
		if v := overlapOf(likeliest.Text, version.Title, version.Abstract); v.support+v.shared >= o.support+o.shared {
			o = v
		}
	}
	length := len(strings.Fields(likeliest.Text))
	isLabel := likeliest.Certainty == cite.Likely && o.support >= wellSupported && (o.shared < halfShared || length < titleLength)
	switch {
	case likeliest.Certainty == cite.Doubtful:
		return titleNone
	case !authors.Agrees() && o.shared < mostlyShared && j.isCutFromAnother(likeliest.Text):
		return titleOther
	case isLabel:
		j.WantsEarlier = length >= titleLength
		if j.WantsEarlier {
			j.WantsSearch = *likeliest
			if j.namesAnother(*likeliest) {
				return titleOther
			}
		}
		return titleNone // a fair label for the paper
	case o.isRewording(authors.Agrees(), sameName(likeliest.Text, j.Latest.Title)):
		return titleReworded
	}
	return titleOther
}

// Thresholds on the shares of an overlap.
const (
	mostlyShared   = 0.6
	halfShared     = 0.5
	partlyShared   = 0.3
	littleShared   = 0.25
	barelyShared   = 0.2
	fullySupported = 0.75
	wellSupported  = 0.6
	halfSupported  = 0.5
)

// titleLength is the number of words from which a text reads as a title, and not as a label.
const titleLength = 6

// isRewording asks for fewer shared words, the more else speaks for the same paper.
func (o overlap) isRewording(sameAuthors, sameMethodName bool) bool {
	closeInWords := o.shared >= halfShared && o.support >= wellSupported
	closeInSubject := o.shared >= littleShared && o.support >= fullySupported
	vouchedByAuthors := sameAuthors && o.shared >= barelyShared && o.support >= halfSupported
	vouchedByName := sameMethodName && o.shared >= partlyShared
	return closeInWords || closeInSubject || vouchedByAuthors || vouchedByName
}

// isCutFromAnother reports whether a title was copied and cut short, which no
// label or rewording is, and its opening words are nowhere in the record.
func (j *judgement) isCutFromAnother(text string) bool {
	all := strings.Fields(text)
	return strings.HasSuffix(text, "…") && len(all) > 3 && !slices.ContainsFunc(j.versions(), func(p arxiv.Paper) bool {
		return contains(p.Title+" "+p.Abstract, strings.Join(all[:3], " "))
	})
}

func (j *judgement) namesAnother(title cite.Title) bool {
	return slices.ContainsFunc(j.Titled[TitleKey(title.Text)], func(p arxiv.Paper) bool { return p.ID.Base != j.ref.ID.Base })
}

// suggest names the paper that has the cited title, preferring one that also has the cited authors.
func (j *judgement) suggest(title cite.Title) {
	if len(strings.Fields(title.Text)) < 2 {
		return
	}
	j.WantsSearch = title
	agreeing := 0
	for _, p := range j.Titled[TitleKey(title.Text)] {
		if p.ID.Base == j.ref.ID.Base {
			continue
		}
		agrees := names.Compare(j.ref.Authors, p.Authors).Agrees()
		if j.Suggestion == nil || agrees {
			j.Suggestion = &p
		}
		if agrees {
			agreeing++
		}
	}
	if agreeing == 1 && TitleKey(j.Suggestion.Title) == TitleKey(title.Text) {
		j.Fixes.ID = j.Suggestion.ID.Base
	}
}

// HasTitle reports whether a search hit is the paper that a cited title names.
func HasTitle(p arxiv.Paper, title string) bool {
	return TitleKey(p.Title) == TitleKey(title) || len(strings.Fields(title)) > 3 && sameTitle(title, p.Title, true)
}
