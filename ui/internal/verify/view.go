package verify

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
)

func (s *Screen) View(width, height int) kit.Frame {
	enter := s.Hint(action.Paste, "type text or ids")
	open := s.Hint(action.OpenFile, "open a file or folder")
	retry := s.Hint(action.Refresh, "try again")
	f := kit.Frame{Header: " " + s.Theme.Strong.Render("Verify citations"), Activity: cmp.Or(s.fetching.Activity(), s.task.Activity(), s.reviewing.Activity()), Hints: []kit.Hint{enter, open}}
	switch {
	case s.task != nil && s.result == nil && s.all:
		f.Body = s.Notice(width, "Checking against arXiv, "+catalogNames+"…", "", s.Hint(action.Back, "stop"))
	case s.task != nil && s.result == nil:
		f.Body = s.Notice(width, "Checking against arXiv…", "", s.Hint(action.Back, "stop"))
	case errors.Is(s.err, context.Canceled):
		f.Body = s.Notice(width, "Stopped.", "What had been answered is kept.", retry, enter, open)
	case s.err != nil:
		f.Body = s.Notice(width, "That could not be verified.", kit.ErrorText(s.err)+".", open, enter, retry)
	case s.result == nil:
		f.Body = s.Notice(width, "Paste an answer, a reference list or some ids.",
			"Each reference is looked up, and its title, authors and venue are compared with the record. "+
				"Markdown, BibTeX, .bbl, .tex, RIS, CSL-JSON, HTML and PDF all work.", enter, open)
	case s.Count() == 0:
		notes := words.Printable(strings.Join(slices.Concat(s.result.Notes, s.result.Advice), "\n"))
		f.Body = s.Notice(width, s.result.Summary.String(), notes, enter, open)
	default:
		f.Header = s.header(width)
		s.ReaderRows = 0
		if s.hasClaims() {
			s.ReaderRows = claimRows
		}
		f.Body, f.Divider = s.Pane.View(width, height, s.banner(width))
		f.Hints = s.rowHints(s.row(), enter, open)
	}
	return f
}

func (s *Screen) rowHints(row row, others ...kit.Hint) []kit.Hint {
	export := s.Hint(action.Export, "report")
	switch {
	case row.entry != nil:
		return slices.Concat(s.runHints(), s.ReaderHints(), []kit.Hint{s.Hint(action.FullText, "search for it"), export}, others)
	case row.link != nil:
		return slices.Concat(s.ReaderHints(), []kit.Hint{s.Hint(action.CopyID, "copy the link"), export}, others)
	case row.paper == nil:
		return slices.Concat(s.runHints(), s.ReaderHints(), []kit.Hint{export}, others)
	}
	hints := slices.Concat([]kit.Hint{s.Hint(action.Confirm, "confirm"), s.Hint(action.Reject, "reject")}, s.runHints(), s.ReaderHints())
	if len(row.paper.Claims()) > 1 {
		hints = append(hints, s.Hint(action.NextEvidence, "next claim"))
	}
	if c, _ := s.claim(); len(evidenceOf(c)) > 1 {
		hints = append(hints, s.Hint(action.NextSection, "next sentence"))
	}
	if row.hasComparedClaim() {
		hints = append(hints, s.Hint(action.Review, "second opinion"))
	}
	return append(hints,
		s.Hint(action.Check, "check the claim"), s.Hint(action.Note, "note"), s.Hint(action.Keep, "keep"),
		s.Hint(action.FullText, "full text"), s.Hint(action.Open, "open"), export, s.Hint(action.OpenFile, "file"),
	)
}

func (s *Screen) remark() string {
	if !s.hasClaims() {
		return ""
	}
	return " · most doubtful first"
}

func (s *Screen) banner(width int) []string {
	summary := ""
	if s.rows[0].isFold {
		summary = s.result.Summary.String()
	}
	notes := words.Printable(strings.Join(s.result.Notes, "\n"))
	return kit.Indent(" ", slices.Concat(
		kit.Wrap(s.runNotice(), width-2, s.Theme.Accent),
		kit.Wrap(notes, width-2, s.Theme.Warn),
		kit.Wrap(summary, width-2, s.Theme.Plain),
		kit.Wrap(s.diagnoses(), width-2, s.Theme.Plain),
	))
}

// diagnoses takes rows from the list only if some work seems not to exist. Each row tells of its own slip.
func (s *Screen) diagnoses() string {
	sum := s.result.Summary.Diagnoses
	if s.asking() || sum.SeemAbsent == 0 {
		return ""
	}
	var parts []string
	add := func(d verify.Diagnosis, papers int) {
		if papers > 0 {
			parts = append(parts, report.DiagnosisLabel(d)+": "+words.Number(papers))
		}
	}
	add(verify.SeemsAbsent, sum.SeemAbsent)
	add(verify.Slip, sum.Slips)
	add(verify.NotSettled, sum.NotSettled)
	return kit.JoinDots(parts...)
}

func (s *Screen) header(width int) string {
	name := words.Count(len(s.result.Documents), "file")
	if len(s.result.Documents) == 1 {
		name = words.Clean(filepath.Base(s.result.Documents[0].Name))
	}
	if name == "-" {
		name = "piped text"
	}
	sum, notChecked := s.result.Summary.Papers, s.result.Summary.NotChecked
	var parts []string
	add := func(n int, label string, style lipgloss.Style) {
		if n > 0 {
			parts = append(parts, style.Render(words.Number(n)+" "+label))
		}
	}
	add(sum.Mismatch+sum.NotFound+sum.Invalid, "wrong", s.Theme.Bad)
	if s.asking() && s.result.All {
		add(sum.Unchecked, "to go", s.Theme.Accent)
	} else {
		add(sum.Unchecked, "unchecked", s.Theme.Warn)
	}
	add(sum.Unlisted, "unlisted", s.Theme.Warn)
	add(sum.Warnings-sum.Unlisted-s.claimsOnly+len(s.result.Dangling), "warned", s.Theme.Warn)
	add(sum.Verified, "verified", s.Theme.Good)
	if sum.Exists == 1 {
		add(1, "exists", s.Theme.Dim)
	} else {
		add(sum.Exists, "exist", s.Theme.Dim)
	}
	if s.result.All {
		add(notChecked, "left alone", s.Theme.Dim)
	} else {
		add(notChecked, "without id, not checked", s.Theme.Dim)
	}
	counts := strings.Join(parts, s.Theme.Dim.Render(" · "))
	if len(parts) > 0 {
		counts = s.Theme.Dim.Render("references: ") + counts
	}
	if doubted := s.result.Summary.Claims.InDoubt; doubted > 0 {
		counts += s.Theme.Dim.Render("; ") + s.Theme.Warn.Render(words.Count(doubted, "claim")+" in doubt")
	}
	return kit.Justify(" "+s.Theme.Strong.Render(name), counts+" ", width)
}
