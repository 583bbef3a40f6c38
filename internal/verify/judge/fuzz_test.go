package judge_test

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/testkit/styles"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

// FuzzReadAndJudge reads any text under each extension, and judges what is found.
func FuzzReadAndJudge(f *testing.F) {
	papers := sample.Papers()
	for _, style := range styles.All() {
		f.Add(style.Document([]styles.Citation{{Paper: papers[0], ID: papers[0].ID.Base}, {Paper: papers[4], ID: "hep-th/9901001v2"}}))
	}
	f.Add("> “We test whether … spoils this” [1]\n> — Oskvold et al. (2024), <a href=\"arxiv.org/abs/2403.00012\">x</a> &amp; ［2401.XXXXX］")
	f.Add("\\entry{k}{misc}{}\n\\name{author}{1}{}{%\nfamily={O},\n}\n\\field{title}{T}\n\\verb{eprint}\n\\verb 2403.00012\n\\endentry \\href{arxiv.org/abs/2403.00012}{\\emph{T}}")
	f.Add(`\section{A} It is \SI{2}{\times}\footnote{As \cref{a} and arXiv:2403.00012 say\todo[x]{so \cite{k}}.} faster \gls{b} \cite{k}.`)
	f.Add(`\item \emph{\APACrefatitle {\cite{k}. \SI{2}{\percent} It is`)
	f.Add(`[{"title": "T", "author": [{"family": "O"}], "URL": "arxiv.org/abs/2403.00012"}, {"nbformat": 4, "cells": [{"source": ["# a\n", "2403.00012v1"]}]}]`)
	f.Add("---\ntitle: T\narxiv: 2403.00012\n---\n| Title | arXiv |\n|-|-|\n| *A b c* | 2403,00012 |\n\n[^a]: [T][1]\n\n[1]: arxiv.org/abs/2403.00012 'T'")
	f.Add("#link(\"https://arxiv.org/abs/2403.00012\")[T] // c\n.. c\n[[https://a.b/c][T]] `T <https://a.b>`_ M\xfcller et al. \x93Tea\x94\n14\n\nx arXiv:2403.0\n0012")
	evidence := judge.Facts{
		Latest:  new(paper.WorkOf(&papers[0])),
		Earlier: []paper.Work{paper.WorkOf(&papers[4])},
		Titled:  map[string][]paper.Work{judge.TitleKey(papers[1].Title): {paper.WorkOf(&papers[1])}},
	}
	f.Fuzz(func(t *testing.T, text string) {
		lines := strings.Count(text, "\n") + strings.Count(text, "\r") + 2
		for extension := range strings.FieldsSeq("md txt bib tex ris json html yaml csv typ rst org") {
			d := cite.Read("f."+extension, text)
			inRange := func(line int) {
				if line < 1 || line > lines {
					t.Fatalf("as .%s: line %d of %d", extension, line, lines)
				}
			}
			for _, link := range d.Links {
				inRange(link.Line)
			}
			for _, ref := range d.WithoutID {
				inRange(ref.Line)
			}
			for _, ref := range d.References {
				inRange(ref.Line)
				if (ref.ID.Base == "") == (ref.Fault == "") {
					t.Fatalf("as .%s: the id is %q and its fault %q", extension, ref.ID, ref.Fault)
				}
				for _, e := range []judge.Facts{evidence, {Absent: true}} {
					if v := judge.Judge(ref, e, now); v.Status == "" || v.Findings == nil {
						t.Fatalf("as .%s: %+v", extension, v)
					}
				}
			}
		}
	})
}
