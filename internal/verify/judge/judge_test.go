package judge_test

import (
	"bufio"
	"bytes"
	"cmp"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

var now = time.Date(2026, 3, 10, 15, 0, 0, 0, time.UTC)

func records() []arxiv.Paper {
	accepted := sample.Paper("2402.00001", "KETTLE: Boiling Water with Sparse Mixtures of Heaters", "We heat water with few coils.",
		"Pál Erdős", "Christopher Hesse", "Joris van der Zee")
	accepted.Comment = "Accepted at ICML 2024"
	return append(sample.Papers(), accepted,
		sample.Paper("2402.00002", "Predicting Withdrawal from Online Courses", "Students who have withdrawn are seldom asked why.", "Dele Akinmoro"))
}

func judged(ref cite.Reference) judge.Verdict {
	for _, p := range records() {
		if p.ID.Base == ref.ID.Base {
			return judge.Judge(ref, judge.Facts{Latest: new(paper.WorkOf(&p))}, now)
		}
	}
	return judge.Judge(ref, judge.Facts{Absent: true}, now)
}

// expectVerdicts takes pairs of a text and its verdicts, such as "mismatch title:error, exists".
func expectVerdicts(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		var got []string
		refs := cite.Read("-", c[0]).References
		for _, ref := range refs {
			v := judged(ref)
			verdict := string(v.Status)
			for _, f := range v.Findings {
				verdict += " " + f.Code + ":" + string(f.Level)
				if f.Cited == "" || f.Actual == "" && f.Level != judge.Note {
					t.Errorf("%s: a side is missing from %+v", c[0], f)
				}
			}
			got = append(got, verdict)
		}
		if strings.Join(got, ", ") != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], strings.Join(got, ", "), c[1])
		}
	}
}

// kettle is an entry for 2402.00001; an empty title or author is the right one.
func kettle(title, author, more string) string {
	return "@misc{k, eprint = {2402.00001}, title = {" + cmp.Or(title, "{KETTLE}: Boiling water with sparse mixtures of heaters") +
		"}, author = {" + cmp.Or(author, `Erd{\H o}s, P. and Hesse, Chris and van der Zee, J.`) + "}, " + more + "}"
}

func TestStatuses(t *testing.T) {
	t.Parallel()
	expectVerdicts(t, [][2]string{
		{kettle("", "", ""), "verified"},
		{"arXiv:2403.00012", "exists"},
		{"arXiv:2403.00013", "not_found"},
		{"arXiv:2413.00001, arXiv:2701.00001, arXiv:2401.XXXXX", "invalid, invalid, invalid"},
		{"arXiv:2603.00001, arXiv:2602.00001", "unchecked, not_found"},
	})
}

func TestFindings(t *testing.T) {
	t.Parallel()
	expectVerdicts(t, [][2]string{
		{kettle("Reward Models Are Overconfident", "", ""), "mismatch title:error"},
		{kettle("KETTLE: Boiling water with dense mixtures of heaters", "", ""), "verified title:warning"},
		{kettle("KETTLE: Boiling water with dense mixtures of heaters", "Ann Smith and Bo Jones", ""), "mismatch title:warning authors:error"},
		{kettle("KETTLE: Boiling Water for Large Thirsty Hungry Households", "", ""), "exists title:warning"},
		{kettle("", "Ann Smith and Bo Jones and Chris Hesse", ""), "mismatch authors:error"},
		{kettle("", "Pal Erdos and Chris Hesse and Bo Jones", ""), "verified authors:warning"},
		{kettle("", "Pal Erdos and Martin Hesse and others", ""), "verified authors:warning"},
		{kettle("", "", "year = 2021"), "verified year:warning"},
		{kettle("", "", "year = 2031"), "verified year:warning"},
		{kettle("", "", "year = 2025, booktitle = {International Conference on Machine Learning}"), "verified"},
		{kettle("", "", "booktitle = {NeurIPS}"), "verified venue:warning"},
		{kettle("", "", "journal = {Teapot Letters}"), "verified venue:note"},
		{"arXiv:2403.00012v999", "mismatch version:error"},
		{"arXiv:2403.00012v1", "exists superseded:note"},
		{"arXiv:2105.00009", "exists withdrawn:warning"},
		{"arXiv:2402.00002", "exists"},
		{`They report that "preference tuning raises expected calibration error … while accuracy barely moves" (arXiv:2403.00012).`, "exists"},
		{`They report that "preference tuning always makes models better calibrated" (arXiv:2403.00012).`, "exists quote:note"},
		{`They report that "preference tuning lowers expected calibration error" (arXiv:2403.00012).`, "exists quote:warning"},
		{"They say that \"tuning always makes the models humble\" [1].\n\n[1] arXiv:2403.00012", "exists quote:note"},
		{"> Tuning always makes the models more humble.\n> — arXiv:2403.00012", "exists quote:note"},
		{"Volcanic ash fertilises coffee plantations in Guatemala (arXiv:2403.00012).", "exists unrelated:warning"},
	})
}

func TestAnotherPapersTitleInFreeText(t *testing.T) {
	t.Parallel()
	var cases [][2]string
	for _, form := range []string{
		"[TITLE](https://arxiv.org/abs/ID)", "- **TITLE** (arXiv:ID)", `See "TITLE" (arXiv:ID).`, "ID: TITLE", "- TITLE. arXiv:ID",
		"Oskvold, M. (2024). *TITLE*. arXiv:ID.", "### TITLE\n\nhttps://arxiv.org/abs/ID", "Title: TITLE\narXiv: ID",
		"| Paper | Link |\n|-|-|\n| TITLE | [arXiv](https://arxiv.org/abs/ID) |", "- TITLE [[paper](https://arxiv.org/abs/ID)] [[code](https://example.org)]",
		"1. TITLE\n   https://arxiv.org/abs/ID", "《TITLE》（arXiv：ID）", "`TITLE <https://arxiv.org/abs/ID>`_", "[[https://arxiv.org/abs/ID][TITLE]]",
		"Oskvold, M. (2024) 'TITLE', arXiv preprint arXiv:ID.",
	} {
		fill := func(title string) string {
			return strings.NewReplacer("TITLE", title, "ID", "2403.00012").Replace(form)
		}
		cases = append(cases, [2]string{fill("Calibration After Preference Tuning"), "verified"}, [2]string{fill("Folding Laundry with Soft Robot Hands"), "mismatch title:error"})
	}
	expectVerdicts(t, cases)
}

func TestNoFalseAccusation(t *testing.T) {
	t.Parallel()
	expectVerdicts(t, [][2]string{
		{"[paper](https://arxiv.org/abs/2402.00001)", "exists"},
		{"[BERT](https://arxiv.org/abs/2402.00001)", "exists"},
		{"[The Original Kettle Paper](https://arxiv.org/abs/2402.00001)", "exists"},
		{"[Erdős et al., 2024](https://arxiv.org/abs/2402.00001)", "exists"},
		{"[Read the Full Text Here](https://arxiv.org/abs/2402.00001)", "exists"},
		{"[View PDF on arXiv](https://arxiv.org/abs/2402.00001)", "exists"},
		{"It is [cheaper to heat water with few coils](https://arxiv.org/abs/2402.00001).", "exists"},
		{"- arXiv:2402.00001: Shows that a few coils are enough to heat water", "exists"},
		{"## Recent Work on Household Energy Use\n\n- arXiv:2402.00001\n- arXiv:2403.00012", "exists, exists"},
		{"## Further Reading and Related Work\n\n- arXiv:2402.00001", "exists"},
		{"Large Language Models (arXiv:2403.00012, arXiv:2311.00007) need calibration.", "exists, exists"},
		{`Both "Reward Models Are Overconfident" (arXiv:2311.00007) and "A Survey of Sensor Calibration" (arXiv:2207.00003) agree.`, "verified, verified"},
		{"Read arXiv:2311.00007 (Reward Models Are Overconfident) and arXiv:2207.00003 (A Survey of Sensor Calibration).", "verified, verified"},
		{"Unlike Smith et al. (2019), we measure calibration directly (arXiv:2403.00012).", "exists"},
		{"Calibration suffers [@arxiv:2403.00012].", "exists"},
		{kettle("Boiling Water with Sparse Mixtures of Heaters", "", ""), "verified"},
		{kettle("KETTLE", "", ""), "verified"},
		{kettle("", "{Kettle Team}", ""), "verified"},
		{kettle("", "Erdos, Pal and others", ""), "verified"},
		{`[Online calibration with √T regret](https://arxiv.org/abs/2001.00021)`, "verified"},
		{`@misc{k, title = {Q\&A at 100\% accuracy}, eprint = {1906.00005}}`, "verified"},
	})
}

func TestAnEntityInATitleIsItsCharacter(t *testing.T) {
	t.Parallel()
	if written, plain := judge.TitleKey("Kettles&#39; Coils"), judge.TitleKey("Kettles' Coils"); written != plain {
		t.Errorf("got %q and %q", written, plain)
	}
}

func TestATitleIsOnlyFixedForASlip(t *testing.T) {
	t.Parallel()
	record := records()[6]
	for title, fixed := range map[string]bool{
		"KETTLE: Boiling water with sparse mixture of heaters":      true,
		"KETTLE: Boiling water with sprase mixtures of heaters":     true,
		"KETTLE: Boiling the water with sparse mixtures of heaters": true,
		"KETTLE 2: Boiling water with sparse mixtures of heaters":   false,
		"KETTLE2: Boiling water with sparse mixtures of heaters":    false,
		"KETTLE: Boiling water with sparse mixtures of heaters II":  false,
		"KETTLE: Boiling milk with sparse mixtures of heaters":      false,
		"KETTLE: Boiling water without sparse mixtures of heaters":  false,
	} {
		searched := map[string][]paper.Work{judge.TitleKey(title): nil}
		v := judge.Judge(cite.Read("a.bib", kettle(title, "", "year = 2021")).References[0], judge.Facts{Latest: new(paper.WorkOf(&record)), Titled: searched}, now)
		if (v.Fixes.Title != "") != fixed || v.Fixes.Year != 0 {
			t.Errorf("%s: %+v", title, v.Fixes)
		}
	}
}

func TestRealTitleDriftIsNoError(t *testing.T) {
	t.Parallel()
	table, err := os.ReadFile(testkit.Data(t, "title-drift.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	known, inTable := map[string]arxiv.Paper{}, words.Set(string(table))
	for _, p := range rig.SomeRealPapers(t, func(l rig.RealLine) bool { return inTable[l.ID] }) {
		known[p.ID.Base] = p
	}
	rows := bufio.NewScanner(bytes.NewReader(table))
	for rows.Scan(); rows.Scan(); {
		row := strings.Split(rows.Text(), "\t")
		record := sample.Paper(row[0], row[2], known[row[0]].Abstract)
		for _, text := range []string{"@misc{k, title = {" + row[1] + "}, eprint = {" + row[0] + "}}", "[" + row[1] + "](https://arxiv.org/abs/" + row[0] + ")"} {
			if v := judge.Judge(cite.Read("-", text).References[0], judge.Facts{Latest: new(paper.WorkOf(&record))}, now); v.Status.Fails() {
				t.Errorf("%s: %+v", text, v.Findings)
			}
		}
	}
}
