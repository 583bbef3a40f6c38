package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/backup"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
)

const localMinute = "2006-01-02 15:04"

func (a *app) backupCommand() *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:     "backup",
		Short:   "Write all your work, in every project, to one JSON file",
		Example: "  papersift backup -o work.json\n  papersift restore work.json",
		RunE: a.withService(func(ctx context.Context, service *core.Service, _ []string) error {
			if path == "" || path == "-" {
				data, err := service.Backups.Encode(ctx)
				if err == nil {
					a.out.raw(data)
				}
				return err
			}
			displaced, err := service.Backups.Save(ctx, path)
			if err == nil {
				a.show(result{map[string]string{"file": path, "backup": displaced}, func() { a.out.notef("Wrote a backup to %s.", path) }})
				a.out.noteBackup(displaced)
			}
			return err
		}),
	}
	cmd.Flags().StringVarP(&path, "output", "o", "", "write to this `FILE` instead of stdout")
	cmd.AddCommand(&cobra.Command{
		Use:     "log",
		Short:   "List the conflicts that restores and syncs have settled",
		Example: examples("backup log"),
		RunE: a.withResult(func(ctx context.Context, service *core.Service, _ []string) (result, error) {
			notices, err := service.Backups.Notices(ctx)
			return result{map[string]any{"log": paper.List(notices)}, func() {
				for _, n := range notices {
					a.out.row(n.Time.Local().Format(localMinute), words.Clean(n.Text))
				}
				if len(notices) == 0 {
					a.out.notef("No restore or sync has had anything to decide.")
				}
			}}, err
		}),
	})
	return cmd
}

func (a *app) restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:         "restore FILE",
		Short:       "Merge a backup into your work",
		Example:     examples("restore work.json"),
		Annotations: map[string]string{usualFor: "BACKUP", changesWork: "yes"},
		Long: `Merge a backup into your work; - reads it from stdin.

The later mark wins, a removal is remembered, and two edits of a note keep both
texts. So restoring an old backup undoes nothing that you have done since.`,
		RunE: a.withResult(func(ctx context.Context, service *core.Service, args []string) (result, error) {
			name := args[0]
			var data []byte
			var err error
			if name == "-" {
				name = "stdin"
				data, err = a.readStdin(ctx, backup.MaxBytes)
			} else {
				data, err = disk.ReadBytes(name, backup.MaxBytes)
			}
			if err != nil {
				return result{}, err
			}
			merged, entered, err := service.Backups.RestoreAndEnter(ctx, name, data)
			if err != nil {
				return result{}, err
			}
			notes := []string{}
			if entered != "" {
				notes = append(notes, fmt.Sprintf("the current project was empty, so it is now %q, which has the latest work", entered))
			}
			if merged.Outdated > 0 {
				notes = append(notes, fmt.Sprintf("of the backup's items, you have since changed or removed %s, and that stands; papersift shortlist history has replaced notes",
					words.Number(merged.Outdated)))
			}
			if merged.Changed["projects"] > 0 {
				notes = append(notes, "papersift project list shows the projects")
			}
			err = service.Backups.Tell(ctx, func(notice string) { notes = append(notes, notice) })
			return result{map[string]any{"file": args[0], "changed": merged.Changed, "outdated": merged.Outdated, "notes": notes}, func() {
				a.out.printf("Restored %s: %s.", name, changes(merged.Changed))
				a.out.notes(notes)
			}}, err
		}),
	}
}

func (a *app) syncCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "sync",
		Short:   "Sync your work with your other machines, through a folder",
		Example: examples("sync"),
		Long: `Sync your work with your other machines through the setting sync_folder, and say what came.

Every command syncs by itself, so this is only for seeing how things stand.
To fetch arXiv's records, use papersift library sync.`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			service, err := a.open(cmd.Context())
			if err != nil {
				return err
			}
			defer service.Close()
			ctx := a.out.showProgress(cmd.Context())
			synced, err := service.Backups.Sync(ctx)
			if err == nil {
				a.show(result{synced, func() {
					a.out.printf("Synced with %s: %s.", words.Count(len(synced.Others), "other file"), changes(synced.Changed))
					a.out.printf("This machine's file is %s.", words.Printable(synced.File))
				}})
			}
			a.noteOnce(synced.Problems...)
			a.showNotices(ctx, service)
			if len(synced.Problems) > 0 {
				a.outcome = fault.BadInput
			}
			return err
		},
	}
}

// changes lists the kinds of work that changed. It omits the counts, which are of fields and removals and would mislead.
func changes(changed map[string]int) string {
	var parts []string
	for _, kind := range store.Kinds() {
		if changed[kind] > 0 {
			parts = append(parts, strings.ReplaceAll(kind, "_", " "))
		}
	}
	if len(parts) == 0 {
		return "nothing was new"
	}
	return "changes to " + strings.Join(parts, ", ")
}

// noteOnce prints each text as a note, unless this run has printed it before.
func (a *app) noteOnce(texts ...string) {
	for _, text := range texts {
		if !slices.Contains(a.noted, text) {
			a.noted = append(a.noted, text)
			a.out.notef("note: %s", text)
		}
	}
}

func (a *app) showNotices(ctx context.Context, service *core.Service) {
	_ = service.Backups.Tell(ctx, func(notice string) { a.noteOnce(notice) }) // after a failure, the notices are shown again next time
}

// syncOnExit syncs and backs up at the end of a run, even of one that was interrupted. A second signal ends it.
func (a *app) syncOnExit(ctx context.Context, service *core.Service) {
	a.noteOnce(service.Backups.Tend(context.WithoutCancel(ctx))...)
}

// watchBackups syncs and backs up in the background until stop is called, and then once more.
func (a *app) watchBackups(ctx context.Context, service *core.Service, say func(string)) (stop func()) {
	watching, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		service.Backups.Watch(watching, say)
	}()
	return func() {
		cancel()
		<-done
		a.syncOnExit(a.out.showProgress(ctx), service)
	}
}

// diagnoseBackups reports on the last backup and the sync folder, without running either.
func diagnoseBackups(ctx context.Context, service *core.Service, add func(name, detail string, err error)) {
	cfg := service.Config
	if cfg.Demo || cfg.Stateless {
		return
	}
	when := func(t time.Time) string { return t.Local().Format(localMinute) }
	last, synced, err := service.Backups.Last(ctx)
	detail := "none yet"
	if last.File != "" {
		detail = "last made " + when(last.Time) + ", in " + last.File
	}
	if cfg.Backups == 0 {
		detail += "; the automatic ones are off"
	}
	add("backup", detail, err)
	if cfg.SyncFolder == "" {
		add("sync", "off: there is no sync_folder", nil)
		return
	}
	detail = "not yet synced"
	if !synced.IsZero() {
		detail = "last synced " + when(synced)
	}
	problems, err := service.Backups.Inspect()
	if err != nil {
		err = fmt.Errorf("%s, and %w", detail, err)
	}
	add("sync", detail+", through "+cfg.SyncFolder, err)
	for _, problem := range problems {
		add("sync", "", problem)
	}
}
