// Package dsh installs the embedded bridge as a DeepSeek Harness plugin.
package dsh

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/papersift/papersift/internal/fault"
)

//go:embed bundle
var bundle embed.FS

const (
	packageName = "papersift-dsh"
	recordName  = "installed.json"
)

// State is how the plugin stands in one profile.
type State struct {
	Profile   string `json:"profile"`
	Installed bool   `json:"installed"`
	Active    bool   `json:"active"`  // the harness composes it
	Current   bool   `json:"current"` // its files are this binary's
	Command   string `json:"command"` // the binary that it starts
	Problem   string `json:"problem"` // what is wrong and what to do; "" if nothing
}

type record struct {
	Command string `json:"command"`
}

// Install writes the bundle, adds it to a profile and checks that it composes.
// It can be repeated at any time; command is the binary that the plugin will start.
func Install(ctx context.Context, profileName, command string) (State, error) {
	p, err := findProfile(profileName)
	if err == nil {
		err = p.needManager()
	}
	if err == nil {
		err = p.writeBundle(command)
	}
	if err != nil {
		return State{}, err
	}
	_, failure := p.dsh(ctx, "plugin", "--profile", p.name, "add", p.bundleDir)
	if failure != nil && !p.linked() {
		return State{}, failure
	}
	// The harness lists a bundle only if pnpm exits 0, which an unrelated package can prevent.
	if err := p.editManifest(true); err != nil {
		return State{}, err
	}
	state, err := Status(ctx, profileName)
	if err == nil && state.Problem != "" {
		err = fault.Setupf("%s", state.Problem)
	}
	return state, err
}

func (p profile) writeBundle(command string) error {
	if err := os.MkdirAll(p.bundleDir, 0o700); err != nil {
		return fault.Setupf("cannot write the plugin: %w; check DSH_HOME", err)
	}
	files := bundleFiles()
	files[recordName], _ = json.Marshal(record{command})
	for name, content := range files {
		path := filepath.Join(p.bundleDir, name)
		old, _ := os.ReadFile(path) // ours too, if it is there
		if err := saver().Update(path, old, content); err != nil {
			return err
		}
	}
	return nil
}

func bundleFiles() map[string][]byte {
	files := map[string][]byte{}
	entries, _ := fs.ReadDir(bundle, "bundle") // embedded, so it cannot fail
	for _, entry := range entries {
		files[entry.Name()], _ = bundle.ReadFile("bundle/" + entry.Name())
	}
	return files
}

// Status returns the plugin's state in a profile, and changes nothing.
func Status(ctx context.Context, profileName string) (State, error) {
	p, err := findProfile(profileName)
	if err != nil {
		return State{}, err
	}
	s := State{Profile: p.name, Installed: p.linked()}
	advice := "; run papersift dsh install --profile " + p.name
	if !s.Installed {
		s.Problem = "the plugin is not installed" + advice
		return s, nil
	}
	s.Current = true
	for name, content := range bundleFiles() {
		onDisk, _ := os.ReadFile(filepath.Join(p.linkDir(), name))
		s.Current = s.Current && bytes.Equal(onDisk, content)
	}
	var installed record
	if text, err := os.ReadFile(filepath.Join(p.linkDir(), recordName)); err == nil && json.Unmarshal(text, &installed) == nil {
		s.Command = installed.Command
	}
	if err := needPrograms("dsh"); err != nil {
		return s, err
	}
	listed, disabled, err := p.composition(ctx)
	if err != nil {
		return s, err
	}
	s.Active = listed && !disabled
	switch _, missing := os.Stat(s.Command); {
	case listed && disabled:
		s.Problem = "the plugin's row is disabled; remove that from " + filepath.Join(p.dir, "cordis.patch.yml")
	case !s.Active:
		s.Problem = "the plugin is installed but inert: the profile does not compose it" + advice
	case missing != nil:
		s.Problem = "the binary is no longer at " + s.Command + ", so the plugin will try papersift on PATH" + advice
	case !s.Current:
		s.Problem = "the plugin's files are from another version of papersift" + advice
	}
	return s, nil
}

// Uninstall takes the plugin out of a profile. The library and its checks stay.
func Uninstall(ctx context.Context, profileName string) (State, error) {
	p, err := findProfile(profileName)
	if err != nil {
		return State{}, err
	}
	if p.linked() && p.needManager() == nil {
		// Whatever this leaves undone is done below.
		_, _ = p.dsh(ctx, "plugin", "--profile", p.name, "remove", packageName)
	}
	if err := p.editManifest(false); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return State{}, err
	}
	return State{Profile: p.name}, fault.Mark(fault.Setup, errors.Join(os.RemoveAll(p.linkDir()), os.RemoveAll(p.bundleDir)))
}
