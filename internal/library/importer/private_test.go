package importer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/inbox/suggest"
	"github.com/papersift/papersift/internal/library/importer"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
)

const draft = `@unpublished{mine, author={Me, I}, title={Zebrafish Quokka Lanterns for a Grant}, year=2026, abstract={Wombat navigation}}
`

func (h home) sent() string {
	var queries []string
	for _, r := range h.rig.Arxiv.Requests() {
		queries = append(queries, fmt.Sprint(r.Query))
	}
	return strings.ToLower(strings.Join(queries, "\n"))
}

func TestByTitleKeepsAnUnpublishedEntryAndDoesNotSendIt(t *testing.T) {
	t.Parallel()
	h := newHome(t, nil)
	path := h.write("refs.bib", draft+`@article{quill, author={Quill, Ada and Reed, Bo}, title={`+title+`}, year=2024}`)
	documents, err := cite.Files{}.ReadPath(t.Context(), path)
	expect.NoError(t, err)
	im := importer.Import{Library: h.Library, Verifier: h.Verifier, Catalogs: h.Catalogs, Files: verify.Files(h.Config), ByTitle: true}
	expect.NoError(t, im.AddDocuments(t.Context(), documents))
	_, err = im.Keep(t.Context())
	expect.NoError(t, err)
	has(t, h.sent(), "nocturnal", "!zebrafish", "!quokka")
	has(t, h.export(export.JSON, false), "ref:mine", "2401.00001")
}

func TestSimilarSendsNoWordsOfAnEntryWithNoID(t *testing.T) {
	t.Parallel()
	h := newHome(t, nil)
	h.addBib(draft + `@article{other, author={Oak, Cy}, title={Lanterns of Marsupials}, year=2020, doi={10.5555/oak}}`)
	h.keep("2401.00001", "")
	before := h.sent()
	like := func(ids ...string) {
		result, err := h.Suggestions.Like(t.Context(), suggest.LikeArgs{IDs: ids, WholeRound: true})
		expect.NoError(t, err)
		expect.Note(t, result.Notes, "may be unpublished")
		expect.Equal(t, "the library has some", len(result.Papers) > 0, true)
	}
	like("ref:mine")
	expect.Equal(t, "what was sent", h.sent(), before)
	like("doi:10.5555/oak", "ref:mine")
	has(t, h.sent(), "marsupials")
	for _, word := range []string{"mine", "zebrafish", "quokka", "wombat"} {
		expect.Equal(t, word+" was sent", strings.Contains(strings.ToLower(h.sent()), word), false)
	}
}

func TestPrivateFieldsComeOutOnlyWithNotes(t *testing.T) {
	t.Parallel()
	for format, text := range map[export.Format]string{
		export.BibTeX: `@misc{a, title={/r/place and /home/OPEN1}, author={Me, I}, odd={OPEN2 of Physica D:\emph{x}}, url={https://x.org/home/OPEN3},
			notes={PRIV1}, groups={PRIV2}, owner={PRIV3}, copy={C:\Papers\PRIV4.pdf}, scan={see ~/PRIV5.pdf}}`,
		export.RIS: "TY  - JOUR\nTI  - OPEN1\nAU  - Roe, J\nC7  - OPEN2\nL3  - 10.5555/OPEN3\n" +
			"LB  - PRIV1\nU1  - PRIV2\nL3  - /home/PRIV3\nAV  - /data/PRIV4.pdf\nC1  - at file:///PRIV5\nER  - \n",
		export.CSLJSON: `[{"id":"k","type":"book","title":"OPEN1","author":[{"family":"Me"}],"odd":{"x":"OPEN2"},"URL":"https://x.org/OPEN3",
			"custom":{"x":"PRIV1"},"attachments":[{"path":"PRIV2.pdf"}],"a":[{"b":"/data/PRIV3"}],"c":"D:\\x\\PRIV4","d":["file:///PRIV5"]}]`,
	} {
		h := newHome(t, nil, rig.Offline)
		h.add(h.write("in"+format.Extension(), text))
		for _, as := range []export.Format{export.BibTeX, export.RIS, export.CSLJSON, export.JSON} {
			has(t, h.export(as, false), "OPEN1", "!PRIV")
		}
		for _, as := range []export.Format{format, export.JSON} {
			has(t, h.export(as, false), "OPEN2", "OPEN3")
			has(t, h.export(as, true), "PRIV1", "PRIV2", "PRIV3", "PRIV4", "PRIV5")
		}
	}
}
