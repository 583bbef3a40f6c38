package document

import (
	"fmt"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/bibtex"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// cutOut removes ranges, which are in order, from text but keeps its lines.
func cutOut(text string, ranges [][2]int) string {
	if len(ranges) == 0 {
		return text
	}
	var rest strings.Builder
	from := 0
	for _, r := range ranges {
		rest.WriteString(text[from:r[0]])
		rest.WriteString(lineFeeds(text[r[0]:r[1]]))
		from = r[1]
	}
	return rest.String() + text[from:]
}

// readBibTeX adds the entries in text, and returns the text without them.
func (b *builder) readBibTeX(text string, lineOf func(int) int) string {
	entries := bibtex.Parse(text)
	if len(entries) == 0 {
		return text
	}
	lines := words.IndexLines(text)
	file := newBibTeXFile(entries)
	var ranges [][2]int
	for i := range entries {
		e := &entries[i]
		ranges = append(ranges, [2]int{e.Start, e.End})
		source, line := text[e.Start:e.End], lineOf(lines.At(e.Start))
		if b.stopped() || !e.IsReference() {
			b.omit(source)
			continue
		}
		record := fromBibTeX(e)
		record.entry = func() (paper.Entry, []string) { return file.entry(e) }
		if e.Fault != "" {
			b.problem(line, fmt.Sprintf("the entry %s is broken (%s), so only part of it was read", words.Shorten(record.Key, 60), e.Fault))
			record.Locators = append(record.Locators, words.Clean(source))
		} else if text == b.doc.Text {
			record.BibTeX = e
		}
		b.addRecord(record, line, source)
	}
	return cutOut(text, ranges)
}

var (
	hrefTarget = lazyregexp.New(`\\href\s*\{[^{}]*\}`)
	asWritten  = strings.NewReplacer("}{", " ", "{", "", "}", "", `\url`, "", `\href`, "", `\`, "", "~", " ")
)

func fromBibTeX(e *bibtex.Entry) *Record {
	f := fields{}
	for _, field := range e.Fields {
		role := roles[field.Name]
		switch {
		case role == Authors && f.first("author") == "":
			for _, name := range bibtex.SplitNames(field.Value) {
				f.add("author", tex.Plain(name))
			}
		case role == Title, role == Venue, role == Date, field.Name == "subtitle":
			f.add(field.Name, tex.Plain(hrefTarget.ReplaceAllString(field.Value, "")))
			if strings.Contains(field.Value, `\href`) {
				f.add("href", asWritten.Replace(field.Value))
			}
		case field.Name == "doi" && strings.Contains(field.Value, `\text`): // such as \textless
			f.add(field.Name, strings.ReplaceAll(tex.Bare(field.Value), " ", ""))
		case role != Authors && field.Name != "abstract":
			f.add(field.Name, asWritten.Replace(field.Value))
		}
	}
	r := f.record()
	r.Key, r.Type = words.Clean(e.Key), e.Type
	r.Annotations = annotationsOf(paper.Entry{Fields: bibTeXFields(e)})
	return r
}

var (
	biberEntry = lazyregexp.New(`(?s)\\entry\{([^{}]*)\}(?:\{(\w*)\})?.*?\\endentry`)
	biberField = lazyregexp.New(`(?m)\\field\{(\w+)\}\{(.*)\}\s*$|\\verb\{(\w+)\}\s*\\verb (.*)$`)
	biberNames = lazyregexp.New(`(?s)\\name\{author\}.*?\n\s*\}\s*\n`)
	biberName  = lazyregexp.New(`(?m)\bfamily=\{(.*)\},\s*$(?:\s*familyi=.*\s*given=\{(.*)\},\s*$)?`)
	biberGaps  = strings.NewReplacer(`\bibnamedelima`, " ", `\bibnamedelimb`, " ", `\bibnamedelimi`, " ", `\bibinitperiod`, ".")
)

// readBiber adds the entries of a .bbl that Biber wrote, and returns the text without them.
func (b *builder) readBiber(text string) string {
	if !strings.Contains(text, `\endentry`) {
		return text
	}
	lines := words.IndexLines(text)
	var ranges [][2]int
	for _, at := range biberEntry.FindAllStringSubmatchIndex(text, -1) {
		if b.stopped() {
			break
		}
		source, f := text[at[0]:at[1]], fields{}
		for _, m := range biberField.FindAllStringSubmatch(source, -1) {
			f.add(m[1]+m[3], tex.Plain(m[2])+m[4])
		}
		for _, m := range biberName.FindAllStringSubmatch(biberNames.FindString(source), -1) {
			f.add("author", tex.Plain(biberGaps.Replace(m[1]+", "+m[2])))
		}
		if strings.Contains(source, `\true{moreauthor}`) {
			f.add("author", "others")
		}
		r := f.record()
		r.Key, r.Type = text[at[2]:at[3]], text[max(at[4], 0):max(at[5], 0)]
		b.addRecord(r, lines.At(at[0]), source)
		ranges = append(ranges, [2]int{at[0], at[1]})
	}
	return cutOut(text, ranges)
}

var risLine = lazyregexp.New(`^([A-Z][A-Z0-9]) {1,2}[-–—](?: (.*))?$`)

// risTags gives each field's tags, the best first.
var risTags = map[string][]string{
	"type":    {"TY"},
	"title":   {"TI", "T1"},
	"author":  {"AU", "A1"},
	"date":    {"PY", "Y1", "DA"},
	"journal": {"T2", "JF", "JO", "JA", "BT"},
	"url":     {"UR", "DO", "L1", "L2", "LK", "AN", "M1", "M3", "VL", "IS", "SP", "PB", "DP", "DB", "SN"},
	"note":    {"N1"},
}

// longestRISValue bounds a field that is compared. A note is kept whole.
const longestRISValue = 4096

// risField is a tag and its value, which may go on over several lines.
type risField struct {
	tag   string
	lines []string
}

func (b *builder) readRIS(text string) {
	var record []risField
	first, number := 0, 0
	finish := func() {
		if record != nil {
			b.addRecord(fromRIS(record), first, fmt.Sprint(record))
		}
		record = nil
	}
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(line)
		switch m, last := risLine.FindStringSubmatch(line), len(record)-1; {
		case m == nil && last > 0:
			record[last].lines = append(record[last].lines, line)
		case m == nil:
		case m[1] == "ER":
			finish()
		case m[1] == "TY" && b.stopped():
			return
		case m[1] == "TY":
			finish()
			record, first = []risField{{"TY", m[2:]}}, number
		case record != nil:
			record = append(record, risField{m[1], m[2:]})
		}
	}
	finish()
}

func fromRIS(record []risField) *Record {
	var original []paper.Field
	tags, f := fields{}, fields{}
	for _, field := range record {
		tags[field.tag] = append(tags[field.tag], words.Shorten(strings.Join(field.lines, " "), longestRISValue))
		original = append(original, classified(paper.FromRIS, paper.Field{Name: field.tag, Value: strings.TrimSpace(strings.Join(field.lines, "\n"))}))
	}
	for name, itsTags := range risTags {
		for _, value := range tags.get(itsTags...) {
			if name == "title" || name == "author" {
				value = tex.ToUnicode(value)
			}
			f.add(name, value)
		}
	}
	r := f.record()
	r.Key = tags.first("ID")
	r.Annotations = annotationsOf(paper.Entry{Origin: paper.FromRIS, Original: original})
	r.entry = func() (paper.Entry, []string) { return risEntry(original) }
	return r
}
