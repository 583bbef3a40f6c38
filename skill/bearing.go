package skill

import (
	"maps"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// broadWords occur all over machine learning, so one of them in common does not make two texts share a subject.
var broadWords = words.Set(`model models modeling learning learn learned data dataset datasets training train trained
	large larger small smaller language neural network networks deep machine llm llms ai task tasks performance
	based framework system systems algorithm algorithms problem problems analysis evaluation benchmark benchmarks
	accuracy quality efficient effective high higher low lower long less fewer multi non self one two three first
	state art novel different real time level set number survey only always never often without across well`)

const (
	// leastShared words tie a search to a text that has many, such as an abstract, or to one of many titles.
	leastShared = 2
	// firstHits is how many of a search's results say what it was about.
	firstHits = 10
	// Stems are cut at stemLetters, which joins what the stemmer leaves apart, such as "quantiz" and "quantis".
	stemLetters = 6
	// An acronym has from shortestAcronym to longestAcronym letters; a shorter one would match by chance.
	shortestAcronym = 3
	longestAcronym  = 6
)

// topic is the words of a text that say what it is about.
type topic struct {
	narrow, broad map[string]bool // stems
	// acronyms are those that the text uses, and initials those that its runs of words would have.
	acronyms, initials map[string]bool
}

func topicOf(text string) topic {
	t := topic{map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}}
	var initials []byte
	for _, word := range words.Split(text) {
		if words.IsFunction(word) {
			continue
		}
		initials = append(initials, word[0])
		for n := shortestAcronym; n <= min(longestAcronym, len(initials)); n++ {
			t.initials[string(initials[len(initials)-n:])] = true
		}
		switch {
		case broadWords[word]:
			t.broad[words.Stem(word)] = true
		case words.IsTopical(word):
			t.narrow[stemOf(word)] = true
			t.acronyms[strings.TrimSuffix(word, "s")] = true
		}
	}
	return t
}

func stemOf(word string) string {
	stem := []rune(words.Stem(word))
	return string(stem[:min(len(stem), stemLetters)])
}

func common(a, b map[string]bool) (n int) {
	for word := range a {
		if b[word] {
			n++
		}
	}
	return n
}

// shared counts the narrow words in both, as they stand or spelt out.
func (t topic) shared(other topic) int {
	return common(t.narrow, other.narrow) + common(t.acronyms, other.initials) + common(t.initials, other.acronyms)
}

// subject is what a report's searches should be about.
type subject struct {
	claim     topic
	cited     []string // ids, without versions
	quoted    []topic  // the cited papers' titles and authors, and the sentences quoted
	abstracts []topic
}

func subjectOf(trail Trail, report Report) subject {
	s := subject{claim: topicOf(report.Claim)}
	for _, e := range report.Evidence {
		id, err := arxiv.ParseID(e.ID)
		if err != nil {
			continue
		}
		s.cited = append(s.cited, id.Base)
		s.quoted = append(s.quoted, topicOf(e.Quote))
		if p, read := trail.paper(id); read {
			s.quoted = append(s.quoted, topicOf(p.Title), topicOf(strings.Join(p.Authors, ", ")))
			s.abstracts = append(s.abstracts, topicOf(p.Abstract))
		}
	}
	return s
}

// querySyntax is the part of a query that is not its words.
var querySyntax = lazyregexp.New(`\bcat:[\w.*-]+|\b\w+Date:\[[^\]]*\]|\b(?:all|ti|abs|au|co|jr|rn|id):|\bANDNOT\b`)

// topic takes the synonyms and the authors from the query as it was sent.
func (s Search) topic() topic {
	return topicOf(querySyntax.ReplaceAllString(s.Asked+" "+s.Sent, " "))
}

// bearsOn errs on the side of counting a search: to refuse honest work is the worse fault.
func (s Search) bearsOn(subject subject) bool {
	asked := s.topic()
	sharesAWord := func(t topic) bool { return asked.shared(t) > 0 }
	isInAbstract := func(t topic) bool { return asked.shared(t) >= max(min(leastShared, len(asked.narrow)), 1) }
	isCited := func(h Hit) bool { return slices.Contains(subject.cited, h.ID) }
	return sharesAWord(subject.claim) ||
		sharesBroadWords(asked, subject.claim) ||
		slices.ContainsFunc(subject.quoted, sharesAWord) ||
		slices.ContainsFunc(subject.abstracts, isInAbstract) ||
		slices.ContainsFunc(s.Found, isCited) ||
		s.foundTitlesOn(subject.claim)
}

// sharesBroadWords is for a search, or a claim, that has hardly any others.
func sharesBroadWords(asked, claim topic) bool {
	n := common(asked.broad, claim.broad)
	if len(asked.narrow) == 0 || len(claim.narrow) == 0 {
		return n > 0
	}
	return len(claim.narrow) == 1 && n >= leastShared
}

// foundTitlesOn recognises a search in other words by its results: a title with
// two of the claim's words, or a third of the titles with one.
func (s Search) foundTitlesOn(claim topic) bool {
	first := s.Found[:min(len(s.Found), firstHits)]
	near := 0
	for _, hit := range first {
		shared := topicOf(hit.Title).shared(claim)
		if shared >= leastShared {
			return true
		}
		near += shared
	}
	return near > 0 && 3*near >= len(first)
}

// bearing reports which of some searches bear on a report. The synonyms in one that
// does are taken at their word, so that a later search may use them alone.
func bearing(searches []Search, subject subject) []bool {
	bears := make([]bool, len(searches))
	synonyms := map[string]bool{}
	for i, s := range searches {
		bears[i] = s.bearsOn(subject)
		if bears[i] && s.Synonyms {
			maps.Copy(synonyms, s.topic().narrow)
		}
	}
	for i, s := range searches {
		bears[i] = bears[i] || common(s.topic().narrow, synonyms) > 0
	}
	return bears
}

// keyWords suggests a query: the claim's first few narrow words, as they are written.
func keyWords(claim string) string {
	const most = 3
	var key []string
	for field := range strings.FieldsSeq(claim) {
		word := strings.TrimFunc(field, func(r rune) bool { return !words.InWord(r) })
		if len(key) < most && len(topicOf(word).narrow) > 0 && !strings.ContainsAny(word[:1], "0123456789") {
			key = append(key, words.Shorten(word, 40))
		}
	}
	return strings.Join(key, " ")
}
