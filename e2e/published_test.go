//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// withPublishedShortlist keeps a conference paper, one that only Crossref has, and a preprint.
func withPublishedShortlist(t *testing.T) *rig.Rig {
	physics := sample.Paper("2201.00002", "Strings in a Small Box", "We tie them.", "Tor Lund")
	physics.DOIs = []string{"10.99999/strings.5"}
	r := rig.New(t, append(sample.Papers(), physics, sample.Paper("2201.00001", "Boiling Kettles with Gradient Descent", "We boil.", "Ada Vik")))
	r.Arxiv.Publish(
		standin.Published{Title: "Boiling Kettles with Gradient Descent", Authors: []string{"Ada Vik", "Eli Moe"}, Venue: "ICML", Year: 2023},
		standin.Published{Title: physics.Title, Authors: physics.Authors, Venue: "Journal of Strings", Year: 2023, DOI: physics.DOIs[0], OutsideDBLP: true},
	)
	output(t, r, "shortlist", "add", "2201.00001", "2201.00002", "2207.00003")
	return r
}

// said is stdout and stderr together.
func said(t *testing.T, r *rig.Rig, code int, args ...string) string {
	t.Helper()
	cmd := command(t, r, args...)
	text, _ := cmd.CombinedOutput()
	if got := cmd.ProcessState.ExitCode(); got != code {
		t.Fatalf("%v exits with %d, want %d:\n%s", args, got, code, text)
	}
	return string(text)
}

func TestExportOfPublishedVersions(t *testing.T) {
	t.Parallel()
	r := withPublishedShortlist(t)
	asked := len(r.Arxiv.Requests())
	if plain := said(t, r, 0, "shortlist", "export"); strings.Count(plain, "@misc") != 3 || len(r.Arxiv.Requests()) != asked {
		t.Errorf("a plain export made %d requests:\n%s", len(r.Arxiv.Requests())-asked, plain)
	}
	wantParts(t, "the export", said(t, r, 0, "shortlist", "export", "--published"),
		"@inproceedings{vik2022boiling", "journal = {Journal of Strings}", "@misc{taishen",
		"Found the published version of 2 of 3 papers.\n", "2201.00001 names 1 author, and its published version 2")

	path := filepath.Join(t.TempDir(), "refs.bib")
	const own = "@misc{mine, eprint = {2201.00002}}\n"
	succeed(t, os.WriteFile(path, []byte(own), 0o600))
	wantParts(t, "the merge", said(t, r, 0, "shortlist", "export", "--published", "--merge", "-o", path),
		"1 of 2 papers", "verify --fix --published")
	merged, _ := os.ReadFile(path)
	wantParts(t, "the file", string(merged), own, "booktitle = {International Conference on Machine Learning (ICML)}")
}

func TestAnOutageDoesNotPassForUnpublished(t *testing.T) {
	t.Parallel()
	r := withPublishedShortlist(t)
	path := filepath.Join(t.TempDir(), "refs.bib")
	said(t, r, 0, "shortlist", "export", "-o", path)
	r.Arxiv.FailUnder(standin.DBLPPath, standin.BotChallenge)
	wantParts(t, "the export", said(t, r, 3, "shortlist", "export", "--published"),
		"dblp", "1 of 3 papers. Could not check 2: ", "journal = {Journal of Strings}", "@misc{vik2022boiling")
	wantParts(t, "the patch", said(t, r, 3, "verify", "--fix", "--published", path),
		"dblp", "may have been published", "+@article{lund2022strings", "1 to the published version")
}

func TestPublishedNeedsAPatchAndTheCatalogs(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	wantParts(t, "the refusal", said(t, r, 2, "verify", "--published"), "add --fix")
	wantParts(t, "the refusal", said(t, r, 2, "verify", "--published", "--fix", "--all=false"), "--all=false")
}
