package report_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
)

const bibName = "my refs.bib"

func patchService(t *testing.T) *core.Service {
	return rig.New(t, append(sample.Papers(), sample.Paper("math/0309001", "Knots in Kettle Cords", "They tangle.", "Ann Smith"))).Service
}

func patchOf(t *testing.T, service *core.Service, text string, paths ...string) (patch []byte, notes []string) {
	t.Helper()
	p := report.NewPatch(verified(t, service, verify.Options{}, text, paths...), report.PatchOptions{})
	return p.Diff, p.Notes
}

// verified saves text in a new working folder, and verifies the paths.
func verified(t *testing.T, service *core.Service, o verify.Options, text string, paths ...string) verify.Result {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile(bibName, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	here, _ := os.Getwd()
	var documents []cite.Document
	for _, path := range paths {
		found, err := cite.Files{}.ReadPath(t.Context(), strings.Replace(path, "$PWD", here, 1))
		if err != nil {
			t.Fatal(err)
		}
		documents = append(documents, found...)
	}
	v, err := service.Verifier.VerifyWith(t.Context(), documents, o)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func expectApplied(t *testing.T, patch []byte, want string) {
	t.Helper()
	git := exec.Command(testkit.Program(t, "git"), "apply")
	here, _ := os.Getwd()
	git.Stdin, git.Env = bytes.NewReader(patch), []string{"GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES=" + filepath.Dir(here)}
	if output, err := git.CombinedOutput(); err != nil {
		t.Fatalf("git apply: %v\n%s\n%s", err, output, patch)
	}
	if got, _ := os.ReadFile(bibName); string(got) != want {
		t.Errorf("got\n%q\nwant\n%q", got, want)
	}
}

// In faulty, «a→b» is a fault and its correction.
const faulty = `@misc{2207.00003, note = {Café}, title = {Reward Models Are Overconfident}, author = {Akinmoro, Dele}, eprint = {«2207.00003v1→2311.00007»},
  url = {https://arxiv.org/abs/«2207.00003→2311.00007»}}
@misc{b,
  title = {A Survey of Sensor Calibration},
  author = «"Ann Smith and
     Bo Jones"→{Taishen, Ruoxin and Zeeuwen, Bram}»,
  eprint = {2207.00003},
}
% 1
% 2
% 3
% 4
% 5
@misc{c, title = {Knots in Kettle Cords}, eprint = {«math.GT/0309001v4→math/0309001»}, url = {arxiv.org/abs/«math/0309001v4→math/0309001»}}
@misc{d, note = {Café}, title = {Calibration After Preference Tuning}, year = «2019→{2024}» , eprint = {«2403.00012v9→2403.00012»}}
`

func beforeAndAfter(text string) (before, after string) {
	for part := range strings.SplitSeq(text, "»") {
		same, fault, _ := strings.Cut(part, "«")
		wrong, right, _ := strings.Cut(fault, "→")
		before, after = before+same+wrong, after+same+right
	}
	return before, after
}

// git looks for a hunk at its line in the new file, and of two alike places takes the nearer.
func TestEachHunkGivesItsLineInTheNewFile(t *testing.T) {
	const entry = "@misc{%s, title = {Calibration After Preference Tuning}, year = 2019, eprint = {2403.00012}}\n"
	text := fmt.Sprintf(entry+"%%\n%%\n%%\n"+entry+strings.Repeat("%%\n", 10)+entry, "a", "b", "c")
	patch, _ := patchOf(t, patchService(t), text, bibName)
	if !bytes.Contains(patch, []byte("@@ -13,4 +13,4 @@")) {
		t.Errorf("the second hunk is not at line 13 of both files:\n%s", patch)
	}
}

func TestPatchAppliesAndChangesNothingElse(t *testing.T) {
	service := patchService(t)
	// A year is corrected only once nothing worse is wrong.
	text := strings.Replace(faulty, "«2403.00012v9→2403.00012»", "2403.00012", 1)
	for name, saved := range map[string]string{
		"plain": text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "BOM": "\ufeff" + text, "no final newline": strings.TrimSpace(text),
		"Latin-1": strings.ReplaceAll(text, "é", "\xe9"), "mixed encodings": strings.ReplaceAll(text, "é", "\xe9 茶"),
		"one line":    strings.NewReplacer("\n", " ", "%", "").Replace(text),
		"punctuation": strings.ReplaceAll(text, "é", "é，ﬁ\u00a0（茶）。 \u200b"),
	} {
		t.Run(name, func(t *testing.T) {
			before, after := beforeAndAfter(saved)
			patch, _ := patchOf(t, service, before, bibName)
			expectApplied(t, patch, after)
		})
	}
}

func TestPatchHoweverTheFileIsNamed(t *testing.T) {
	service := patchService(t)
	before, after := beforeAndAfter(strings.Replace(faulty, "«2019→{2024}»", "2024", 1))
	for _, paths := range [][]string{{"./" + bibName}, {"$PWD"}, {".", bibName, "$PWD"}} {
		patch, _ := patchOf(t, service, before, paths...)
		expectApplied(t, patch, after)
	}
}

func TestNoPatchWhereThePaperMeantIsInDoubt(t *testing.T) {
	service := patchService(t)
	for name, fields := range map[string]string{
		"an unknown title":            "title = {Folding Laundry with Soft Hands}, author = {Taishen, Ruoxin}, eprint = {2207.00003}",
		"one's title, one's authors":  "title = {Reward Models Are Overconfident}, author = {Taishen, Ruoxin}, eprint = {2207.00003}",
		"a near title, other authors": "title = {A Survey of Camera Calibration}, author = {Smith, Ann}, eprint = {2207.00003}",
		"a sequel":                    "title = {A Survey of Sensor Calibration II}, author = {Taishen, Ruoxin}, eprint = {2207.00003}",
		"a published version":         "title = {A Survey of Sensor Calibration}, author = {Smith, Ann}, journal = {Teapot Letters}, eprint = {2207.00003}",
		"two ids":                     "title = {Reward Models Are Overconfident}, author = {Akinmoro, Dele}, eprint = {2207.00003}, url = {arxiv.org/abs/1906.00005}",
		"a broken entry":              "title = {A Survey of Sensor Calibration}, year = 2001, eprint = {2207.00003}, note = {{",
	} {
		if patch, _ := patchOf(t, service, "@misc{k, "+fields+"}\n", bibName); len(patch) > 0 {
			t.Errorf("%s:\n%s", name, patch)
		}
	}
}

func TestNoPatchForLineEndingsThatGitCannotRead(t *testing.T) {
	before, _ := beforeAndAfter(faulty)
	if patch, notes := patchOf(t, patchService(t), strings.ReplaceAll(before, "\n", "\r"), bibName); len(patch) > 0 || len(notes) != 1 {
		t.Errorf("notes %q, patch:\n%s", notes, patch)
	}
}

func TestPatchOfEntriesAsPeopleWriteThem(t *testing.T) {
	var crowd []string
	for _, p := range sample.Numbered(300) {
		crowd = append(crowd, p.Authors[0]+"son")
	}
	service := rig.New(t, append(sample.Papers(),
		sample.Paper("2301.00001", "A Paper by a Great Crowd", "We met.", crowd...),
		sample.Paper("2301.00002", "A Paper by a Dozen People", "We met.", crowd[:12]...))).Service
	const reward = "title = {Reward Models Are Overconfident}, author = {Akinmoro, Dele}"
	for name, text := range map[string]string{
		"an id in a @string":    `@string{i = "2207.00003"} @misc{k, ` + reward + `, eprint = «i→{2311.00007}», url = {arxiv.org/abs/«2207.00003v1→2311.00007»}}`,
		"an id joined from one": `@string{i = "2207.00003"} @misc{k, ` + reward + `, url = «"arxiv.org/abs/" # i→{arxiv.org/abs/2311.00007}»}`,
		"and others":            `@misc{k, title = {A Paper by a Dozen People}, eprint = {2301.00002}, author = «{Smith, J and Jones, M and others}→{Oskson, Maren and Oskbson, Maren and others}»}`,
		"et al.":                `@misc{k, title = {A Paper by a Dozen People}, eprint = {2301.00002}, author = «{John Smith et al.}→{Oskson, Maren and others}»}`,
		"a crowd":               `@misc{k, title = {A Paper by a Great Crowd}, eprint = {2301.00001}, author = «{Smith, John}→{Oskson, Maren and others}»}`,
		"a long list in CRLF": "@misc{k, title = {A Paper by a Dozen People},\r\n eprint = {2301.00002}, author = «{Smith, John}→{" +
			strings.ReplaceAll(export.BibTeXAuthors(crowd[:12]), "\n", "\r\n") + "}»}",
	} {
		t.Run(name, func(t *testing.T) {
			before, after := beforeAndAfter(text)
			patch, _ := patchOf(t, service, before, bibName)
			expectApplied(t, patch, after)
		})
	}
}

func TestALongPatchTouchesOnlyTheLinesAtFault(t *testing.T) {
	var text strings.Builder
	for i := range 300 {
		fmt.Fprintf(&text, "@misc{k%d, title = {A Survey of Sensor Calibration},\n year = {«2001→2022»}, eprint = {2207.00003}}\n%s", i, strings.Repeat("%\n", i%9))
	}
	before, after := beforeAndAfter(text.String())
	patch, _ := patchOf(t, patchService(t), before, bibName)
	expectApplied(t, patch, after)
	if removed := bytes.Count(patch, []byte("\n-")); removed != 300 {
		t.Errorf("%d lines are replaced", removed)
	}
}
