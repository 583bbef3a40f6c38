package main

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/tagger"
)

// record is a real paper. It has an abstract or a venue.
type record struct {
	Title, Abstract, Venue, Booktitle string
	Authors                           []string
}

// corpus is the real material.
type corpus struct {
	strings []document
	records []record
	// texts has lists by name, such as "printed-journal" or "sentence".
	texts map[string][]string
}

func jsonLines[T any](name string, each func(T)) {
	file := must(os.Open(filepath.Join(*dataDir, name)))
	defer file.Close()
	for decoder := json.NewDecoder(must(gzip.NewReader(file))); decoder.More(); {
		var line T
		check(decoder.Decode(&line))
		each(line)
	}
}

func loadCorpus() *corpus {
	c := &corpus{texts: map[string][]string{}}
	jsonLines("labelled/reference-strings-dev.jsonl.gz", c.addString)
	random := randomFor(0)
	random.Shuffle(len(c.strings), func(i, j int) { c.strings[i], c.strings[j] = c.strings[j], c.strings[i] })
	jsonLines("papers.jsonl.gz", c.addRecord)
	jsonLines("published.jsonl.gz", func(r record) {
		if random.IntN(4) == 0 {
			c.addRecord(r)
		}
	})
	jsonLines("labelled/claims-dev.jsonl.gz", func(line struct{ Claim string }) { c.add("claim", strings.TrimSuffix(line.Claim, ".")) })
	jsonLines("labelled/passages-dev.jsonl.gz", c.addBody)
	return c
}

func (c *corpus) add(list, text string) {
	if text = words.Clean(text); text != "" {
		c.texts[list] = append(c.texts[list], text)
	}
}

// stringLabels are ours for AnyStyle's. Any other is of the publisher's kind.
var stringLabels = map[string]tagger.Label{
	"author": tagger.Author, "editor": tagger.Editor, "translator": tagger.Editor, "director": tagger.Editor, "producer": tagger.Editor,
	"title": tagger.Title, "date": tagger.Date, "journal": tagger.Venue, "container-title": tagger.Venue,
	"volume": tagger.Numbers, "pages": tagger.Numbers, "citation-number": tagger.Numbers,
	"url": tagger.Identifier, "doi": tagger.Identifier, "isbn": tagger.Identifier,
}

var tag = regexp.MustCompile(`</?\w+>`)

func (c *corpus) addString(line struct{ Fields [][2]string }) {
	d := document{name: "a.txt", unknown: besideParts}
	for _, field := range line.Fields {
		if field[0] == "title" && testkit.HeldOut(field[1]) {
			return
		}
	}
	for _, field := range line.Fields {
		kind, text := field[0], field[1]
		d.text += text + " "
		text = tag.ReplaceAllString(text, "")
		label, known := stringLabels[kind]
		if !known {
			label = tagger.Publisher
		}
		if first, rest, _ := strings.Cut(text, " "); label == tagger.Venue && strings.EqualFold(strings.Trim(first, ":"), "in") {
			text = rest
		}
		if kind != "note" {
			d.parts = append(d.parts, part{text, label})
		}
		c.add("printed-"+kind, strings.Trim(text, `.,:;() "“”«»`))
	}
	c.strings = append(c.strings, d)
}

func (c *corpus) addRecord(r record) {
	if testkit.HeldOut(r.Title) || len(r.Authors) == 0 {
		return
	}
	r.Title = words.Clean(tex.ToUnicode(r.Title))
	c.records = append(c.records, r)
	c.add("acronym", r.Venue)
	c.add("booktitle", r.Booktitle)
	if name, _, named := strings.Cut(r.Title, ": "); named && !strings.Contains(name, " ") {
		c.add("name", name)
	}
	if len(r.Title)%4 != 0 {
		return
	}
	for _, sentence := range words.Sentences(tex.ToUnicode(r.Abstract)) {
		c.add("sentence", strings.TrimRight(sentence, ". "))
		for _, subject := range []string{"This paper ", "Our method ", "Our approach ", "It "} {
			if rest, opens := strings.CutPrefix(sentence, subject); opens {
				verb, _, _ := strings.Cut(rest, " ")
				c.add("verb", verb)
				c.add("predicate", strings.TrimRight(rest, ". "))
			}
		}
	}
}

// addBody takes QASPER's headings, and its sentences, in which BIBREF stands for a citation.
func (c *corpus) addBody(paper struct {
	Sections   []struct{ Title string }
	Paragraphs []string
}) {
	for _, s := range paper.Sections {
		c.add("section", s.Title[strings.LastIndex(s.Title, ":")+1:])
	}
	for _, paragraph := range paper.Paragraphs {
		for _, sentence := range words.Sentences(paragraph) {
			if strings.Contains(sentence, "BIBREF") {
				c.add("citing", sentence)
			}
		}
	}
}
