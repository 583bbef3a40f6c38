package judge

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/verify/cite"
)

type titleMatch int

const (
	titleNone     titleMatch = iota // no title is cited
	titleOther                      // another paper's
	titleUnsure                     // other words, which may be no title
	titleReworded                   // about the same thing, as after a retitling
	titleNear
	titleSame
)

func lengthOf(text string) int { return len(strings.Fields(text)) }

// likeliestTitle trusts a title more where the document gives its titles in that form.
func (j *judgement) likeliestTitle() cite.Title {
	var best cite.Title
	for _, t := range j.ref.Titles {
		mayBe := t.Certainty > cite.Doubtful || lengthOf(t.Text) > 1 && cite.MayBeTitle(t.Text)
		if mayBe && t.Certainty < cite.Likely && j.Forms.HoldsTitles(t.Form) && lengthOf(t.Text) >= leastFormWords {
			t.Certainty = cite.Likely
		}
		if mayBe && (best.Text == "" || t.Certainty > best.Certainty) {
			best = t
		}
	}
	return best
}

// findTitle looks for the title of any version in what was cited.
func (j *judgement) findTitle() (match titleMatch, found bool) {
	likeliest := j.likeliestTitle()
	for i, version := range j.versions() {
		cited, found := j.titleOf(version, likeliest)
		if !found {
			continue
		}
		actual := tex.ToUnicode(j.Latest.Title)
		if j.overshadows(likeliest, cited) {
			j.Cited.Title = likeliest.Text
			j.find("title", Warning, likeliest.Text, actual, "The text mentions the record's title, but attaches another to the id.")
			return titleReworded, true
		}
		j.Cited.Title, j.TitleForm = cited.Text, cited.Form
		if i > 0 && i <= len(j.Earlier) && version.Arxiv.ID != j.ref.ID {
			j.find("retitled", Note, cited.Text, actual, "That was the title of v%d; the paper has since been retitled.", version.Arxiv.ID.Version)
		} else if cited.Form == cite.InField && version.Arxiv != nil && brokenCompound(cited.Text, tex.Plain(version.Title)) {
			j.find("title", Warning, cited.Text, actual, "The title is hyphenated differently.")
			j.Fixes.Title = version.Title
		}
		return titleSame, true
	}
	return titleNone, false
}

func (j *judgement) titleOf(version paper.Work, likeliest cite.Title) (cite.Title, bool) {
	for _, t := range j.ref.Titles {
		// A short name such as a table gives must not vouch for a full title beside it.
		outranked := t.Certainty < likeliest.Certainty && len(t.Text) < len(likeliest.Text)/2 && TitleKey(t.Text) != TitleKey(version.Title)
		if !outranked && sameTitle(t.Text, version.Title, t.Certainty == cite.Sure || t.Form == cite.AfterNames) {
			return t, true
		}
	}
	// However the passage was cut up, the record's own title shows where it stands.
	aligned := cite.Title{Text: tex.ToUnicode(version.Title)}
	if overlaps(likeliest.Text, version.Title) {
		aligned.Form = likeliest.Form
	}
	runsOn := likeliest.Certainty >= cite.Likely && contains(likeliest.Text, version.Title)
	if holdsTitle(j.ref.Context, version.Title, runsOn) || holdsAroundMaths(j.ref.Context+" "+likeliest.Text, version.Title) {
		return aligned, true
	}
	offered := likeliest.Certainty >= cite.Likely && slices.Contains([]cite.Form{cite.Linked, cite.Quoted, cite.Labelled}, likeliest.Form)
	return aligned, !offered && likeliest.Form != cite.AfterNames && holdsTitle(j.ref.Heading, version.Title, true)
}

func overlaps(a, b string) bool { return a != "" && (contains(a, b) || contains(b, a)) }

func contains(text, part string) bool { return strings.Contains(TitleKey(text), TitleKey(part)) }

// overshadows reports whether a title on another subject is attached to the id,
// while the record's own is only mentioned further on.
func (j *judgement) overshadows(attached, found cite.Title) bool {
	if !attached.Adjacent || attached.Certainty < cite.Likely || found.Certainty > cite.Doubtful {
		return false
	}
	lead, _, _ := strings.Cut(j.ref.Context, attached.Text)
	return !contains(j.ref.Heading+" "+lead, found.Text) && j.overlapWith(attached.Text, j.Latest).support < hardlySupported
}

// judgeOtherTitle weighs the words that are left where no version's title was found.
func (j *judgement) judgeOtherTitle(authors names.Comparison) titleMatch {
	j.dropLabels(authors)
	likeliest := j.likeliestTitle()
	if likeliest.Text == "" {
		return titleNone
	}
	match := j.differingTitle(&likeliest, authors)
	if match != titleNone || j.overlapWith(likeliest.Text, j.Latest).support < wellSupported {
		j.suggest(likeliest)
	}
	// A title that is exactly another paper's settles it, unless the authors say that this paper was meant.
	plainlyOther := match == titleOther || match == titleUnsure && likeliest.Form == cite.AfterNames
	if j.Suggestion != nil && (plainlyOther || !authors.Agrees() || names.Compare(j.ref.Authors, j.Suggestion.Authors).Agrees()) {
		match = titleOther
	} else {
		j.Suggestion, j.Fixes.ID = nil, ""
	}
	if match == titleOther && j.ref.Written == "" && !j.isOfDOI(*j.Latest) {
		match = titleReworded // only its likeness and its authors chose this record
	}
	found := func(level Level, message string) {
		j.find("title", level, likeliest.Text, tex.ToUnicode(j.Latest.Title), "%s", message)
	}
	switch match {
	case titleNone:
		return match
	case titleOther:
		found(Error, "The id belongs to a paper with another title.")
	case titleUnsure:
		found(Warning, "These words read as a title, and it is not this paper's.")
	case titleReworded:
		found(Warning, "The title differs, though it is on the same subject; the paper may have been retitled for publication.")
	case titleNear:
		found(Warning, "The title is close to the record's, but not the same.")
		_, searched := j.Titled[TitleKey(likeliest.Text)]
		surelyThis := authors.Agrees() && (searched && j.ref.Venue == "" || j.Latest.Published())
		if surelyThis && onlySlips(likeliest.Text, j.Latest.Title) {
			j.Fixes.Title = j.Latest.Title
		}
	}
	j.Cited.Title, j.WantsEarlier = likeliest.Text, true
	return match
}

// nearTitle finds a cited title that is within a slip of some version's.
func (j *judgement) nearTitle(likeliest cite.Title) (cite.Title, bool) {
	for _, version := range j.versions() {
		for _, t := range append([]cite.Title{likeliest}, j.ref.Titles...) {
			long := lengthOf(t.Text) >= longTitle || t.Certainty == cite.Sure
			extended := len(titleWords(version.Title)) >= distinctTitle && t.Certainty > cite.Doubtful &&
				contains(t.Text, version.Title) && !addsSubject(t.Text, version.Title)
			if long && (overlapOf(t.Text, version.Title).near() || extended) {
				return t, true
			}
		}
	}
	return cite.Title{}, false
}

// differingTitle moves likeliest to a less likely candidate if that one is nearly the record's title.
func (j *judgement) differingTitle(likeliest *cite.Title, authors names.Comparison) titleMatch {
	if near, found := j.nearTitle(*likeliest); found {
		*likeliest = near
		return titleNear
	}
	var o overlap
	for _, version := range j.versions() {
		if v := j.overlapWith(likeliest.Text, &version); v.support+v.shared >= o.support+o.shared {
			o = v
		}
	}
	length := lengthOf(likeliest.Text)
	switch {
	case likeliest.Certainty == cite.Doubtful, likeliest.Form == cite.Unmarked && length < longTitle:
		return titleNone
	case likeliest.Certainty < cite.Sure && isForeign(likeliest.Text) && !isForeign(j.Latest.Title) && !j.namesOthers(authors):
		return titleNone // it may be a translation
	case !authors.Agrees() && o.shared < mostlyShared && j.isCutFromAnother(likeliest.Text):
		return titleOther
	case j.isLabel(*likeliest, o, authors):
		j.WantsEarlier = length >= titleNotLabel
		if !j.WantsEarlier {
			return titleNone
		}
		j.WantsSearch = *likeliest
		if j.namesAnother(*likeliest) {
			return titleOther
		}
		return titleNone
	case o.isRewording(authors.Agrees(), sameName(likeliest.Text, j.Latest.Title)):
		return titleReworded
	case (likeliest.Certainty == cite.Leftover || j.mayBeRemark(*likeliest)) && !j.namesOthers(authors):
		return titleUnsure
	}
	return titleOther
}

// mayBeRemark reports a phrase in sentence case that neither a byline nor the document's habit shows to be a title.
func (j *judgement) mayBeRemark(t cite.Title) bool {
	hasByline := len(j.ref.Authors.Names) > 0
	return t.Certainty < cite.Sure && !hasByline && !j.Forms.HoldsTitles(t.Form) && t.IsSentenceCase()
}

// isLabel reports words that fairly describe the paper, and need not be its title.
// Quotation marks, or a place in a reference, say that they are meant as one.
func (j *judgement) isLabel(t cite.Title, o overlap, authors names.Comparison) bool {
	meantAsTitle := t.Certainty == cite.Sure || t.Form == cite.AfterNames && t.Certainty == cite.Likely ||
		t.Form == cite.Quoted && !contains(j.Latest.Abstract, t.Text) || j.namesOthers(authors)
	return !meantAsTitle && o.support >= wellSupported && (o.shared < halfShared || lengthOf(t.Text) < titleNotLabel)
}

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
	return strings.HasSuffix(text, "…") && len(all) >= distinctTitle && !slices.ContainsFunc(j.versions(), func(w paper.Work) bool {
		return contains(w.Title+" "+w.Abstract, strings.Join(all[:distinctTitle-1], " "))
	})
}

func (j *judgement) isOther(w paper.Work) bool { return w.Arxiv.ID.Base != j.ref.ID.Base }

func (j *judgement) namesAnother(title cite.Title) bool {
	return slices.ContainsFunc(j.Titled[TitleKey(title.Text)], j.isOther)
}

// suggest names the paper that has the cited title, preferring one that also has the cited authors.
func (j *judgement) suggest(title cite.Title) {
	if lengthOf(title.Text) < 2 {
		return
	}
	j.WantsSearch = title
	agreeing := 0
	for _, w := range j.Titled[TitleKey(title.Text)] {
		if !j.isOther(w) {
			continue
		}
		agrees := names.Compare(j.ref.Authors, w.Authors).Agrees()
		if j.Suggestion == nil || agrees {
			j.Suggestion = &w
		}
		if agrees {
			agreeing++
		}
	}
	if agreeing == 1 && TitleKey(j.Suggestion.Title) == TitleKey(title.Text) {
		j.Fixes.ID = j.Suggestion.Arxiv.ID.Base
	}
}

// HasTitle reports whether a search hit's title is the one that was cited.
func HasTitle(actual, cited string) bool {
	return TitleKey(actual) == TitleKey(cited) || lengthOf(cited) >= distinctTitle && sameTitle(cited, actual, true)
}
