package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/claim"
	"github.com/papersift/papersift/internal/verify/judge"
)

// Section names where a claim's evidence is.
func Section(e *claim.Evidence) string {
	if e.InRecord() {
		return "the " + e.Section
	}
	return "“" + cmp.Or(e.Section, "the body") + "”"
}

// NoEvidence says why a claim has none.
func NoEvidence(c verify.Claim) string {
	if c.Compared {
		return "No sentence that was read shares a word with it."
	}
	return "There is no text of this work to compare."
}

// Caution keeps a model's silence from passing for approval. It is "" if no model has looked at a claim.
func Caution(v verify.Result) string {
	for _, c := range v.Citations {
		if slices.ContainsFunc(c.Claims, func(one verify.Claim) bool { return one.Judged || one.Review != nil }) {
			return "Models miss many wrong claims: one that is not judged, or seems supported, may still be wrong."
		}
	}
	return ""
}

// reviewInFull words a review on one line, with its quotation and its reason.
func reviewInFull(r *verify.Review) string {
	text := r.Opinion()
	if r.Quotation != "" {
		text += fmt.Sprintf(" The paper says, in %s: “%s”", Section(&claim.Evidence{Section: r.Section}), r.Quotation)
	}
	return text + reasonOf(r)
}

// reasonOf returns a review's reason as a sentence after a space, or "" if it has none.
func reasonOf(r *verify.Review) string {
	if r == nil || r.Reason == "" {
		return ""
	}
	return " Its reason: “" + r.Reason + "”"
}

// ReviewBehind returns the review that raised a finding, or nil.
func ReviewBehind(f judge.Finding, claims []verify.Claim) *verify.Review {
	for _, one := range claims {
		if f.Code == verify.Opposed && f.Cited == one.Text && one.Review.Stance() == claim.Opposed {
			return one.Review
		}
	}
	return nil
}

// verdictOf returns a claim's verdict, and names the model that gave it.
func verdictOf(c verify.Claim) string {
	switch {
	case c.Stance == claim.Unjudged, c.Stance == claim.Supported && len(c.Flags) > 0:
		return c.Verdict()
	case c.Review.Stance() == claim.Unjudged:
		return c.Verdict() + ", to the local judge"
	}
	return c.Verdict() + ", to " + c.Review.Who()
}

// claims sets each beside the paper's two closest sentences, with what they share in bold.
func (m *markdown) claims(v verify.Result, claims []verify.Claim) {
	if len(claims) == 0 {
		return
	}
	m.line("| Where | The text says | The paper's closest sentences | The claim is |\n|---|---|---|---|")
	for _, c := range claims {
		said, evidence := export.MarkdownText(c.Text), NoEvidence(c)
		if c.Evidence != nil {
			said, evidence = emboldened(c.Text, c.Evidence.Text), evidenceCell(c, c.Evidence)
		}
		fmt.Fprintf(m, "| %s | %s | %s | %s |\n", export.MarkdownText(v.Within(c.Place)), said, evidence, export.MarkdownText(verdictOf(c)))
		if len(c.MoreEvidence) > 0 {
			fmt.Fprintf(m, "| | | %s | |\n", evidenceCell(c, &c.MoreEvidence[0]))
		}
	}
	m.line("")
	for _, c := range claims {
		if c.Review != nil {
			m.item("Review, at "+v.Within(c.Place), "“"+c.Text+"” "+reviewInFull(c.Review))
		}
	}
	if !strings.HasSuffix(m.String(), "\n\n") {
		m.line("")
	}
}

func evidenceCell(c verify.Claim, e *claim.Evidence) string {
	return emboldened(e.Text, c.Text) + " " + export.MarkdownText("(in "+Section(e)+")")
}

// emboldened puts in bold what text shares with other. It takes whole words, since Markdown's marks do not work beside punctuation within one.
func emboldened(text, other string) string {
	marks := claim.Marks(text, other)
	var out []string
	start, open := 0, false
	for word := range strings.SplitSeq(text, " ") {
		end := start + len(word)
		shared := slices.ContainsFunc(marks, func(m claim.Mark) bool { return !m.Differs && m.Start < end && start < m.End })
		word = export.MarkdownText(word)
		switch {
		case shared && !open:
			word = "**" + word
		case open && !shared:
			out[len(out)-1] += "**"
		}
		out, start, open = append(out, word), end+1, shared
	}
	if open {
		out[len(out)-1] += "**"
	}
	return strings.Join(out, " ")
}
