package benchmarks

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

// stringScore is for references that people printed, and that the tagger was not trained on.
type stringScore struct {
	papers, others tally // whose title has exactly the right words
	sureAndWrong   tally // of the papers: a sure title that neither holds nor is in the right one
}

var tag = regexp.MustCompile(`</?\w+>`)

// measureStrings reads each as the one entry of a list. A paper has an author, a title, a venue and a date.
func measureStrings(tb testing.TB) (score stringScore) {
	for _, line := range jsonLines[struct{ Fields [][2]string }](tb, "labelled/reference-strings-dev.jsonl.gz") {
		fields, text := map[string]string{}, ""
		for _, field := range line.Fields {
			fields[field[0]] += field[1]
			if field[0] != "citation-number" {
				text += " " + field[1]
			}
		}
		if fields["title"] == "" || !testkit.HeldOut(fields["title"]) {
			continue
		}
		d := cite.Read("refs.txt", "References\n\n[1]"+text)
		var ref cite.Reference
		if all := append(d.References, d.WithoutID...); len(all) > 0 {
			ref = all[0]
		}
		got, want := strings.Join(words.Split(judge.TitleToFind(ref)), ""), strings.Join(words.Split(tag.ReplaceAllString(fields["title"], "")), "")
		if fields["author"] == "" || fields["date"] == "" || fields["journal"]+fields["container-title"] == "" {
			score.others.add(got == want)
			continue
		}
		score.sureAndWrong.add(ref.Title().Chance >= cite.Sure && !strings.Contains(got, want) && !strings.Contains(want, got))
		if !score.papers.add(got == want) && *showHeldOut {
			fmt.Printf("%s\n    read %+v\n", text, ref.Titles)
		}
	}
	return score
}

func BenchmarkPrintedReferences(b *testing.B) {
	s := measureStrings(b)
	s.papers.report(b, "papers-exact")
	s.sureAndWrong.report(b, "papers-sure-and-wrong")
	s.others.report(b, "other-works-exact")
}

func TestAccuracyOnPrintedReferences(t *testing.T) {
	usesRealData(t)
	s := measureStrings(t)
	s.papers.atLeast(t, "papers' titles read exactly", 0.955)
	s.sureAndWrong.atMost(t, "papers with a sure title that is another text", 0.01)
}
