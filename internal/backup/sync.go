package backup

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/store/replica"
)

// syncFiles also matches the copies that a syncing program makes of a file in conflict.
const syncFiles = "papersift-*.json"

// Synced is the result of a sync.
type Synced struct {
	File     string         `json:"file"`   // this library's
	Others   []string       `json:"others"` // the files whose work it now has
	Changed  map[string]int `json:"changed"`
	Problems []string       `json:"problems"` // a line for each file that was left
}

// syncState is kept in the library, so that it goes back in time with a copy of it.
type syncState struct {
	Salt       string            `json:"salt"`       // in the name of our file
	Written    map[string]string `json:"written"`    // by name, a digest of what we last wrote
	Generation int64             `json:"generation"` // of the edits in our file
	Seen       map[string]string `json:"seen"`       // by name, the stamp of a file when it was merged or written
	Own        string            `json:"own"`        // the name last written to
	Time       time.Time         `json:"time"`
}

func stampOf(info fs.FileInfo) string { return fmt.Sprint(info.Size(), " ", info.ModTime().UnixNano()) }

// ownName differs for a library that was copied to another machine or folder.
func (b *Backups) ownName(salt string) string {
	host, _ := os.Hostname()
	place, _ := disk.RealPath(b.config.Paths.Store)
	label := strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) || c == '-' {
			return unicode.ToLower(c)
		}
		return -1
	}, strings.Split(host, ".")[0])
	return fmt.Sprintf("papersift-%s-%.8s.json", label, replica.Digest(salt, label, place))
}

// list returns sync_folder and our files in it. The folder is never created, since it may be on a drive that is not mounted.
func (b *Backups) list() (folder string, names []string, err error) {
	if b.config.SyncFolder == "" {
		return "", nil, fault.Setupf(`there is no sync_folder; in %s, name one that your machines share, as in sync_folder = "~/Dropbox/papersift"`, b.config.Paths.Config)
	}
	folder = disk.ExpandHome(b.config.SyncFolder)
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil, fault.Setupf("the sync folder %s is missing; mount its drive, or create it. Your work is saved here meanwhile", folder)
	}
	if err != nil {
		return "", nil, fault.Setupf("the sync folder cannot be read (%w); mend it, or change sync_folder", err)
	}
	for _, entry := range entries {
		if matches, _ := filepath.Match(syncFiles, entry.Name()); matches {
			names = append(names, entry.Name())
		}
	}
	return folder, names, nil
}

// Sync merges the files in sync_folder that have changed, and then writes this library's if it has.
// It changes no other file. With nothing new it reads only the folder's listing.
func (b *Backups) Sync(ctx context.Context) (Synced, error) {
	run := syncRun{Backups: b, Synced: Synced{Others: []string{}, Changed: map[string]int{}, Problems: []string{}}}
	if err := b.checkOn(); err != nil {
		return run.Synced, err
	}
	unlock, err := b.lock(ctx)
	if err != nil {
		return run.Synced, err
	}
	defer unlock()
	if err := b.store.BackupState(ctx, "sync", &run.state); err != nil {
		return run.Synced, err
	}
	before := run.state
	if run.state.Salt == "" {
		run.state.Salt, run.state.Written = rand.Text(), map[string]string{}
	}
	if err = run.takeIn(ctx); err == nil {
		err = run.writeOwn(ctx)
	}
	if err == nil {
		run.state.Time = b.now()
	}
	// A sync with nothing new is noted only once a minute, to spare the disk.
	if run.state.Generation != before.Generation || !maps.Equal(before.Seen, run.state.Seen) || run.state.Time.Sub(before.Time).Abs() > time.Minute {
		err = errors.Join(err, b.store.SaveBackupState(ctx, "sync", run.state))
	}
	return run.Synced, err
}

type syncRun struct {
	*Backups
	Synced
	folder string
	state  syncState
}

func (r *syncRun) takeIn(ctx context.Context) error {
	folder, names, err := r.list()
	if err != nil {
		return err
	}
	seen := r.state.Seen
	r.folder, r.state.Seen = folder, map[string]string{}
	for _, name := range names {
		stamp, err := r.takeFile(ctx, name, seen[name])
		switch {
		case fault.KindOf(err) == fault.Input:
			r.Problems = append(r.Problems, err.Error())
		case err != nil:
			return err
		default:
			r.state.Seen[name] = stamp
			if name != r.ownName(r.state.Salt) {
				r.Others = append(r.Others, name)
			}
		}
	}
	return nil
}

// takeFile merges a file unless it still has the stamp that was seen.
func (r *syncRun) takeFile(ctx context.Context, name, seen string) (stamp string, err error) {
	path := filepath.Join(r.folder, name)
	info, err := os.Stat(path)
	if err != nil {
		return "", disk.CannotRead(path, err)
	}
	if stamp = stampOf(info); stamp == seen {
		return stamp, nil
	}
	data, err := readFile(path)
	if err != nil || r.state.Written[name] == replica.Digest(string(data)) {
		return stamp, err
	}
	// If it has our name, then a copy of this library writes to it too, or it is damaged. Either way we leave it, and take another.
	if name == r.ownName(r.state.Salt) {
		r.state.Salt = rand.Text()
	}
	delete(r.state.Written, name)
	merged, err := r.Restore(ctx, path, data)
	for kind, count := range merged.Changed {
		r.Changed[kind] += count
	}
	return stamp, err
}

func (r *syncRun) writeOwn(ctx context.Context) error {
	name := r.ownName(r.state.Salt)
	r.File = filepath.Join(r.folder, name)
	generation, err := r.store.RecordEdits(ctx)
	if err != nil || r.state.Seen[name] != "" && r.state.Own == name && r.state.Generation == generation {
		return err
	}
	data, err := r.Encode(ctx)
	if err != nil {
		return err
	}
	var old []byte // Update fails if a file is there that we have not taken in
	if r.state.Seen[name] != "" {
		if old, err = readFile(r.File); err != nil {
			return err
		}
		if replica.Digest(string(old)) != r.state.Written[name] {
			delete(r.state.Seen, name)
			return fault.Setupf("another program changed %s meanwhile; the next sync will take it in", r.File)
		}
	}
	if err := (disk.Saver{}).Update(r.File, old, data); err != nil {
		return err
	}
	r.state.Own, r.state.Generation, r.state.Written[name] = name, generation, replica.Digest(string(data))
	info, err := os.Stat(r.File)
	if err == nil {
		r.state.Seen[name] = stampOf(info)
	}
	return err
}

// readFile refuses a pipe, which would never answer.
func readFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fault.Inputf("%s is not an ordinary file; move it away", path)
	}
	return disk.ReadBytes(path, MaxBytes)
}

// Inspect reads every file in sync_folder without merging it, and returns what is wrong with each.
func (b *Backups) Inspect() (problems []error, err error) {
	folder, names, err := b.list()
	for _, name := range names {
		path := filepath.Join(folder, name)
		data, err := readFile(path)
		if err == nil {
			_, err = decode(path, data)
		}
		if err != nil {
			problems = append(problems, err)
		}
	}
	return problems, err
}
