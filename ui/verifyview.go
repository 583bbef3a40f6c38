package ui

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/papersift/papersift/internal/text/words"
)

func (s *verifyScreen) view(width, height int) frame {
	enter := s.keys.hint(actPaste, "type text or ids")
	open := s.keys.hint(actOpenFile, "open a file or folder")
	retry := s.keys.hint(actRefresh, "try again")
	f := frame{header: " " + s.theme.strong.Render("Verify citations"), activity: cmp.Or(s.fetching.activity(), s.task.activity()), hints: []hint{enter, open}}
	switch {
	case s.task != nil && s.result == nil && s.all:
		f.body = s.message(width, "Checking against arXiv, "+catalogNames+"…", "", s.keys.hint(actBack, "stop"))
	case s.task != nil && s.result == nil:
		f.body = s.message(width, "Checking against arXiv…", "", s.keys.hint(actBack, "stop"))
	case errors.Is(s.err, context.Canceled):
		f.body = s.message(width, "Stopped.", "What had been answered is kept.", retry, enter, open)
	case s.err != nil:
		f.body = s.message(width, "That could not be verified.", errorText(s.err)+".", open, enter, retry)
	case s.result == nil:
		f.body = s.message(width, "Paste an answer, a reference list or some ids.",
			"Each reference is looked up, and its title, authors and venue are compared with the record. "+
				"Markdown, BibTeX, .bbl, .tex, RIS, CSL-JSON, HTML and PDF all work.", enter, open)
	case s.count() == 0:
		f.body = s.message(
			width,
			s.result.Summary.String(),
			words.Printable(strings.Join(slices.Concat(s.result.Notes, s.result.Advice), "\n")),
			enter,
			open,
		)
	default:
		f.header = s.header(width)
		f.body, f.divider = s.pane.view(width, height, s.banner(width))
		f.hints = s.rowHints(s.row(), enter, open)
	}
	return f
}

func (s *verifyScreen) rowHints(row verifyRow, others ...hint) []hint {
	k, export := s.keys, s.keys.hint(actExport, "report")
	switch {
	case row.entry != nil:
		return slices.Concat(s.runHints(), s.readerHints(), []hint{k.hint(actFullText, "search for it"), export}, others)
	case row.link != nil:
		return slices.Concat(s.readerHints(), []hint{k.hint(actCopyID, "copy the link"), export}, others)
	case row.paper == nil:
		return slices.Concat(s.runHints(), s.readerHints(), []hint{export}, others)
	}
	hints := slices.Concat([]hint{k.hint(actConfirm, "confirm"), k.hint(actReject, "reject")}, s.runHints(), s.readerHints())
	if len(row.paper.Claims()) > 1 {
		hints = append(hints, k.hint(actNextEvidence, "next claim"))
	}
	return append(hints,
		k.hint(actCheck, "check the claim"), k.hint(actNote, "note"), k.hint(actKeep, "keep"),
		k.hint(actFullText, "full text"), k.hint(actOpen, "open"), export, k.hint(actOpenFile, "file"),
	)
}

func (s *verifyScreen) banner(width int) []string {
	summary := ""
	if s.rows[0].fold {
		summary = s.result.Summary.String()
	}
	notes := words.Printable(strings.Join(s.result.Notes, "\n"))
	return indent(" ", slices.Concat(wrap(s.runNotice(), width-2, s.theme.accent), wrap(notes, width-2, s.theme.warn), wrap(summary, width-2, s.theme.plain)))
}

func (s *verifyScreen) header(width int) string {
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
	add(sum.Mismatch+sum.NotFound+sum.Invalid, "wrong", s.theme.bad)
	if s.filling() && s.result.All {
		add(sum.Unchecked, "to go", s.theme.accent)
	} else {
		add(sum.Unchecked, "unchecked", s.theme.warn)
	}
	add(sum.Unlisted, "unlisted", s.theme.warn)
	add(sum.Warnings-sum.Unlisted+len(s.result.Dangling), "warned", s.theme.warn)
	add(sum.Verified, "verified", s.theme.good)
	if sum.Exists == 1 {
		add(1, "exists", s.theme.dim)
	} else {
		add(sum.Exists, "exist", s.theme.dim)
	}
	if s.result.All {
		add(notChecked, "left alone", s.theme.dim)
	} else {
		add(notChecked, "without id, not checked", s.theme.dim)
	}
	counts := strings.Join(parts, s.theme.dim.Render(" · "))
	if len(parts) > 0 {
		counts = s.theme.dim.Render("references: ") + counts
	}
	return spread(" "+s.theme.strong.Render(name), counts+" ", width)
}
