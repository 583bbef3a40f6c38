package ui

import (
	"testing"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/sample"
)

func (h *harness) newProject(name string) *harness {
	h.tb.Helper()
	return h.press("W").paste(name).shows("New project: " + name).press("enter").paste("Why?").press("enter").idle()
}

func TestEachProjectHasItsOwnShortlistAndInbox(t *testing.T) {
	t.Parallel()
	h, _ := beginOnInbox(t)
	h.shows(" papersift ", "Inbox 4").press("s").idle().shows("Inbox 3", "Shortlist 1")

	h.newProject("thesis").shows("▸ thesis").lacks("Inbox 3", "Shortlist 1")
	h.follow("cs.LG").shows("Inbox 4", "kept in default").press("x x").idle().shows("Inbox 2")

	h.press("W").shows("default · 1 kept", "thesis (current) · 0 kept · Why?").press("enter").idle()
	h.shows("▸ default", "Inbox 3", "Shortlist 1")
}

func TestUndoGoesBackThroughASwitch(t *testing.T) {
	t.Parallel()
	h, _ := beginOnInbox(t)
	h.press("s").idle().newProject("thesis")
	h.press("u").idle().shows("▸ default", "Shortlist 1")
	h.press("u").idle().shows("Inbox 4").lacks("Shortlist 1")
}

func TestAnotherProcessDoesNotSwitchTheScreensProject(t *testing.T) {
	t.Parallel()
	h, r := begin(t, sample.Papers())
	h.idle()
	other := r.Reopen(t).Library
	_, err := other.NewProject(t.Context(), library.ProjectChange{Name: new("thesis")})
	expect.NoError(t, err)
	h.pulse()
	h.waitFor("▸ default").search("calibration").press("s").idle()
	kept, err := other.Marked(t.Context(), nil, paper.Kept)
	expect.NoError(t, err)
	expect.Equal(t, "kept in the other project", len(kept), 0)

	_, err = other.RemoveProject(t.Context(), "default")
	expect.NoError(t, err)
	h.pulse()
	h.waitFor("The project default was removed; this is thesis").idle().lacks("Shortlist 1")
}
