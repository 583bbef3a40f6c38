package fulltext_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

const steeping = "Green tea steeps for three minutes in water that has cooled."

func draft(title, last string) []byte {
	return standin.PDF("# "+title, "# 1 Introduction", strings.Repeat("Kettles have long been studied by many. ", 8), "# 2 Method", steeping, last)
}

func opened(t *testing.T, r *rig.Rig, path string, data []byte) *fulltext.Text {
	t.Helper()
	expect.NoError(t, os.WriteFile(path, data, 0o600))
	p, err := r.Service.FullText.OpenFile(t.Context(), path)
	expect.NoError(t, err)
	s, err := r.Service.FullText.Select(t.Context(), fulltext.Args{ID: p.ID.String()})
	expect.NoError(t, err)
	return s.Text
}

func highlightSteeping(t *testing.T, r *rig.Rig, text *fulltext.Text) paper.Paper {
	t.Helper()
	h, err := text.HighlightOf(steeping, "")
	expect.NoError(t, err)
	expect.NoError(t, r.Service.Library.SaveHighlight(t.Context(), h))
	papers, err := r.Service.Library.Highlighted(t.Context())
	expect.NoError(t, err)
	return papers[0]
}

func TestAnOwnPDFEntersTheLibraryOnlyWithAHighlight(t *testing.T) {
	t.Parallel()
	r, folder := rig.New(t, sample.Papers()), t.TempDir()
	ctx, path := t.Context(), filepath.Join(folder, "my draft.pdf")
	first := opened(t, r, path, draft("Secret Kettles of the North", "It is good."))
	backup, err := r.Service.Backups.Encode(ctx)
	expect.NoError(t, err)
	isEmpty, _ := r.Service.Library.Empty(ctx)
	expect.Equal(t, "left no trace", isEmpty && !strings.Contains(string(backup), "draft"), true)

	p := highlightSteeping(t, r, first)
	expect.Equal(t, "its file and mark", p.PDF()+string(p.Mark), path)
	expect.NoError(t, r.Service.Library.Clear(ctx))

	moved := filepath.Join(folder, "moved.pdf")
	expect.NoError(t, os.Remove(path))
	_, err = r.Service.FullText.PDF(ctx, p.ID)
	expect.Failure(t, err, "FULL_TEXT_UNAVAILABLE", fault.Wrong, "if one has moved")
	expect.Equal(t, "moved", opened(t, r, moved, draft("Secret Kettles of the North", "It is good.")).Paper.ID, p.ID)

	second := opened(t, r, moved, draft("Secret Kettles of the North", "It is better."))
	expect.Equal(t, "a new draft", second.Paper.ID.Base+second.Passages[len(second.Passages)-1].Text, p.ID.Base+"It is better.")
	expect.Equal(t, "another paper there", opened(t, r, moved, draft("Why Spoons Bend", "They do.")).Paper.ID != p.ID, true)
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), 0)
}

func TestEachDraftGivesItsOwnWordsAndACopyIsNotAttached(t *testing.T) {
	t.Parallel()
	r, folder := rig.New(t, nil), t.TempDir()
	path := filepath.Join(folder, "draft.pdf")
	p := highlightSteeping(t, r, opened(t, r, path, draft("Secret Kettles of the North", "It is good.")))
	for _, step := range [][2]string{{"draft.pdf", "It is better."}, {"v1.pdf", "It is good."}, {"v2.pdf", "It is better."}, {"v1.pdf", "It is good."}} {
		text := opened(t, r, filepath.Join(folder, step[0]), draft("Secret Kettles of the North", step[1]))
		expect.Equal(t, step[0], text.Paper.ID.Base+text.Passages[len(text.Passages)-1].Text, p.ID.Base+step[1])
	}
	papers, err := r.Service.Library.Highlighted(t.Context())
	expect.NoError(t, err)
	expect.Equal(t, "its files", strings.Join(papers[0].Files, " "), path)
}

func TestOnlyADraftOfThePaperIsServedFromItsPath(t *testing.T) {
	t.Parallel()
	r, path := rig.New(t, nil), filepath.Join(t.TempDir(), "paper.pdf")
	p := highlightSteeping(t, r, opened(t, r, path, draft("Secret Kettles of the North", "It is good.")))
	newer := draft("Secret Kettles of the North", "It is better.")
	expect.NoError(t, os.WriteFile(path, newer, 0o600))
	data, err := r.Service.FullText.PDF(t.Context(), p.ID)
	expect.NoError(t, err)
	expect.Equal(t, "a new draft is served", string(data) == string(newer), true)

	expect.NoError(t, os.WriteFile(path, draft("Why Spoons Bend", "They do."), 0o600))
	_, err = r.Service.FullText.PDF(t.Context(), p.ID)
	expect.Failure(t, err, "FULL_TEXT_UNAVAILABLE", fault.Wrong, "no longer a PDF of this paper")
}

func TestStoredPicturesOutlastTheirFile(t *testing.T) {
	t.Parallel()
	r, path := rig.New(t, nil), filepath.Join(t.TempDir(), "paper.pdf")
	ctx, gallery := t.Context(), r.Service.Figures
	id := opened(t, r, path, draft("Secret Kettles of the North", "It is good.")).Paper.ID
	set, err := gallery.Open(ctx, id)
	expect.NoError(t, err)
	drawn, err := gallery.Picture(ctx, set, set.Pages[0].Region)
	expect.NoError(t, err)

	expect.NoError(t, os.Remove(path))
	set, err = gallery.Open(ctx, id)
	expect.NoError(t, err)
	stored, err := gallery.Picture(ctx, set, set.Pages[0].Region)
	expect.NoError(t, err)
	expect.Equal(t, "the picture", stored.Bounds(), drawn.Bounds())
	_, err = gallery.Detail(ctx, set, set.Pages[0].Region)
	expect.Failure(t, err, "FULL_TEXT_UNAVAILABLE", fault.Wrong, "has moved")
}

func TestAHighlightInAFileOfAnArxivPaperIsThePapersAndLeadsToTheFile(t *testing.T) {
	t.Parallel()
	r, path := rig.New(t, sample.Papers()), filepath.Join(t.TempDir(), "final.pdf")
	_, err := r.Service.Library.Keep(t.Context(), library.KeepArgs{Entries: []library.Incoming{{Entry: paper.Entry{Arxiv: "2403.00012"}, Files: []string{path}}}})
	expect.NoError(t, err)
	text := opened(t, r, path, draft("Calibration After Preference Tuning", "It is good."))
	p := highlightSteeping(t, r, text)
	expect.Equal(t, "the paper", p.ID.Base, "2403.00012")
	id, err := r.Service.FullText.VersionWith(t.Context(), p.Paper, p.Highlights[0])
	expect.NoError(t, err)
	expect.Equal(t, "the text to show", id, text.Paper.ID)
	texts, err := r.Service.FullText.KeptTexts(t.Context())
	expect.NoError(t, err)
	expect.Equal(t, "texts to search", len(texts), 1)
}

func TestAHighlightLeadsToTheLatestVersionThatHasItsWords(t *testing.T) {
	t.Parallel()
	r, record := rig.New(t, sample.Papers()), sample.Papers()[0]
	r.Arxiv.SetBody("html", record.ID.Base, sample.Article(record))
	_, err := r.Service.FullText.Read(t.Context(), record)
	expect.NoError(t, err)
	for text, version := range map[string]int{"Tuning costs calibration.": 2, steeping: 1} {
		id, err := r.Service.FullText.VersionWith(t.Context(), record, paper.Highlight{Version: 1, Text: text})
		expect.NoError(t, err)
		expect.Equal(t, text, id, arxiv.ID{Base: record.ID.Base, Version: version})
	}
}

func TestAFileThatCannotBeReadSaysWhy(t *testing.T) {
	t.Parallel()
	r, path := rig.New(t, nil), filepath.Join(t.TempDir(), "odd.pdf")
	for why, data := range map[string][]byte{"is empty": nil, "not a PDF": []byte("<html>"), "damaged": draft("Tea", "Tea.")[:200], "scan": standin.PDF()} {
		expect.NoError(t, os.WriteFile(path, data, 0o600))
		if _, err := r.Service.FullText.OpenFile(t.Context(), path); err == nil || !strings.Contains(err.Error(), why) || !strings.Contains(err.Error(), path) {
			t.Errorf("want %q, got %v", why, err)
		}
	}
}
