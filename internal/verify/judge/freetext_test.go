package judge_test

import (
	"strings"
	"testing"
)

// expectOfKettle is expectVerdicts with placeholders for the parts of 2402.00001.
func expectOfKettle(t *testing.T, cases [][2]string) {
	t.Helper()
	fill := strings.NewReplacer("$URL", "https://arxiv.org/abs/2402.00001", "$ID", "arXiv:2402.00001",
		"$TITLE", "KETTLE: Boiling Water with Sparse Mixtures of Heaters", "$OTHER", "Folding Laundry with Soft Robot Hands")
	for i := range cases {
		cases[i][0] = fill.Replace(cases[i][0])
	}
	expectVerdicts(t, cases)
}

func TestLabelsAreNotTitles(t *testing.T) {
	t.Parallel()
	expectOfKettle(t, [][2]string{
		{"- **Best Overall Choice for Production**: KETTLE ($ID), since it is cheap.", "exists"},
		{"- **Best Overall Choice for Production**: Erdős et al. ($ID)", "exists"},
		{"## Recommended Starting Point for Beginners\n\n- [Erdős et al., 2024]($URL)", "exists"},
		{"[Google's famous paper that boiled it all]($URL)", "exists"},
		{"- Week 3: Introduction to Domestic Water Physics — $URL", "exists"},
		{"| Method | Use case | Paper |\n|-|-|-|\n| KETTLE | Cheap Tea on a Single Socket | $URL |", "exists"},
		{"We train with Adam (Kingma and Ba, 2015) and KETTLE ($ID).", "exists"},
		{"We use Adam (Kingma and Ba, 2015), KETTLE ($ID) and water.", "exists"},
		{"- Best Overall Choice for Production: KETTLE, $ID", "exists"},
		{"| Best Overall Choice for Production | KETTLE | $URL |", "exists"},
		{"### Most Influential Work of the Decade\nErdős et al. (2024), $URL", "exists"},
		{"We adopt the Scaled Coil Placement Mechanism by Erdős et al. ($ID).", "exists"},
		{"Reference: Section 3 of the original heater work, $ID", "exists"},
		{`Unlike "$OTHER", the heater ($ID) is small.`, "exists"},
		{`See Section 3.2, "Scaled Coil Placement Rules", in $ID.`, "exists"},
		{"- Erdős et al., ICML 2024 (Microsoft Research, Redmond, Washington), $ID", "exists"},
		{"- **$TITLE** — Georgia Tech, Princeton University — $ID", "verified"},
		{"Ein Überblick über diese Architektur findet sich in $ID.", "exists"},
		{"## $TITLE\n\nIt is old.\n\n- **Worth Reading Twice Over Lunch** ($ID)", "verified"},
	})
}

func TestLayoutsKeepTheirTitles(t *testing.T) {
	t.Parallel()
	const next = "https://arxiv.org/abs/2403.00012"
	var cases [][2]string
	for form, rest := range map[string]string{
		"### 1. 📄 **@**\n👥 *Pál Erdős, Chris Hesse* (2024)  \n🔗 [$ID]($URL)  \n**Why it matters:** A solid baseline.": "",
		"* **Paper:** @\n* **Authors:** Pál Erdős\n* **Link:** $URL":                                                  "",
		"[1] $ID [pdf, html, other]\n@\nSubjects: Physics":                                                            "",
		"* @\n:PROPERTIES:\n:URL: $URL\n:END:":                                                                        "",
		"- [2024] @ [[paper]($URL)]":                                                                                  "",
		`This builds on "@" ($ID).`:                                                                                   "",
		"url,title\n$URL,\"@\"\n" + next + `,"Calibration After Preference Tuning"`:                                   ", verified",
		"@\n$URL\nCalibration After Preference Tuning\n" + next:                                                       ", verified",
		"$URL\n@\n" + next + "\nCalibration After Preference Tuning":                                                  ", verified",
	} {
		cases = append(cases,
			[2]string{strings.Replace(form, "@", "$TITLE", 1), "verified" + rest},
			[2]string{strings.Replace(form, "@", "$OTHER", 1), "mismatch title:error" + rest})
	}
	expectOfKettle(t, cases)
}

func TestAnotherTitleBesideTheRightAuthorsIsAnErrorOnlyInAnEntry(t *testing.T) {
	t.Parallel()
	const inEntry, inProse = "mismatch title:error", "exists title:warning"
	var cases [][2]string
	for form, want := range map[string]string{
		"[1] ERDOS P, HESSE C. @[J]. arXiv preprint $ID, 2024.":   inEntry,
		"[Hesse2024] Pál Erdős, Chris Hesse. @, 2024. $ID.":       inEntry,
		"Erdős, P., Hesse, C.: @. arXiv preprint $ID (2024)":      inEntry,
		"$ID\n@\nPál Erdős, Chris Hesse":                          inProse,
		"A good place to start is @ by Erdős, available at $URL.": inProse,
	} {
		cases = append(cases,
			[2]string{strings.Replace(form, "@", "$TITLE", 1), "verified"},
			[2]string{strings.Replace(form, "@", "$OTHER", 1), want})
	}
	expectOfKettle(t, cases)
}

func TestWrongPartsInFreeText(t *testing.T) {
	t.Parallel()
	expectOfKettle(t, [][2]string{
		{`"Calibration After Preference Tuning for Quantum Chemistry and Drug Design" arXiv:2403.00012`, "mismatch title:error"},
		{`"KETTLE: Boiling Milk with Sparse Mixtures of Heaters" $ID`, "exists title:warning"},
		{`"KETTLE: Boiling Water with a Sparse Mixture of Heaters" $ID`, "verified title:warning"},
		{"- KETTLE: Boiling Water with Sparse ... - arXiv $URL", "verified"},
		{"- Heating Sparse Water with Few ... - arXiv $URL", "mismatch title:error"},
		{"- $TITLE, Geoffrey Hinton, Yann LeCun, 2024, $ID", "verified authors:warning"},
		{"- $TITLE, Geoffrey Hinton, Yann LeCun, Yoshua Bengio, 2024, $ID", "mismatch authors:error"},
		{"- **$OTHER** (Erdős et al., 2024) $ID", "mismatch title:error"},
		{"- $TITLE, Pál Erdős, Chris Hesse, 2024, $ID", "verified"},
		{`- "$TITLE" by Hinton ($ID)`, "verified authors:warning"},
		{`- **$OTHER** ($ID) builds on "$TITLE".`, "exists title:warning"},
		{`- **$OTHER** ($ID). Many readers also like to look at $TITLE.`, "exists title:warning"},
		{`See $ID, "Why Boil? Folding Laundry with Soft Hands", for more. See arXiv:2403.00012.`, "mismatch title:error, exists"},
	})
}

func TestABareReferenceIsHeldToTheSentencesThatCiteIt(t *testing.T) {
	t.Parallel()
	expectOfKettle(t, [][2]string{
		{"Sparse heaters boil faster [1].\n\n[1] $URL", "exists"},
		{"Soft robot hands fold laundry [1].\n\n[1] $URL", "exists unrelated:warning"},
		{"Soft robot hands fold laundry [1, 2].\n\n[1] $URL", "exists"},
		{"It was later extended by several groups in industry [1].\n\n[1] $URL", "exists"},
		{strings.Repeat("Soft robot hands fold laundry [1]. ", 5) + "They need hot water [1].\n\n[1] $URL", "exists"},
		{`They write that "the coils are made of gold" [1].` + "\n\n[1] $TITLE. $ID", "verified quote:note"},
		{`We prompt with "boil some water for me please" as in their tests [1].` + "\n\n[1] $TITLE. $ID", "verified"},
		{"Soft robot hands fold laundry [1]. They need hot water [1].\n\n[1] $URL", "exists"},
		{"Soft robot hands fold laundry [1].\n\n[1] Erdős et al. $TITLE. $ID", "verified"},
	})
}

func TestALinkThatShowsAnotherID(t *testing.T) {
	t.Parallel()
	expectOfKettle(t, [][2]string{
		{"[arXiv:2403.00012]($URL)", "exists, exists link:warning"},
		{"[$IDv1]($URL)", "exists"},
	})
}
