package bibliography_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/export/bibliography"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/text/bibtex"
)

// mergeInto adds "Reward Models Are Overconfident" to a file, and returns what that then holds.
func mergeInto(t *testing.T, old string) (bibliography.Merged, string, error) {
	path := filepath.Join(t.TempDir(), "refs.bib")
	expect.NoError(t, os.WriteFile(path, []byte(old), 0o600))
	merged, err := rig.New(t, nil).Service.Bibliography.Merge(t.Context(), path, []paper.Paper{{Paper: sample.Papers()[1]}}, export.Options{})
	now, _ := os.ReadFile(path)
	if !strings.HasPrefix(string(now), old) {
		t.Errorf("the old bytes changed:\n%s", now)
	}
	return merged, string(now), err
}

func TestAPaperThatTheFileHasIsNotAddedAgain(t *testing.T) {
	for by, fields := range map[string]string{
		"eprint":             `eprint = {2311.00007v3}`,
		"journal":            `journal = "arXiv preprint arXiv:2311.00007"`,
		"url":                `url = {https://arxiv.org/pdf/2311.00007.pdf}, title = {Overconfident reward models}`,
		"DOI":                `doi = {https://doi.org/10.5555/INVENTED.3}, title = {Another Name}, author = {Akinmoro, Dele}`,
		"title and author":   `title = {{R}eward models are over-confident.}, author = {Akinmoro, D.}`,
		"title, with no one": `title = {Reward Models Are Overconfident}`,
	} {
		old := "@misc{theirs, " + fields + "}\n"
		merged, now, err := mergeInto(t, old)
		if err != nil || now != old || merged.Present[0].BibKey != "theirs" {
			t.Errorf("by %s: %v, and the file is:\n%s", by, err, now)
		}
	}
}

func TestAMissingPaperIsAppendedUnderAFreeKey(t *testing.T) {
	const own, other = "akinmoro2023reward", "akinmoro2023rewardb"
	for name, c := range map[string]struct{ old, key string }{
		"empty":                     {"", own},
		"no last line end":          {"@book{b, title = {B}}% remark", own},
		"Latin-1":                   {"@book{b, author = {M\xfcller}}\n", own},
		"its key in capitals":       {"@book{Akinmoro2023Reward, title = {B}}\n", other},
		"its key commented out":     {"% @book{akinmoro2023reward,\n", other},
		"its key as an alias":       {"@book{b, ids = {x, akinmoro2023reward}}\n", other},
		"its short title by others": {"@book{b, title = {Reward Models Are Overconfident}, author = {Lin, Mei}}\n", own},
		"its id on another work":    {"@misc{b, eprint = {2311.00007}, title = {When Kettles Whistle}, author = {Lin, Mei}}\n", own},
	} {
		t.Run(name, func(t *testing.T) {
			merged, now, err := mergeInto(t, c.old)
			expect.NoError(t, err)
			entries := bibtex.Parse(now)
			expect.Equal(t, "the last entry", entries[len(entries)-1].Key, c.key)
			expect.Equal(t, "the reported key", merged.Added[0].BibKey, c.key)
		})
	}
}

func TestNewEntriesHaveTheFilesLineEnds(t *testing.T) {
	_, now, err := mergeInto(t, "\ufeff@book{b,\r\n title = {B}}\r\n")
	expect.NoError(t, err)
	expect.Equal(t, "line feeds", strings.Count(now, "\n"), strings.Count(now, "\r\n"))
}

func TestAFileThatCannotTakeEntriesIsLeftAlone(t *testing.T) {
	for cause, old := range map[string]string{
		"UTF-16":                   "\xff\xfe%\x00\n\x00",
		"the last entry is broken": "@book{a, title = {A}}\n@book{b, title = {B\n",
	} {
		_, now, err := mergeInto(t, old)
		if err == nil || !strings.Contains(err.Error(), cause) || now != old {
			t.Errorf("%s: got %v, and the file is %q", cause, err, now)
		}
	}
}

func TestARealBibliographyKeepsItsBytes(t *testing.T) {
	old, err := os.ReadFile(testkit.Data(t, "citations/rlhf-talk.bib"))
	expect.NoError(t, err)
	_, now, err := mergeInto(t, string(old))
	expect.NoError(t, err)
	expect.Equal(t, "entries", len(bibtex.Parse(now)), len(bibtex.Parse(string(old)))+1)
}

func TestALongTitleBySeveralOtherAuthorsIsAnotherWork(t *testing.T) {
	survey := sample.Papers()[2]
	for authors, want := range map[string]string{"Lin, Mei and Lund, Tor": "", "{The Robot Company}": "theirs"} {
		path := filepath.Join(t.TempDir(), "refs.bib")
		expect.NoError(t, os.WriteFile(path, []byte("@misc{theirs, title = {"+survey.Title+"}, author = {"+authors+"}}\n"), 0o600))
		index, err := bibliography.ReadIndex(path)
		expect.NoError(t, err)
		expect.Equal(t, "the key of the entry by "+authors, index.KeyOf(survey), want)
	}
}
