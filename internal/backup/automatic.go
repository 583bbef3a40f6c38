package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/store"
)

// dailyState lists this library's own files, so that a new library in the same place removes none of the old one's.
type dailyState struct {
	Files      []string `json:"files"` // the oldest first
	Generation int64    `json:"generation"`
}

// daily makes the day's backup, unless there is one or nothing has changed since the last.
func (b *Backups) daily(ctx context.Context) error {
	folder := store.BackupFolder(b.config.Paths.Store)
	name := "papersift-" + b.now().Format(time.DateOnly) + ".json"
	path := filepath.Join(folder, name)
	if b.config.Backups == 0 || exists(path) {
		return nil
	}
	var state dailyState
	if err := b.store.BackupState(ctx, "daily", &state); err != nil {
		return err
	}
	generation, err := b.store.RecordEdits(ctx)
	if err != nil || generation == 0 || generation == state.Generation && exists(filepath.Join(folder, state.Files[len(state.Files)-1])) {
		return err
	}
	unlock, err := b.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if exists(path) {
		return nil
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return fault.Setupf("%w; make that folder writable, or set backups = 0", err)
	}
	if err := (disk.Saver{}).UpdateWith(path, nil, func(w io.Writer) error { return b.encode(ctx, w) }); err != nil {
		return err
	}
	state.Generation = generation
	state.Files = append(slices.DeleteFunc(state.Files, func(old string) bool { return old == name }), name)
	for ; len(state.Files) > b.config.Backups; state.Files = state.Files[1:] {
		_ = os.Remove(filepath.Join(folder, state.Files[0])) // the user may have done so
	}
	return errors.Join(b.store.SaveBackupState(ctx, "daily", state), b.store.SaveBackupState(ctx, "last", Saved{path, b.now()}))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// patience is how long a folder that does not answer, as on a network, can hold up a command.
const patience = 30 * time.Second

// TakeIn syncs, if there is a sync_folder, and returns what the user should know went wrong. It never fails a command.
func (b *Backups) TakeIn(ctx context.Context) (problems []string) {
	if b.isOff() || b.config.SyncFolder == "" {
		return nil
	}
	patient, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	synced, err := progress.Await(patient, "the sync folder", func() (synced Synced, err error) {
		err = fault.Recovering(func() (err error) {
			synced, err = b.Sync(patient)
			return err
		})()
		return synced, err
	})
	switch {
	case err == nil, ctx.Err() != nil:
		return synced.Problems
	case patient.Err() != nil:
		err = fmt.Errorf("%s did not answer in %s; the next command will try again", b.config.SyncFolder, patience)
	}
	return append(synced.Problems, "not synced: "+err.Error())
}

// Tend is TakeIn, and makes the day's backup if it is due.
func (b *Backups) Tend(ctx context.Context) (problems []string) {
	if b.isOff() {
		return nil
	}
	problems = b.TakeIn(ctx)
	if err := b.daily(ctx); err != nil && ctx.Err() == nil {
		problems = append(problems, "no automatic backup was made: "+err.Error())
	}
	return problems
}

// leastPause is between two rounds of Watch.
const leastPause = 5 * time.Second

// Watch tends at once, and then now and then until ctx ends. It passes on each new problem
// and notice. The notices stay for Tell, since a status line or a log may go unread.
func (b *Backups) Watch(ctx context.Context, say func(string)) {
	var said []string
	for !b.isOff() {
		began := time.Now()
		remarks := b.Tend(ctx)
		notices, _ := b.store.Notices(ctx, false) // Tell reports a failure
		for _, n := range notices {
			remarks = append(remarks, n.Text)
		}
		for _, remark := range remarks {
			if !slices.Contains(said, remark) {
				say(remark)
			}
		}
		said = remarks
		select {
		case <-ctx.Done():
			return
		case <-time.After(min(max(leastPause, 30*time.Since(began)), time.Minute)): // a large library is written less often
		}
	}
}
