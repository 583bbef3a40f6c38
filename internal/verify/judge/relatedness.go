package judge

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
)

// citingWords is the words with which a text points at a paper and says nothing of it.
var citingWords = words.Stems(`arxiv see detail details read reading further link pdf code source sources available check verify cite cited citation
	figure table section appendix original originally official follow following example take taken adapt adapted base based describe described
	good great nice interesting useful important one two first second look like need want think know here also well including et al
	author authors blog post note notes next last today week exist real fake invented missing id tag start point`)

// judgeRelatedness warns if the text has no word in common with the record. It reads the words around the id or,
// where those say nothing, the sentences that cite its number.
func (j *judgement) judgeRelatedness() {
	if j.usesName(j.ref.Name) || slices.ContainsFunc(j.ref.Titles, func(t cite.Title) bool {
		return t.Chance >= cite.Likely && len(t.Text) > 2 && contains(j.Latest.Title, t.Text)
	}) {
		return
	}
	text, shown := "", j.ref.Passage
	if j.ref.Describes {
		text = shown
	}
	record := vocabularyOf(j.Latest, j.comment())
	said, _ := record.match(text)
	_, related := record.match(j.ref.Passage)
	if said > 0 && j.ref.Linked && isTopic(j.ref.Name) {
		said = leastKeywords
	}
	if !related && said < leastKeywords {
		text, shown = j.saidByNumber(record)
		said, _ = record.match(text)
		said-- // a sentence elsewhere is weaker evidence than one that holds the id
	}
	if !related && said >= leastKeywords && !isForeign(text) {
		j.find("unrelated", Warning, words.Shorten(shown, 300), tex.ToUnicode(j.Latest.Title),
			"What the text says of this paper has no word in common with its title or abstract.")
	}
}

// isTopic reports whether a name is an ordinary word. A coined name differs in that a paper need not use it of itself.
func isTopic(name string) bool {
	rest := name[1:]
	return len(name) >= leastTopicLetters && rest == strings.ToLower(rest) && strings.TrimFunc(name, unicode.IsLetter) == ""
}

// saidByNumber returns the sentences that cite this paper alone, and the first of them. It
// returns nothing if any sentence that cites it is on its subject, or if some were not kept.
func (j *judgement) saidByNumber(record vocabulary) (all, first string) {
	for _, sentence := range j.ref.Sentences {
		if _, related := record.match(sentence.Text); related || len(j.ref.Sentences) == cite.MaxSentences {
			return "", ""
		}
		if sentence.Sole {
			all = all + " " + sentence.Text
			first = cmp.Or(first, sentence.Text)
		}
	}
	return all, first
}

// stockWords is the words of a sentence that could be about any paper.
var stockWords = words.Stems(`several many various numerous prior previous earlier later subsequent year group author problem task tackle
	address extend build consider popular widely common commonly standard similar different field area line direction`)

// vocabulary is the words of a record, in the forms in which a text may share them.
type vocabulary struct {
	stems    map[string]bool
	initials string
	joined   func() string // seldom needed
}

func vocabularyOf(p *paper.Work, comment string) vocabulary {
	text := p.Title + " " + p.Abstract + " " + strings.Join(p.Authors, " ") + " " + comment
	return vocabulary{
		stems:    words.Stems(tex.Plain(text)),
		initials: initialsOf(p.Title),
		joined:   sync.OnceValue(func() string { return TitleKey(text) }),
	}
}

// match counts the keywords in text, and reports whether the record has any of them.
func (v vocabulary) match(text string) (keywords int, related bool) {
	said := map[string]bool{}
	var long []string
	for _, word := range words.Split(text) {
		stem := words.Stem(word)
		if words.IsFunction(word) || words.IsGeneric(word) || citingWords[stem] || len(word) < 3 || word[0] <= '9' {
			continue
		}
		if !stockWords[stem] {
			said[stem] = true
		}
		if len(stem) > 4 {
			long = append(long, stem)
		}
		related = related || v.stems[stem] || strings.Contains(v.initials, word)
	}
	isWithinWords := func(stem string) bool { return strings.Contains(v.joined(), stem) }
	return len(said), related || slices.ContainsFunc(long, isWithinWords)
}

// foreignWords are common in other languages that use the Latin alphabet, and are not English.
var foreignWords = words.Set(`der die das ein eine einen und ist sich uber diese dieser mit von fur auf wird nicht siehe le la les une des est dans sur pour cette
	avec voir du el los las una esta este para por que en del uma um nao il di che della questo nel het een van voor och att jest sie oraz bir ve ile yang dan`)

// isForeign reports whether text is not English, and so cannot be expected to share words with a record.
func isForeign(text string) bool {
	foreign, english := 0, 0
	for _, word := range words.Split(text) {
		if foreignWords[word] || strings.ContainsFunc(word, func(r rune) bool {
			return r > unicode.MaxLatin1 && !unicode.In(r, unicode.Latin, unicode.Greek)
		}) {
			foreign++
		} else if words.IsFunction(word) {
			english++
		}
	}
	return foreign > english
}

// initialsOf returns a title's initials, so that "DPO" can stand for "Direct Preference Optimization".
func initialsOf(title string) string {
	var initials strings.Builder
	for _, word := range words.Split(title) {
		if !words.IsFunction(word) {
			initials.WriteByte(word[0])
		}
	}
	return initials.String()
}

var shortened = lazyregexp.New(`^(?:\p{Lu}\p{Ll}{2,}){2,}$`)

// usesName reports whether the record uses a short name, or words that it shortens.
func (j *judgement) usesName(name string) bool {
	if name == "" {
		return false
	}
	if name == strings.ToUpper(name) && strings.Contains(initialsOf(j.Latest.Title), strings.ToLower(name)) {
		return true
	}
	if shortened.MatchString(name) && abbreviates(name, j.Latest.Title+" "+j.Latest.Abstract) {
		return true
	}
	record := tex.Plain(j.Latest.Title + " " + j.Latest.Abstract)
	return strings.Contains(record, name) && strings.Contains(words.Spaced(record), words.Spaced(name))
}
