package cite

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit"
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
	const id = "arXiv:" + tuningID
	documents, err := ReadPath(t.Context(), folderOf(t, map[string]string{
		"a.tex": id, "a.pdf": "%PDF-", "binary.txt": strings.Repeat("\x00", 50) + "x", "sub/B.BIB": id,
		"run.py": id, ".git/c.md": id, "node_modules/d.md": id,
	}))
	var got []string
	for _, d := range documents {
		got = append(got, fmt.Sprint(filepath.Base(d.Name), " ", len(d.References), d.Unread))
	}
	if want := []string{"a.tex 1 false", "binary.txt 0 true", "B.BIB 1 false"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	_, err = ReadPath(t.Context(), t.TempDir())
	expectError(t, err, "holds no document")
}

func TestRefusals(t *testing.T) {
	large := filepath.Join(folderOf(t, map[string]string{"large.md": ""}), "large.md")
	if err := os.Truncate(large, MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	_, err := ReadPath(t.Context(), large)
	expectError(t, err, "limit of 32 MiB")
	_, err = ReadBytes(t.Context(), "-", make([]byte, MaxBytes+1))
	expectError(t, err, "limit of 32 MiB")
	_, err = ReadBytes(t.Context(), "a.docx", []byte("PK\x03\x04word"))
	expectError(t, err, "save it as plain text")
}

// pdfOf sets lines of ASCII on one page.
func pdfOf(lines ...string) []byte {
	content := "BT /F 10 Tf 12 TL 50 700 Td (" + strings.Join(lines, ") Tj T* (") + ") Tj ET"
	pdf, table := "%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"
	for i, object := range []string{
		"<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[3 0 R]/Count 1>>",
		"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
		fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(content), content), "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
	} {
		table += fmt.Sprintf("%010d 00000 n \n", len(pdf))
		pdf += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(nil, "%s%strailer\n<</Size 6/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", pdf, table, len(pdf))
}

func TestPDF(t *testing.T) {
	testkit.Program(t, "pdftotext")
	d, err := ReadBytes(t.Context(), "a.pdf", pdfOf("[1] M. Oskvold and T. Quennell. Calibration After Prefer-", "ence Tuning. arXiv preprint", "arXiv:2403.00012, 2024."))
	if err != nil || len(d.References) != 1 || d.References[0].ID.Base != tuningID || d.References[0].Titles[0].Text != tuningTitle {
		t.Errorf("got %+v, %v", d.References, err)
	}
	_, err = ReadBytes(t.Context(), "scan.pdf", pdfOf())
	expectError(t, err, "run OCR")
	_, err = ReadBytes(t.Context(), "cut.pdf", []byte("%PDF-1.4\n1 0"))
	expectError(t, err, "may be damaged")
}

func TestPDFWithoutPdftotext(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := ReadBytes(t.Context(), "a.pdf", pdfOf("x"))
	expectError(t, err, "needs pdftotext, which is not installed")
}

func TestFolderReadsTablesAndYAML(t *testing.T) {
	documents, err := ReadPath(t.Context(), folderOf(t, map[string]string{
		"a.csv":  "url,title,note\narxiv.org/abs/2311.00007,Other,\"two\nlines\"\n\narxiv.org/abs/" + tuningID + "," + tuningTitle + ",x\n",
		"b.tsv":  "title\tarxiv\n" + tuningTitle + "\t" + tuningID,
		"c.yaml": "- title: " + tuningTitle + "\n  arxiv: " + tuningID,
	}))
	if err != nil || len(documents) != 3 {
		t.Fatalf("got %d documents, %v", len(documents), err)
	}
	for i, line := range []int{5, 2, 2} {
		refs := documents[i].References
		if last := refs[len(refs)-1]; last.Line != line || last.Titles[0].Text != tuningTitle {
			t.Errorf("%s: got %+v", documents[i].Name, last)
		}
	}
}

func TestNumberedEntriesWithoutIDs(t *testing.T) {
	d := Read("a.md", "[1] arXiv:"+tuningID+"\n[2] Ian Goodfellow. Deep Learning. MIT Press, 2016.\n[3] In 2017, we moved on.")
	if len(d.WithoutID) != 1 || d.WithoutID[0].Line != 2 {
		t.Errorf("got %+v", d.WithoutID)
	}
}

func TestAReferenceRunsOnToTheNextPage(t *testing.T) {
	text := "[1] Tor Lund and Ida Moss. Folding Laundry with\n6\n\n\fSoft Robot Hands.\narXiv:2401.00001, 2024.\n"
	ref := Read("p.pdf", withoutPageBreaks(text)).References[0]
	if ref.Titles[0].Text != "Folding Laundry with Soft Robot Hands" || ref.Line != 5 {
		t.Errorf("got %+v at line %d", ref.Titles, ref.Line)
	}
}
