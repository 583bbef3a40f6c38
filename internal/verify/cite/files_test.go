package cite

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func folderOf(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func expectError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got %v, want an error with %q", err, part)
	}
}

func TestFolder(t *testing.T) {
	t.Parallel()
	const id = "arXiv:" + tuningID
	documents, err := Files{}.ReadPath(t.Context(), folderOf(t, map[string]string{
		"a.tex": id, "a.pdf": "%PDF-", "binary.txt": strings.Repeat("\x00\x01", 50), "sub/B.BIB": id,
		"run.py": id, ".git/c.md": id, "node_modules/d.md": id,
	}))
	var got []string
	for _, d := range documents {
		got = append(got, fmt.Sprint(filepath.Base(d.Name), " ", len(d.References), d.Unread))
	}
	if want := []string{"a.tex 1 false", "binary.txt 0 true", "B.BIB 1 false"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	_, err = Files{}.ReadPath(t.Context(), t.TempDir())
	expectError(t, err, "holds no document")
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	large := filepath.Join(folderOf(t, map[string]string{"large.md": ""}), "large.md")
	if err := os.Truncate(large, MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	_, err := Files{}.ReadPath(t.Context(), large)
	expectError(t, err, "limit of 32 MiB")
	_, err = Files{}.ReadBytes(t.Context(), "-", make([]byte, MaxBytes+1))
	expectError(t, err, "limit of 32 MiB")
	_, err = Files{}.ReadBytes(t.Context(), "a.docx", []byte("PK\x03\x04word"))
	expectError(t, err, "it is damaged")
}

func TestFolderReadsTablesAndYAML(t *testing.T) {
	t.Parallel()
	documents, err := Files{}.ReadPath(t.Context(), folderOf(t, map[string]string{
		"a.csv":  "url,title,note\narxiv.org/abs/2311.00007,Other,\"two\nlines\"\n\narxiv.org/abs/" + tuningID + "," + tuningTitle + ",x\n",
		"b.tsv":  "title\tarxiv\n" + tuningTitle + "\t" + tuningID,
		"c.yaml": "- title: " + tuningTitle + "\n  arxiv: " + tuningID,
	}))
	if err != nil || len(documents) != 3 {
		t.Fatalf("got %d documents, %v", len(documents), err)
	}
	for i, line := range []int{5, 2, 1} {
		refs := documents[i].References
		if last := refs[len(refs)-1]; last.Line != line || last.Titles[0].Text != tuningTitle {
			t.Errorf("%s: got %+v", documents[i].Name, last)
		}
	}
}

func TestNumberedEntriesWithoutIDs(t *testing.T) {
	t.Parallel()
	d := Read("a.md", "[1] arXiv:"+tuningID+"\n[2] Ian Goodfellow. Deep Learning. MIT Press, 2016.\n[3] In 2017, we moved on.")
	if len(d.WithoutID) != 1 || d.WithoutID[0].Line != 2 {
		t.Errorf("got %+v", d.WithoutID)
	}
}

func TestEveryDatedItemUnderReferencesIsAnEntry(t *testing.T) {
	t.Parallel()
	d := Read("a.md", `## References
1. **Folding Laundry with Soft Robot Hands**. Dana Roe, Ed Poe. NeurIPS 2020.
2. [Folding Towels](https://example.org/towels), Roe et al., ICCV 2023
   - We first tried this in 2024.
3. Ferry Labs. Introducing the folder. https://example.org/blog, 2022.

## Plans
1. Fold more in 2025.`)
	if got := lineNumbers(d.WithoutID); !slices.Equal(got, []int{2, 3, 5}) {
		t.Errorf("got the lines %v", got)
	}
}

func TestDropSourceFreesTheParsedEntries(t *testing.T) {
	t.Parallel()
	d := Read("a.bib", "@misc{a, title = {Kettles}, eprint = {"+tuningID+"}}\n@book{b, title = {Teapots}}")
	d.DropSource()
	count := 0
	for ref := range d.All() {
		if count++; ref.Entry != nil || ref.Record != nil {
			t.Errorf("%s still has its entry", ref.Key)
		}
	}
	if count != 2 {
		t.Errorf("got %d references, want 2", count)
	}
}
