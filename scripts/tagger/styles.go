package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/verify/tagger"
)

// work is a real title and real authors, with the other fields drawn at random.
type work struct {
	record
	kind                          string // as BibTeX has it
	venue, publisher, place       string
	editors                       []string
	year, volume, pages, id, link string
}

func drawWork(c *corpus, random *rand.Rand) work {
	const mostAuthors = 12
	w := work{record: pick(random, c.records), kind: "article", year: fmt.Sprint(1990 + random.IntN(37))}
	w.Authors = w.Authors[:min(len(w.Authors), 1+random.IntN(mostAuthors))]
	if random.IntN(2) == 0 {
		w.Title = sentenceCase(w.Title)
	}
	if random.IntN(2) == 0 {
		w.id = drawID(random)
		w.link = "https://arxiv.org/abs/" + w.id
	}
	page := 1 + random.IntN(1800)
	switch random.IntN(8) {
	case 0, 1:
		w.kind, w.id = pick(random, []string{"article", "misc"}), drawID(random)
		return w
	case 2, 3:
		w.venue, w.volume = pick(random, c.texts["printed-journal"]), fmt.Sprint(1+random.IntN(150))
	case 4:
		w.venue, w.volume = pick(random, journalsOfOurs), fmt.Sprint(1+random.IntN(150))
	case 5:
		w.kind, w.venue = "inproceedings", pick(random, c.texts["acronym"])
	default:
		w.kind, w.venue = "inproceedings", pick(random, c.texts["booktitle"])
		if random.IntN(3) == 0 {
			w.editors = pick(random, c.records).Authors
			w.editors = w.editors[:min(len(w.editors), 5)]
			w.publisher, w.place = pick(random, c.texts["printed-publisher"]), pick(random, c.texts["printed-location"])
		}
	}
	if random.IntN(4) > 0 {
		w.pages = fmt.Sprint(page, "-", page+random.IntN(30))
	}
	return w
}

// journalsOfOurs read much like titles, and the printed references have few such.
var journalsOfOurs = strings.Split("Journal of Machine Learning Research|Machine Learning|Neural Networks|Artificial Intelligence|"+
	"IEEE Transactions on Pattern Analysis and Machine Intelligence|Transactions on Machine Learning Research|Pattern Recognition|"+
	"Advances in neural information processing systems|Computational Linguistics|Nature Machine Intelligence|Physical Review Letters|"+
	"Phys. Rev. B|J. High Energy Phys.|Monthly Notices of the Royal Astronomical Society|Communications in Mathematical Physics|"+
	"Data Mining and Knowledge Discovery|Computer Vision and Image Understanding|Foundations and Trends in Machine Learning", "|")

func drawID(random *rand.Rand) string {
	return fmt.Sprintf("%02d%02d.%05d", 15+random.IntN(11), 1+random.IntN(12), 1+random.IntN(19999))
}

// sentenceCase leaves acronyms and coined names as they are.
func sentenceCase(title string) string {
	all := strings.Fields(title)
	for i := 1; i < len(all); i++ {
		if rest := string([]rune(strings.ReplaceAll(all[i], "-", "-\x00"))[1:]); !capitalInWord.MatchString(rest) && !strings.HasSuffix(all[i-1], ":") {
			all[i] = strings.ToLower(all[i])
		}
	}
	return strings.Join(all, " ")
}

var capitalInWord = regexp.MustCompile(`(?:^|[^\x00])\p{Lu}`)

func (w work) parts() []part {
	parts := []part{{w.year, tagger.Date}, {w.volume, tagger.Numbers}, {w.pages, tagger.Numbers}, {w.venue, tagger.Venue},
		{w.publisher, tagger.Publisher}, {w.place, tagger.Publisher}, {"arXiv", tagger.Identifier}, {"preprint", tagger.Identifier}}
	for label, people := range [][]string{tagger.Author: w.Authors, tagger.Editor: w.editors} {
		for word := range strings.FieldsSeq(tex.ToUnicode(strings.Join(people, " "))) {
			if len(letters(word)) > 1 {
				parts = append(parts, part{word, tagger.Label(label)})
			}
		}
	}
	return parts
}

// entries pairs each printed entry with its work. A style may print no title.
func entries(name string, texts []string, works []work, random *rand.Rand) (all []document) {
	for _, text := range texts {
		spelt := letters(tex.ToUnicode(text))
		best, most := work{}, 0
		for _, w := range works {
			length := 0
			for _, p := range append(w.parts(), part{text: w.Title}) {
				if strings.Contains(spelt, letters(p.text)) {
					length += len(p.text)
				}
			}
			if length > most {
				best, most = w, length
			}
		}
		d := document{name: name, text: text, parts: best.parts(), unknown: besideParts, rewrite: damage(random)}
		if title := letters(best.Title); most > 0 && strings.Contains(spelt, title[:min(len(title), 10)]) {
			d.parts = append(d.parts, part{best.Title, tagger.Title})
		}
		all = append(all, d)
	}
	return all
}

// printIn runs a program in a new folder that has some files, and returns one of its results.
func printIn(style string, files map[string]string, result string, command ...string) string {
	kept := filepath.Join(*printed, fmt.Sprint(*seed, "-", style, "-", result))
	if text, err := os.ReadFile(kept); err == nil && *printed != "" {
		return string(text)
	}
	dir := must(os.MkdirTemp("", "tagger"))
	defer os.RemoveAll(dir)
	for name, text := range files {
		check(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	cmd := exec.Command(must(exec.LookPath(command[0])), command[1:]...)
	cmd.Dir = dir
	_ = cmd.Run() // a style that fails prints nothing
	text, _ := os.ReadFile(filepath.Join(dir, result))
	if *printed != "" {
		check(os.WriteFile(kept, text, 0o600))
	}
	return string(text)
}

func drawWorks(c *corpus, random *rand.Rand, count int) (works []work) {
	for range count {
		works = append(works, drawWork(c, random))
	}
	return works
}

func inCSLStyles(c *corpus, random *rand.Rand) (all []document) {
	styles := must(filepath.Glob("/usr/share/citation-style-language/styles/*.csl"))
	for _, i := range random.Perm(len(styles))[:cslStyles] {
		style := strings.TrimSuffix(filepath.Base(styles[i]), ".csl")
		if testkit.HeldOut(style) {
			continue
		}
		works := drawWorks(c, random, citedInEach)
		var items []map[string]any
		for n, w := range works {
			items = append(items, w.csl(n))
		}
		files := map[string]string{"in.md": "---\nnocite: '@*'\n---\n", "refs.json": string(must(json.Marshal(items)))}
		text := printIn(style, files, "out.md", "pandoc", "in.md", "--citeproc", "--bibliography=refs.json", "--csl="+styles[i], "-t", "gfm-raw_html", "--wrap=none", "-o", "out.md")
		all = append(all, entries("a.md", strings.Split(text, "\n\n"), works, random)...)
	}
	return all
}

func (w work) csl(n int) map[string]any {
	item := map[string]any{
		"id":              fmt.Sprint("ref", n),
		"type":            map[string]string{"article": "article-journal", "inproceedings": "paper-conference", "misc": "article"}[w.kind],
		"title":           w.Title,
		"author":          names.OfRecord(w.Authors),
		"issued":          map[string]any{"raw": w.year},
		"container-title": w.venue,
		"volume":          w.volume,
		"page":            w.pages,
		"publisher":       w.publisher,
		"publisher-place": w.place,
		"URL":             w.link,
	}
	switch {
	case w.editors != nil:
		item["editor"] = names.OfRecord(w.editors)
	case w.kind == "misc":
		item["publisher"], item["number"], item["DOI"] = "arXiv", "arXiv:"+w.id, "10.48550/arXiv."+w.id
	case w.venue == "":
		item["container-title"] = "arXiv preprint arXiv:" + w.id
	}
	if w.link != "" && n%2 == 0 {
		item["accessed"] = map[string]any{"raw": fmt.Sprintf("2026-%02d-%02d", 1+n%12, 1+n%28)}
	}
	return item
}

// bibtexStyles come with LaTeX itself. Those that are listed twice are the most used.
const bibtexStyles = "plain abbrv alpha unsrt ieeetr acm siam apalike apalike plainnat plainnat abbrvnat unsrtnat amsplain amsalpha"

func inBibTeXStyles(c *corpus, random *rand.Rand) (all []document) {
	for n, style := range strings.Fields(bibtexStyles) {
		works := drawWorks(c, random, 12*citedInEach)
		var bib strings.Builder
		for i, w := range works {
			bib.WriteString(w.bibtex(i))
		}
		files := map[string]string{"refs.bib": bib.String(), "a.aux": `\citation{*}` + "\n" + `\bibstyle{` + style + "}\n" + `\bibdata{refs}` + "\n"}
		text, _, _ := strings.Cut(printIn(fmt.Sprint(style, n), files, "a.bbl", "bibtex", "a"), `\end{thebibliography}`)
		for _, item := range strings.Split(text, `\bibitem`)[1:] {
			var i int
			must(fmt.Sscanf(item[strings.Index(item, "{ref-"):], "{ref-%d}", &i))
			item = `\begin{thebibliography}{9}` + "\n" + `\bibitem` + item + `\end{thebibliography}`
			all = append(all, entries("a.bbl", []string{item}, works[i:i+1], random)...)
		}
	}
	return all
}

func (w work) bibtex(n int) string {
	fields := [][2]string{
		{"title", w.Title}, {"author", strings.Join(w.Authors, " and ")}, {"editor", strings.Join(w.editors, " and ")},
		{"journal", w.venue}, {"booktitle", w.venue}, {"year", w.year}, {"volume", w.volume}, {"pages", w.pages},
		{"publisher", w.publisher}, {"address", w.place}, {"url", w.link},
	}
	if w.venue == "" {
		fields[3][1] = []string{"arXiv preprint arXiv:", "CoRR, abs/", "ArXiv, abs/"}[n%3] + w.id
		fields[4] = [2]string{"note", map[string]string{"misc": "arXiv:" + w.id}[w.kind]}
	}
	text := fmt.Sprintf("@%s{ref-%d", w.kind, n)
	for _, field := range fields {
		if field[1] != "" {
			text += ",\n" + field[0] + "={" + tex.Escape(tex.ToUnicode(field[1])) + "}"
		}
	}
	return text + "}\n"
}
