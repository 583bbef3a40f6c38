package links_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/inbox/links"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/text/words"
)

// withRealTexts has read the real papers on language models.
func withRealTexts(tb testing.TB) (r *rig.Rig, papers []arxiv.Paper, texts map[string]*fulltext.Text) {
	folder := testkit.Data(tb, "fulltext")
	r = rig.New(tb, sample.Papers())
	expect.NoError(tb, r.Arxiv.LoadBodies(folder))
	records, err := standin.Load(filepath.Join(folder, "papers.jsonl"))
	expect.NoError(tb, err)
	texts = map[string]*fulltext.Text{}
	for _, record := range records {
		if id := record.ID.Base; id >= "2305" && id < "2405" && id != "2403.06634" { // whose conversion failed
			p, err := r.Service.FullText.Record(tb.Context(), id)
			expect.NoError(tb, err)
			texts[id], err = r.Service.FullText.Read(tb.Context(), p)
			expect.NoError(tb, err)
			papers = append(papers, p)
		}
	}
	return r, papers, texts
}

// hasEntryFor reports whether a line has the paper's title and two of its authors. It owes nothing to the tagger.
func hasEntryFor(list string, p arxiv.Paper) bool {
	title := words.Spaced(p.Title)
	for line := range strings.Lines(list) {
		if !strings.Contains(line, title) {
			continue
		}
		absent := func(author string) bool {
			return !slices.ContainsFunc(words.Split(author), func(name string) bool { return len(name) > 1 && strings.Contains(line, " "+name+" ") })
		}
		if len(slices.DeleteFunc(slices.Clone(p.Authors), absent)) >= min(2, len(p.Authors)) {
			return true
		}
	}
	return false
}

func TestRealReferenceLists(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it fills a library")
	}
	r, papers, texts := withRealTexts(t)
	l, library := linksOf(t, r, r.Service)
	byID, err := l.Cited(t.Context(), papers)
	expect.NoError(t, err)

	// The library gets every real record whose title is anywhere in a list, be it only as part of another.
	lists := map[string]string{}
	var everything string
	for id, text := range texts {
		for _, reference := range text.References {
			lists[id] += words.Spaced(reference.Text) + "\n"
		}
		everything += lists[id]
	}
	openings := map[string]bool{}
	all := strings.Fields(everything)
	for i := range len(all) - 1 {
		openings[all[i]+" "+all[i+1]] = true
	}
	records := rig.SomeRealPapers(t, func(line rig.RealLine) bool {
		_, title, _ := strings.Cut(string(line.JSON), `"title":"`)
		title, _, _ = strings.Cut(title, `","`)
		parts := words.Split(title)
		return len(parts) > 1 && openings[parts[0]+" "+parts[1]] && strings.Contains(everything, words.Spaced(title))
	})
	expect.NoError(t, library.Add(t.Context(), records))
	cited, err := l.Cited(t.Context(), papers)
	expect.NoError(t, err)

	citers := map[string]int{}
	var byTitle, missed int
	expect.Equal(t, "GPT-3 is found only by its title", slices.Contains(byID["2305.18290"], "2005.14165"), false)
	for id, works := range cited {
		for _, work := range works {
			citers[work]++
		}
		for _, p := range records {
			isListed := hasEntryFor(lists[id], p)
			switch isFound := slices.Contains(works, p.ID.Base); {
			case slices.Contains(byID[id], p.ID.Base):
			case isFound && !isListed:
				t.Errorf("%s does not cite %s, %q", id, p.ID, p.Title)
			case isFound:
				byTitle++
			case isListed:
				missed++
				t.Logf("%s may cite %s, %q", id, p.ID, p.Title)
			}
		}
	}
	t.Logf("%d texts cite %d works; %d links are by title, and %d may be missed, in a library of %d", len(cited), len(citers), byTitle, missed, len(records))
	if byTitle < 4*missed || byTitle < 20 {
		t.Errorf("%d links by title, and %d missed", byTitle, missed)
	}
	// GPT-3, which is mostly cited with no id; then LLaMA, Llama 2, GPT-4 and the scaling laws.
	for work, least := range map[string]int{"2005.14165": 7, "2302.13971": 5, "2307.09288": 4, "2303.08774": 5, "2001.08361": 5} {
		if citers[work] < least {
			t.Errorf("%s is cited by %d", work, citers[work])
		}
	}
}

// BenchmarkCited asks about 700 papers, of which 80 have stored answers and a few have texts.
func BenchmarkCited(b *testing.B) {
	r, papers, _ := withRealTexts(b)
	others := sample.Numbered(700 - len(papers))
	r.Arxiv.Add(others...)
	for i, p := range others[:80] {
		for _, work := range others[i+1 : i+51] {
			r.Arxiv.Refer(p.ID.Base, standin.Citer{ID: work.ID.Base})
		}
	}
	papers = append(others, papers...)
	l, library := linksOf(b, r, r.Service)
	expect.NoError(b, l.Ask(b.Context(), papers))
	for _, name := range []string{"first", "again"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if name == "first" {
					l = links.New(r.Service.Catalogs, r.Service.FullText, library)
				}
				_, err := l.Cited(b.Context(), papers)
				expect.NoError(b, err)
			}
		})
	}
}
