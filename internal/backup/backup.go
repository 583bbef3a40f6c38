// Package backup writes all that the user made to one JSON file, and merges such files.
//
// Merging gives the same in any order (see package replica), so syncing is only each
// library writing its own file in a shared folder, and merging the others'.
package backup

import (
	"bytes"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/store"
)

// Backups is safe for concurrent use, also by several processes.
type Backups struct {
	config config.Config
	store  *store.Store
	now    func() time.Time
}

// New touches no file.
func New(cfg config.Config, s *store.Store, now func() time.Time) *Backups {
	return &Backups{config: cfg, store: s, now: now}
}

// Saved is when and where a backup was written.
type Saved struct {
	File string    `json:"file"`
	Time time.Time `json:"time"`
}

// isOff holds where the library is not the user's.
func (b *Backups) isOff() bool { return b.config.Demo || b.config.Stateless }

func (b *Backups) checkOn() error {
	if b.isOff() {
		return fault.Inputf("under --demo and --stateless your work is not opened, so it cannot be backed up, restored or synced; leave that out")
	}
	return nil
}

// Encode returns the content of a backup.
func (b *Backups) Encode(ctx context.Context) ([]byte, error) {
	if err := b.checkOn(); err != nil {
		return nil, err
	}
	if _, err := b.store.RecordEdits(ctx); err != nil {
		return nil, err
	}
	var content bytes.Buffer
	err := b.encode(ctx, &content)
	return content.Bytes(), err
}

// Save writes a backup as any export is written, and returns the name of the copy of a file that it displaced.
func (b *Backups) Save(ctx context.Context, path string) (displaced string, err error) {
	data, err := b.Encode(ctx)
	if err != nil {
		return "", err
	}
	saver := b.config.Saver()
	if replaces, _ := saver.Exists(path); replaces { // writing reports the error
		saver.AlwaysBackUp = !b.covers(ctx, path)
	}
	if displaced, err = saver.Write(ctx, path, data); err != nil {
		return "", err
	}
	path, _ = filepath.Abs(path)
	return displaced, b.store.SaveBackupState(ctx, "last", Saved{path, b.now()})
}

// covers reports whether a file is a backup with nothing that the library lacks.
func (b *Backups) covers(ctx context.Context, path string) bool {
	data, err := readFile(path)
	if err != nil {
		return false
	}
	work, err := decode(path, data)
	if err != nil {
		return false
	}
	fresh, _, err := b.store.Unseen(ctx, work.Edits)
	return err == nil && len(fresh) == 0
}

// Restore merges the content of a backup, all or none; name is for errors.
func (b *Backups) Restore(ctx context.Context, name string, data []byte) (store.Merged, error) {
	if err := b.checkOn(); err != nil {
		return store.Merged{}, err
	}
	work, err := decode(name, data)
	if err != nil {
		return store.Merged{}, err
	}
	return b.store.Merge(ctx, work)
}

// RestoreAndEnter is Restore for a user who is waiting to see the work. If the current project is still empty,
// it goes to the latest of those that the backup filled, and returns its name. A project given in the settings stays.
func (b *Backups) RestoreAndEnter(ctx context.Context, name string, data []byte) (merged store.Merged, entered string, err error) {
	before, err := b.store.ProjectsWithWork(ctx)
	if err != nil {
		return merged, "", err
	}
	if merged, err = b.Restore(ctx, name, data); err != nil || b.config.Project != "" {
		return merged, "", err
	}
	after, err := b.store.ProjectsWithWork(ctx)
	if err != nil || slices.ContainsFunc(after, func(p paper.Project) bool { return p.Current }) {
		return merged, "", err
	}
	for _, p := range after {
		if !slices.ContainsFunc(before, func(old paper.Project) bool { return old.Number == p.Number }) {
			_, err = b.store.EditProject(ctx, true, func([]paper.Project) (paper.Project, error) { return p, nil })
			return merged, p.Name, err
		}
	}
	return merged, "", nil
}

// Last returns the latest backup, automatic or not, and the time of the last sync. Each is zero if there was none.
func (b *Backups) Last(ctx context.Context) (backup Saved, sync time.Time, err error) {
	var state syncState
	err = errors.Join(b.store.BackupState(ctx, "last", &backup), b.store.BackupState(ctx, "sync", &state))
	return backup, state.Time, err
}

// Notices returns all that merges have had to decide for the user, the earliest first.
func (b *Backups) Notices(ctx context.Context) ([]store.Notice, error) {
	return b.store.Notices(ctx, true)
}

// Tell passes on the notices that the user has not had yet. They wait until someone is there to read them.
func (b *Backups) Tell(ctx context.Context, say func(string)) error {
	notices, err := b.store.Notices(ctx, false)
	if len(notices) == 0 {
		return err
	}
	for _, n := range notices {
		say(n.Text)
	}
	return b.store.MarkTold(ctx, notices[len(notices)-1].Number)
}

// lock has the processes of one library take turns at writing its files.
func (b *Backups) lock(ctx context.Context) (unlock func(), err error) {
	defer progress.IfSlow(ctx, "another process to finish syncing")()
	lock := flock.New(filepath.Join(filepath.Dir(b.config.Paths.Store), "backup.lock"))
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, fault.Storef("cannot take the lock for backups: %w; make its folder writable", err)
	}
	return func() { _ = lock.Close() }, nil
}
