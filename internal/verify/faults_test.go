package verify_test

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
)

func labelledRig(t *testing.T) *rig.Rig {
	papers, err := standin.Load(testkit.Fixture("verify/papers.jsonl"))
	expect.NoError(t, err)
	return rig.New(t, papers)
}

func verifyBytes(t *testing.T, r *rig.Rig, name, data string) verify.Result {
	t.Helper()
	documents, err := cite.Files{Cache: testkit.PDFCache()}.ReadBytes(t.Context(), name, []byte(data))
	expect.NoError(t, err)
	result, err := r.Service.Verifier.Verify(t.Context(), documents)
	expect.NoError(t, err)
	return result
}

var sourdough = strings.NewReplacer(
	"$ID", "arXiv:2203.90011",
	"$URL", "https://arxiv.org/abs/2203.90011",
	"$TITLE", "Forecasting Sourdough Rise from Kitchen Audio",
	"$OTHER", "Folding Laundry with Soft Robot Hands",
	"$NAMES", "Marta Okonkwo, Henrik Salo, and Priya Raman",
)

// Each case is a way in which real files have misled a verifier, in several spellings.
func TestWhatPeopleBring(t *testing.T) {
	t.Parallel()
	r := labelledRig(t)
	const wrongTitle, wrongAll = "mismatch title:error", "mismatch title:error authors:error"
	for name, c := range map[string]struct {
		want  string
		texts []string // each opens with its file's extension
	}{
		"a journal is no title": {"exists venue:note", []string{
			"txt [1] M. Okonkwo, H. Salo, and P. Raman, Phys. Rev. D 76, 013009 (2022), $ID [cs.LG].",
			"txt 1. Okonkwo M, Salo H. Classical and Quantum Gravity [Internet] 2022; 12: 101–19. Available from: $URL",
			"txt Okonkwo, M., et al. 2022, Classical and Quantum Gravity, 12, 101, $ID",
			"md 1. Okonkwo M, Salo H. *Machine Learning: Science and Technology* **3** (2022) 45. $URL",
			"md Dough can be heard ($ID), published in *Nature Reviews Earth and Environment*.",
		}},
		"a title is cut short": {"verified", []string{
			"md 1. Forecasting Sourdough Rise ..., accessed June 2, 2025, [$URL]($URL)",
			"md - [Forecasting Sourdough Rise from Kitch…]($URL)",
		}},
		"a year has a letter": {"verified", []string{
			"txt Dana Roe and Jacob Poe. Measuring widgets. In ICLR, 2021b.\nMarta Okonkwo, Henrik Salo,\nand Priya Raman. $TITLE. $ID, 2022.",
			"txt D. Roe. Measuring widgets, 2020a\nM. Okonkwo and H. Salo. $TITLE. $ID",
		}},
		"a link has a title": {wrongTitle, []string{
			"md It is so ([arXiv][1]).\n\n[1]: $URL?utm_source=chat \"$OTHER\"",
			"md It is so ([source]($URL '$OTHER')).",
			`html <p>It is <a title="$OTHER" href="$URL">so</a>.`,
		}},
		"an id is wrapped": {"verified", []string{
			"txt [1] $NAMES. $TITLE. arXiv:2203.9001\n1 [cs.LG].",
			"txt [1] $NAMES. $TITLE. https://arxiv.org/abs/22\n03.90011",
			"txt [1] $NAMES. $TITLE. arXiv:2203.9\n0011v1.",
		}},
		"a year runs into an id": {"verified", []string{
			"txt 1. Okonkwo M, Salo H. $TITLE. arXiv preprint arXiv:2203.900112022.",
			"txt $TITLE, https://arxiv.org/abs/2203.900112023; 12: 1-9",
		}},
		"an id has lost its dot": {wrongAll, []string{
			"txt 1. Roe J, Doe J (2022) $OTHER. arXiv preprint arXiv:220390011",
			"txt Roe, J., 2022. $OTHER. ArXiv220390011 Cs.",
		}},
		"an image has a text": {"exists", []string{
			"md ![$OTHER](https://ar5iv.labs.arxiv.org/html/2203.90011/assets/x1.png)",
			`html <img alt="$OTHER" src="https://arxiv.org/html/2203.90011/x1.png">`,
		}},
		"a link is under its entry": {"verified", []string{
			"txt 11.\u200b$TITLE - arXiv,\n\n$URL\n12.\u200b$OTHER - arXiv,\nhttps://example.org",
			"txt 12.\u200b$TITLE - arXiv,\n\n$URL\n13.\u200bA Guide to Laundry - Example Blog,\nhttps://example.org",
			"md 1. $TITLE\n$URL\n2. $OTHER\nhttps://example.org",
		}},
		"a chat program left a marker": {"verified", []string{
			"md - $TITLE :contentReference[oaicite:4]{index=4} ($ID)",
			"md - **$TITLE**【4:0†source】 ($ID)",
		}},
		"a note names another paper": {"", []string{
			"bib @article{a, title = {Widgets}, annote = {compare with $URL}}",
			"bib @article{a, title = {Widgets}, note = {Builds on $ID}, abstract = {$URL}}",
			"ris TY  - JOUR\nTI  - Widgets\nN1  - read after $ID\nER  - \n",
		}},
		"a title is beside its link": {wrongTitle, []string{
			`typ - #link("$URL")[$OTHER]`,
			"yaml a:\n  url: $URL\n  title: $OTHER",
			"rst See `$OTHER\n<$URL>`_.",
			"org - [[$URL][$OTHER]]",
			`json [{"title": "$OTHER", "link": "$URL"}]`,
			`json {"data": {"hits": [{"title": "$OTHER", "externalIds": {"ArXiv": "2203.90011"}}]}}`,
			`ipynb {"nbformat": 4, "cells": [{"cell_type": "markdown", "source": ["[$OTHER]($URL)"]}]}`,
			"csv Reading list\n\nTitle;arXiv\n$OTHER;2203,90011",
		}},
		"a name has an oddity": {"mismatch authors:error", []string{
			"txt [RPD +22] Pawe l Roe, Ed Poe, and Pau Doe i Puig. $TITLE. $ID, 2022.",
			"txt [1] J. M¨uller, E. Roe, and P. Doe. $TITLE. $ID, 2022.",
			"txt M\xfcller, J., Roe, E., & de la Doe, P.-w. (2022). $TITLE. $ID",
		}},
		"a short title is quoted": {"exists title:warning", []string{
			`md "Kitchen Audio Forecasting Methods", $ID`,
			"md “Sourdough Forecasting from Fermenting Audio” ($ID)",
		}},
		"the authors are out of order": {"verified authors:warning", []string{
			"txt Raman, P. et al. (2022). $TITLE. $ID.",
			"bib @misc{a, author = {Priya Raman and Henrik Salo and Marta Okonkwo}, title = {$TITLE}, eprint = {2203.90011}}",
		}},
		"an access date says nothing": {"exists", []string{
			"md 4. arxiv.org, accessed April 25, 2025, [$URL]($URL)",
			"md [Online]. Available: $URL (last visited September 3, 2025)",
		}},
		"a page ends in a title": {"verified", []string{
			"txt [1] $NAMES. Forecasting sourdough\n\n14\n\nPublished at a conference in 2024\n\nrise from kitchen audio. $ID",
			"txt [1] $NAMES. Forecasting Sourdough\nPage 3 of 9\n\fRise from Kitchen Audio. $ID",
		}},
		"an example is no quotation": {"verified", []string{
			"md If someone writes, *“Our sales have grown in each of ten years,”* a tool could add a note ([$TITLE]($URL#:~:text=We)).",
			`md Try a prompt such as "tell me when my dough will be ready" ([$TITLE]($URL)).`,
		}},
		"a link's one word is of another subject": {"exists unrelated:warning", []string{
			"md [Underspecification]($URL)",
			`html <li><a href="$URL">superconductivity</a>`,
		}},
		"a link is wrapped in another": {wrongTitle, []string{
			`txt "$OTHER" https://eur01.safelinks.example/?url=https%3A%2F%2Farxiv.org%2Fabs%2F2203.90011&data=05`,
			"md [$OTHER](https://example.org/r?q=https%253A%252F%252Farxiv.org%252Fpdf%252F2203.90011)",
		}},
		"it is no citation": {"", []string{
			"md 1. arXiv:submit/5123456 \\[cs.AI\\] 3 May 2025",
			"txt arXiv:submit/0123456 3 May 2025",
			"csv step,loss\n1,2310.45678\n2,1907.99912",
			"md | run | time |\n|-|-|\n| a | 2310.45678 |",
			`json {"loss": [2310.45678]}`,
			"tex Some text% old: $ID",
			"tex 50\\% is so%$ID",
		}},
		"the id is still found": {"exists", []string{
			"md ```Sourdough``` is described in $ID.",
			"md ~~~Sourdough~~~ is described in $ID.",
			`json {"title": "My notes", "messages": [{"content": "On sourdough, see $ID."}]}`,
			`mdx <Paper href="$URL" />`,
		}},
		"a quotation is clipped": {"exists quote:warning", []string{
			`md They say "we record 40" and "faintly. We record 40" and that "dough crackles faintly. We record 4" ($ID).`,
			`md They write that "we record 400 hours of it and train a small convolution" ($ID).`,
		}},
		"a remark is no title": {"exists", []string{
			"md - [Sourdough]($URL) *A must read for everyone.*",
			"md - **Best starting point for beginners in baking**: $URL",
			"md ### Getting Started With Kitchen Forecasting\n\n$URL",
			"md - [Follow-up on Sourdough by the Same Group]($URL)",
			`md We listen to [the dough]($URL "Opens the page in a new tab").`,
			`md See §3.2 "Scaled Spectral Window Pooling" ($ID) on dough.`,
			"md Die Arbeit „Vorhersage der Teiggare aus Geräuschen in der Küche“ ($ID) ist gut.",
			"md 1. Computer Science > Computation and Language - arXiv, accessed May 2, 2025, [$URL]($URL)",
			"md ---\ntitle: Notes on Three Months of Failed Loaves\nauthor: Dana Roe\npaper: $URL\n---\n\nText.",
		}},
		"a phrase may be a title or a remark": {"exists title:warning", []string{
			"md - [Clever tricks from the ferry timetable people]($URL)",
			`md - "Take a deep breath and count slowly" ($ID)`,
		}},
		"a record names other works": {"verified, exists", []string{
			"yaml - title: $TITLE\n  url: $URL\n  baseline: https://arxiv.org/abs/2206.90022",
			`json {"title": "$TITLE", "home": "$URL", "then": "https://arxiv.org/abs/2206.90022"}`,
			"csv title,arxiv,builds_on\n$TITLE,2203.90011,arXiv:2206.90022",
			"md | Title | Link | Also |\n|-|-|-|\n| $TITLE | $URL | arXiv:2206.90022 |",
		}},
		"a key holds the id or the title": {wrongTitle, []string{
			`json {"2203.90011": {"title": "$OTHER"}}`,
			`json {"2203.90011": "$OTHER"}`,
			`json [{"name": "$OTHER", "url": "$URL"}]`,
			"yaml - paper: $OTHER\n  arxiv: 2203.90011",
			"yaml - $OTHER: $URL",
		}},
		"a key is an id, and nothing more is said": {"exists", []string{
			`json {"2203.90011": {"read": true}}`,
			"yaml '2203.90011': [1, 2]",
		}},
		"two sentences cite one paper": {"exists, exists", []string{
			"md Dough crackles [@$ID].\nIt does so more loudly when it is nearly ready [@$ID].",
			"txt Dough crackles ($URL). It does so more loudly when it is nearly ready ($URL).",
		}},
		"a title has markup": {"verified", []string{
			"txt [1] $NAMES. Forecasting <italic>Sourdough</italic> Rise from <sc>Kitchen</sc> Audio. $ID",
			`json {"title": "<b>Forecasting</b>&nbsp;Sourdough Rise from Kitchen Audio", "url": "$URL"}`,
		}},
		"a spreadsheet has reformatted an id": {"invalid", []string{
			"csv arxiv,read\n\"2,203.90011\",yes",
			"csv arxiv,read\n2.2039E+03,yes",
		}},
		"names are another work's": {"exists", []string{
			"md Unlike Roe and Poe (1997), Sourdough ($ID) listens to dough.",
			"md Building on Roe et al. (2014), the Sourdough ($ID) listens to dough.",
		}},
		"names are beside the id": {"mismatch authors:error", []string{
			"md The Sourdough (Roe et al., 2022, $ID) listens to dough.",
			"md Dough can be heard (Roe and Poe, 2022, $ID).",
		}},
		"a sentence opens with names": {"exists", []string{
			"md Besides Me-Agent, Sourdough-Bench ($ID) is worth a look.",
			"md To 0.16, in Table 1 of $ID.",
			"md See Figure 3 and Appendix B in $URL",
			"md Further, Okonkwo et al. [$ID] listen to dough.",
		}},
	} {
		for _, text := range c.texts {
			extension, text, _ := strings.Cut(text, " ")
			var got []string
			for _, citation := range verifyBytes(t, r, "a."+extension, sourdough.Replace(text)).Citations {
				_, verdict, _ := strings.Cut(label(citation), " ")
				got = append(got, verdict)
			}
			if strings.Join(got, ", ") != c.want {
				t.Errorf("%s: got %q, want %q, for\n%s", name, got, c.want, text)
			}
		}
	}
}

func TestAnUndecodableByteIsAnyLetter(t *testing.T) {
	t.Parallel()
	r := labelledRig(t)
	for text, want := range map[string]string{
		"@misc{a, author = {Ib\xe1\xf1ez, Tom\xe1s}, title = {Sparse Ferries: Routing Tokens by Timetable}, eprint = {2206.90022}}":        "verified",
		"Z. Lindqvist and \xc9. Rousseau-Diallo, \x93On the L2 stability of Schr\xf6dinger bridges over tidal flats,\x94 arXiv:2309.90055": "verified",
		"\x93Folding Laundry with Soft Robot Hands\x94 \x96 arXiv:2309.90055":                                                              "mismatch title:error",
	} {
		result := verifyBytes(t, r, "old.txt", text)
		_, got, _ := strings.Cut(label(result.Citations[0]), " ")
		expect.Equal(t, text, got, want)
		expect.Note(t, result.Notes, "old.txt is not in UTF-8")
	}
}

func TestAZipIsAFolderAndWhatIsNotReadIsNamed(t *testing.T) {
	t.Parallel()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range []string{"p/main.typ", "p/notes.mdx", "p/talk.pptx", "__MACOSX/p/._main.typ"} {
		file, _ := archive.Create(name)
		fmt.Fprint(file, "See arXiv:2203.90011.")
	}
	expect.NoError(t, archive.Close())
	result := verifyBytes(t, labelledRig(t), "project.zip", data.String())
	expect.Equal(t, "citations", len(result.Citations), 2)
	expect.Note(t, result.Notes, "talk.pptx")
}

func TestASpreadsheetsLostZerosAreNamed(t *testing.T) {
	t.Parallel()
	result := verifyBytes(t, labelledRig(t), "a.csv", "arXiv ID,read\n2203.9,yes\n")
	expect.Note(t, []string{result.Citations[0].Reason}, "spreadsheet")
}

func TestACommandsArgumentMayGoOnInTheNextLine(t *testing.T) {
	t.Parallel()
	title := strings.Replace(sourdough.Replace("$TITLE"), " ", "\n  ", 2)
	for style, entry := range map[string]string{
		"ACM": "\\bibitem[Okonkwo(2022)]% \n  {dough}\n\\bibinfo{person}{M.\n Okonkwo}. \\newblock \\showarticletitle{" + title + "}.\n" +
			`\newblock \bibinfo{journal}{\emph{arXiv preprint $ID}} (\bibinfo{year}{2022}).`,
		"REVTeX": "\\bibitem [{\\citenamefont {Okonkwo}(2022)}]{dough}%\n \\BibitemOpen\n \\bibfield {author} {\\bibinfo {author} {\\bibfnamefont {M.}~\\bibnamefont\n" +
			" {Okonkwo}},\\\n }\\bibinfo {title} {" + title + "},\\ \\href@noop {} {\\bibinfo {journal} {$ID}\\ (2022)}\\BibitemShut {NoStop}%",
		"apacite": "\\bibitem [Okonkwo]{%\ndough}\n\\APACinsertmetastar {%\ndough}%\nOkonkwo, M.%\n\\unskip\\\n\\newblock\n\\APACrefYearMonthDay{2022}{}{}.\n" +
			"\\newblock\n{\\BBOQ}\\APACrefatitle {" + title + "} {" + title + "}.{\\BBCQ}\n\\APACjournalVolNumPages{$ID}{}{}{}.",
		"Harvard":        "\\harvarditem[Okonkwo]{Okonkwo}{2022}{dough}\nOkonkwo, M. \\harvardyearleft\n 2022\\harvardyearright , `" + title + "', {\\em $ID} .",
		"small capitals": "\\bibitem{dough} \\textsc{M.\n Okonkwo}, \\textrm{" + title + "}, $ID.",
	} {
		text := sourdough.Replace("Dough crackles \\cite{dough}.\n\\begin{thebibliography}{1}\n" + entry + "\n\\end{thebibliography}")
		result := verifyBytes(t, labelledRig(t), "a.tex", text)
		expect.Equal(t, style, verdicts(result), "verified")
		expect.Equal(t, style+": claims", len(result.Citations[0].Claims), 1)
		expect.Equal(t, style+": commands left", strings.Count(result.Citations[0].Cited.Text, `\`), 0)
	}
}

func TestCancellingStopsTheFindingOfCitations(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := cite.ReadText(ctx, "a.txt", strings.Repeat(sourdough.Replace("[1] $NAMES. $TITLE. $ID\n"), 20_000))
	expect.Equal(t, "the error", err, context.Canceled)
}
