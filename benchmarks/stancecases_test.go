package benchmarks

import (
	"flag"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/claim"
	"github.com/papersift/papersift/internal/verify/judge"
)

// The sets of claims. The first three are SciFact's labels.
const (
	contradicts = "contradicts"
	supports    = "supports"
	neutral     = "neutral"
	reversed    = "reversed"
	faithful    = "faithful"
	ofBody      = "true of a body"
	realCiting  = "real citing sentences"
)

var split = flag.Uint("split", 0, "seeds the choice of the claims that are held out; the built-in weights come from 0")

// stanceCase is a claim about a paper.
type stanceCase struct {
	set      string
	paper    arxiv.Paper
	body     *fulltext.Text
	claim    cite.Claim
	evidence []string // the labelled sentences
}

// heldOut goes by the paper, so that no abstract is in both halves.
func (c stanceCase) heldOut() bool {
	return crc32.Update(uint32(*split), crc32.IEEETable, []byte(c.paper.Title))%2 == 1
}

func stated(text string) cite.Claim { return cite.Claim{Text: text, Own: text} }

func stanceCases(tb testing.TB) []stanceCase {
	papers, _ := realPapers(tb)
	records := map[string]arxiv.Paper{}
	for _, p := range papers {
		records[p.ID.Base], records[judge.TitleKey(p.Title)] = p, p
	}
	return slices.Concat(sciFact(tb), reversals(tb, records), citingSentences(tb, records))
}

func sciFact(tb testing.TB) (cases []stanceCase) {
	type labelled struct {
		Claim, Title, Label string
		Abstract            []string
		Evidence            []int
	}
	for _, l := range jsonLines[labelled](tb, "labelled/claims-dev.jsonl.gz") {
		c := stanceCase{set: l.Label, paper: arxiv.Paper{Title: l.Title, Abstract: strings.Join(l.Abstract, " ")}, claim: stated(l.Claim)}
		for _, i := range l.Evidence {
			c.evidence = append(c.evidence, l.Abstract[i])
		}
		cases = append(cases, c)
	}
	return cases
}

func reversals(tb testing.TB, records map[string]arxiv.Paper) (cases []stanceCase) {
	table, err := os.ReadFile(testkit.Fixture("reversals.tsv"))
	noError(tb, err)
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		cells := strings.Split(row, "\t")
		p := records[cells[0]]
		cases = append(cases, stanceCase{set: reversed, paper: p, claim: stated(cells[1])}, stanceCase{set: faithful, paper: p, claim: stated(cells[2])})
	}
	return cases
}

// citingSentences are those of the real papers that cite one of the records, by its id or its title.
func citingSentences(tb testing.TB, records map[string]arxiv.Paper) (cases []stanceCase) {
	bodies := realBodies(tb)
	for _, page := range realPages(tb) {
		s, err := bodies.Service.FullText.Select(tb.Context(), fulltext.Args{ID: page.id, Whole: true})
		noError(tb, err)
		documents := []cite.Document{cite.Read("paper.md", report.Reading(s)+"\n"+report.References(s.Text))}
		cite.Attach(documents)
		for _, ref := range append(documents[0].References, documents[0].WithoutID...) {
			p, known := records[ref.ID.Base]
			for _, title := range ref.Titles {
				if !known {
					p, known = records[judge.TitleKey(title.Text)]
				}
			}
			for _, c := range ref.Claims {
				if known && p.ID.Base != page.id && claim.Says(c, p.Title, p.Authors) {
					cases = append(cases, stanceCase{set: realCiting, paper: p, claim: c})
				}
			}
		}
	}
	return cases
}

// ofBodies sets the last two sentences of each abstract against the paper's body alone. None is tuned on.
func ofBodies(tb testing.TB) (cases []stanceCase) {
	for _, p := range askedPapers(tb) {
		body, sentences := p.text(), words.Sentences(p.Abstract)
		body.Passages = body.Passages[1:]
		for _, sentence := range sentences[max(len(sentences)-2, 0):] {
			cases = append(cases, stanceCase{set: ofBody, paper: arxiv.Paper{Title: p.Title}, body: body, claim: stated(sentence)})
		}
	}
	return cases
}
