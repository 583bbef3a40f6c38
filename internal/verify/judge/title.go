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

var titleFindings = map[titleMatch]struct {
	level   Level
	message string
}{
	titleOther:    {Error, "The id belongs to a paper with another title."},
	titleUnsure:   {Warning, "These words read as a title, and it is not this paper's."},
	titleReworded: {Warning, "The title differs, though it is on the same subject; the paper may have been retitled for publication."},
	titleNear:     {Warning, "The title is close to the record's, but not the same."},
}

func lengthOf(text string) int { return len(strings.Fields(text)) }

// citedTitle is the likeliest reading, as sure as its document's habits make it.
func (j *judgement) citedTitle() cite.Title {
	title := j.ref.Title()
	if j.Habits.Settles(title) {
		title.Chance = cite.Sure
	}
	return title
}

// judgeTitle classifies the cited title, and adds any finding about it.
func (j *judgement) judgeTitle(authors names.Comparison) titleMatch {
	title := j.citedTitle()
	if j.confirmTitle(title, authors) {
		return titleSame
	}
	match := j.compareTitle(title, authors)
	if match != titleNone || lengthOf(title.Text) >= titleNotLabel || overlapOf(title.Text, j.Latest.Title, j.Latest.Abstract).support < wellSupported {
		j.suggest(title)
		j.WantsEarlier = match != titleNone || title.Chance >= cite.Likely && lengthOf(title.Text) >= titleNotLabel
	}
	// A title that is exactly another paper's settles it, unless the authors say that this paper was meant.
	isPlainlyOther := match == titleOther || match == titleUnsure
	if j.Suggestion != nil && (isPlainlyOther || !authors.Agrees() || names.Compare(j.ref.Authors, j.Suggestion.Authors).Agrees()) {
		match, j.WantsEarlier = titleOther, true
	} else {
		j.Suggestion, j.Fixes.ID = nil, ""
	}
	if match == titleOther && j.ref.Written == "" && !j.isOfDOI(*j.Latest) {
		match = titleReworded // only its likeness and its authors chose this record
	}
	if finding, differs := titleFindings[match]; differs {
		j.Cited.Title = title.Text
		j.find("title", finding.level, title.Text, tex.ToUnicode(j.Latest.Title), "%s", finding.message)
	}
	_, searched := j.Titled[TitleKey(title.Text)]
	isSurelyThis := authors.Agrees() && (searched && j.ref.Venue == "" || j.Latest.Published())
	if match == titleNear && isSurelyThis && onlySlips(title.Text, j.Latest.Title) {
		j.Fixes.Title = j.Latest.Title
	}
	return match
}

// confirmTitle looks for the title of any version in what was cited.
func (j *judgement) confirmTitle(title cite.Title, authors names.Comparison) bool {
	for i, version := range j.versions() {
		cited := j.align(version.Title, title, authors)
		if cited == "" {
			continue
		}
		j.Cited.Title = cited
		actual := tex.ToUnicode(j.Latest.Title)
		if i > 0 && i <= len(j.Earlier) && version.Arxiv.ID != j.ref.ID {
			j.find("retitled", Note, cited, actual, "That was the title of v%d; the paper has since been retitled.", version.Arxiv.ID.Version)
		} else if j.ref.IsRecord && version.Arxiv != nil && brokenCompound(cited, tex.Plain(version.Title)) {
			j.find("title", Warning, cited, actual, "The title is hyphenated differently.")
			j.Fixes.Title = version.Title
		}
		return true
	}
	return false
}

// align returns the words of the citation that are a record's title, or "".
func (j *judgement) align(actual string, title cite.Title, authors names.Comparison) string {
	for _, t := range j.ref.Titles {
		// A short name must not vouch for the longer title that it opens.
		isFragment := (len(t.Text) < len(title.Text)/2 || t.Chance < cite.Likely && lengthOf(t.Text) < distinctTitle) && TitleKey(t.Text) != TitleKey(actual)
		if !isFragment && sameTitle(t.Text, actual, t.Chance == cite.InField) {
			return t.Text
		}
	}
	// However the passage was read, the record's own title shows where it stands.
	isSure := title.Chance >= cite.Sure
	text := j.ref.Passage
	if lead, _, found := strings.Cut(text, "arXiv:"+j.ref.Written); found && j.ref.Written != "" && isSure && !authors.Agrees() && contains(lead, title.Text) {
		text = lead // what follows the id may be of another work
	}
	runsOn := title.Chance >= cite.Likely && (title.Marked || j.ref.AuthorsSure) && contains(title.Text, actual)
	isInPassage := !j.ref.IsRecord && containsTitle(text, actual, runsOn)
	if isInPassage || containsAroundMaths(text+" "+title.Text, actual) || !isSure && containsTitle(j.ref.Heading, actual, true) {
		return tex.ToUnicode(actual)
	}
	return ""
}

func contains(text, part string) bool { return strings.Contains(TitleKey(text), TitleKey(part)) }

// compareTitle weighs a reading that is no version's title.
func (j *judgement) compareTitle(title cite.Title, authors names.Comparison) titleMatch {
	if title.Chance < cite.Likely {
		return titleNone
	}
	var o overlap
	for _, version := range j.versions() {
		v := overlapOf(title.Text, version.Title, version.Abstract)
		extends := len(titleWords(version.Title)) >= distinctTitle && contains(title.Text, version.Title) && !addsSubject(title.Text, version.Title)
		if (lengthOf(title.Text) >= distinctTitle || j.ref.IsRecord) && (v.near() || extends) {
			return titleNear
		}
		if v.support+v.shared >= o.support+o.shared {
			o = v
		}
	}
	isMeant := title.Chance == cite.InField || j.namesOthers(authors) || j.ref.Written == "" && !j.isOfDOI(*j.Latest)
	switch {
	case !isMeant && isForeign(title.Text) && !isForeign(j.Latest.Title):
		return titleNone // it may be a translation
	case !authors.Agrees() && o.shared < mostlyShared && j.isCutFromAnother(title.Text):
		return titleOther
	case !isMeant && j.isLabel(title, o):
		return titleNone
	case o.isRewording(authors.Agrees(), sameName(title.Text, j.Latest.Title)):
		return titleReworded
	case !isMeant && j.mayBeMisread(title, authors):
		return titleUnsure
	}
	return titleOther
}

// mayBeMisread reports whether the words may be no title. It is true more often where something else shows that the id is the right one.
func (j *judgement) mayBeMisread(t cite.Title, authors names.Comparison) bool {
	isNamedToo := contains(strings.Replace(j.ref.Passage, t.Text, "", 1), j.Latest.Title)
	hasItsAuthors := authors.Agrees() || names.CountIn(j.ref.Passage, j.Latest.Authors[:min(len(j.Latest.Authors), 1)]) > 0
	// In an entry, what is misread as a title is its journal.
	isSetOff := t.Marked || j.ref.IsEntry && (j.ref.Venue != "" || lengthOf(t.Text) >= titleNotLabel)
	return t.Chance < cite.Sure || isNamedToo || hasItsAuthors && !isSetOff
}

// isLabel reports words that the record accounts for: they describe the paper, stand beside its name, are its authors or a term.
// Quotation marks, or a place in a reference, say that they are meant as one.
func (j *judgement) isLabel(t cite.Title, o overlap) bool {
	isPlaced := t.Chance >= cite.Sure && j.ref.IsEntry || t.Quoted && !contains(j.Latest.Abstract, t.Text)
	describes := o.support >= wellSupported && (o.shared < halfShared || lengthOf(t.Text) < titleNotLabel)
	isBesideName := t.Chance < cite.Sure && j.usesName(j.ref.Name) && !strings.Contains(t.Text, j.ref.Name)
	isTerm := t.Chance < cite.Sure && !t.Marked && lengthOf(t.Text) < longTitle
	isByline := 2*names.CountIn(t.Text, j.Latest.Authors) >= max(lengthOf(t.Text)-1, 1)
	return isByline || !isPlaced && (describes || isBesideName || isTerm)
}

// isRewording reports whether two titles may be one paper's. It needs fewer shared words if the authors or the method's name agree.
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

// suggest names another paper that has the cited title, preferring one that also has the cited authors.
func (j *judgement) suggest(title cite.Title) {
	if lengthOf(title.Text) < 2 {
		return
	}
	j.WantsSearch = title
	agreeing := 0
	for _, w := range j.Titled[TitleKey(title.Text)] {
		if w.Arxiv.ID.Base == j.ref.ID.Base {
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
