//go:build unix

package e2e

import (
	"os/exec"
	"testing"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

func TestTheUISyncsWhileItRunsAndAtItsEnd(t *testing.T) {
	t.Parallel()
	ctx, folder := t.Context(), t.TempDir()
	laptop := rig.New(t, sample.Papers())
	desktop := rig.New(t, sample.Papers(), func(c *config.Config) { c.SyncFolder = folder })
	cmd := exec.Command(binary)
	cmd.Env = append(environment(t, laptop), "PAPERSIFT_SYNC_FOLDER="+folder)
	ui := onTerminal(t, cmd, terminalOptions{}).waitFor("Shortlist")

	_, err := desktop.Service.Library.Keep(ctx, library.KeepArgs{IDs: []string{sample.Papers()[0].ID.Base}, Tags: []string{"fromdesktop"}})
	succeed(t, err)
	_, err = desktop.Service.Backups.Sync(ctx)
	succeed(t, err)
	ui.waitFor("Shortlist 1").send("\t\t").waitFor("#fromdesktop").send("x").waitFor("undoes").send("\x03").exits(0)

	_, err = desktop.Service.Backups.Sync(ctx)
	succeed(t, err)
	if dismissed, err := desktop.Service.Library.Marked(ctx, nil, paper.Dismissed); err != nil || len(dismissed) != 1 {
		t.Errorf("dismissed on the desktop: %v, %v", dismissed, err)
	}
}
