package skill

import (
	"maps"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// broadWords occur all over machine learning, so one of them in common does not make two texts share a subject.
var broadWords = words.Set(`model models modeling learning learn learned data dataset datasets training train trained
	large larger small smaller language neural network networks deep machine llm llms ai task tasks performance
	based framework system systems algorithm algorithms problem problems analysis evaluation benchmark benchmarks
	accuracy quality efficient effective high higher low lower long less fewer multi non self one two three first
	state art novel different real time level set number survey`)

var connectives = words.Set(`from toward towards against across without beyond onto out up down per because since though although
	however only always never often even still well like many few any every same get gets need needs`)

func isGrammar(word string) bool { return words.IsFunction(word) || connectives[word] }

const (
	// leastShared words tie a search to a text that has many, such as an abstract.
	leastShared = 2
	// firstHits is how many of a search's results say what it was about.
	firstHits = 10
	// stemLetters is where stems are cut, which joins "regular" and "regularis".
	stemLetters    = 7
	longestAcronym = 6
)

// topic is the words of a text that say what it is about.
type topic struct {
	narrow, broad map[string]bool // stems
	// runs are the single words that may stand for several of its own: "rlhf", "cot", "finetuning".
	runs map[string]bool
	// weights has the rarity of every word that is not grammar, by stem.
	weights map[string]float64
}

func topicOf(text string) topic {
	t := topic{narrow: map[string]bool{}, broad: map[string]bool{}, runs: map[string]bool{}, weights: map[string]float64{}}
	all := words.Split(text)
	for i, word := range all {
		if broadWords[word] {
			t.broad[words.Stem(word)] = true
		}
		if !isGrammar(word) {
			stem := stemOf(word)
			if !broadWords[word] && words.IsTopical(word) {
				t.narrow[stem] = true
			}
			if len(word) > 1 {
				t.weights[stem] = rank.Rarity(word)
			}
		}
		if i > 0 && len(all[i-1]) < stemLetters && !isGrammar(all[i-1]) {
			t.runs[stemOf(all[i-1]+word)] = true
		}
	}
	t.addAcronyms(all)
	t.addAcronyms(slices.DeleteFunc(all, isGrammar))
	maps.DeleteFunc(t.runs, func(run string, _ bool) bool { return t.narrow[run] }) // so that none counts twice
	return t
}

func (t topic) addAcronyms(all []string) {
	for i, first := range all {
		acronym := first[:1]
		for _, word := range all[i+1 : min(i+longestAcronym, len(all))] {
			acronym += word[:1]
			if !isGrammar(first) && !isGrammar(word) {
				t.runs[acronym] = true
				t.runs[acronym+"s"] = true
			}
		}
	}
}

// opposite matches a word that names the other side of its subject, as "miscalibrated" does.
var opposite = lazyregexp.New(`^(?:over|under|mis|un|non)(\pL{6,})$`)

// stemOf returns a stem that a word shares with its opposite and with its British spelling.
func stemOf(word string) string {
	word = strings.Replace(opposite.ReplaceAllString(word, "$1"), "eement", "ee", 1) // the stemmer keeps "agreement" whole
	stem := []rune(words.Stem(word))
	return strings.ReplaceAll(string(stem[:min(len(stem), stemLetters)]), "iz", "is")
}

// shared counts the narrow words in both, or in one and spelt out in the other.
func (t topic) shared(other topic) int {
	return words.Shared(t.narrow, other.narrow) + words.Shared(t.narrow, other.runs) + words.Shared(t.runs, other.narrow)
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
		id, err := paper.ParseID(e.ID)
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

// isRelevant reports whether a search is about the subject. It errs towards counting one, since to refuse honest work is the worse fault.
func (s Search) isRelevant(subject subject) bool {
	asked := s.topic()
	sharesAWord := func(t topic) bool { return asked.shared(t) > 0 }
	isInAbstract := func(t topic) bool { return asked.shared(t) >= max(min(leastShared, len(asked.narrow)), 1) }
	isCited := func(p arxiv.Paper) bool { return slices.Contains(subject.cited, p.ID.Base) }
	return sharesAWord(subject.claim) ||
		sharesBroadWords(asked, subject.claim) ||
		slices.ContainsFunc(subject.quoted, sharesAWord) ||
		slices.ContainsFunc(subject.abstracts, isInAbstract) ||
		slices.ContainsFunc(s.Found, isCited) ||
		s.foundPapersOn(subject.claim)
}

// sharesBroadWords is for a search, or a claim, that has hardly any others.
func sharesBroadWords(asked, claim topic) bool {
	n := words.Shared(asked.broad, claim.broad)
	if len(asked.narrow) == 0 || len(claim.narrow) == 0 {
		return n > 0
	}
	return len(claim.narrow) == 1 && n >= leastShared
}

// foundPapersOn recognises a search in other words by its first results. A third of them must
// have half of the claim's words, or else one of those words in their titles.
func (s Search) foundPapersOn(claim topic) bool {
	first := s.Found[:min(len(s.Found), firstHits)]
	half := max((len(claim.narrow)+1)/2, leastShared)
	near, titled := 0, 0
	for _, p := range first {
		if topicOf(p.Title+". "+p.Abstract).shared(claim) >= half {
			near++
		}
		if topicOf(p.Title).shared(claim) > 0 {
			titled++
		}
	}
	third := (len(first) + 2) / 3
	return near >= max(third, 1) || titled >= max(third, leastShared)
}

// relevance reports which of some searches bear on a report. The synonyms in one that
// does are taken at their word, so that a later search may use them alone.
func relevance(searches []Search, subject subject) []bool {
	relevant := make([]bool, len(searches))
	synonyms := map[string]bool{}
	for i, s := range searches {
		relevant[i] = s.isRelevant(subject)
		if relevant[i] && s.Synonyms {
			maps.Copy(synonyms, s.topic().narrow)
		}
	}
	for i, s := range searches {
		relevant[i] = relevant[i] || words.Shared(s.topic().narrow, synonyms) > 0
	}
	return relevant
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
