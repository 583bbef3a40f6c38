package dsh

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/plainjson"
	"github.com/papersift/papersift/internal/text/words"
)

// profile is one of the harness's, with the folder that holds our bundle for it.
type profile struct{ name, dir, bundleDir string }

var profileName = lazyregexp.New(`^\w[\w.-]*$`)

func findProfile(name string) (profile, error) {
	if !profileName.MatchString(name) {
		return profile{}, fault.Inputf("%q is no profile name: use one such as web or headless", name)
	}
	home, err := harnessHome()
	if err != nil {
		return profile{}, fault.Setupf("cannot find the harness's folder: %w; set DSH_HOME", err)
	}
	return profile{name, filepath.Join(home, "profiles", name), filepath.Join(home, "papersift", name)}, nil
}

// harnessHome reads DSH_HOME as the harness does: a blank one is unset, and a leading ~ is the user's home.
func harnessHome() (string, error) {
	home := os.Getenv("DSH_HOME")
	if strings.TrimSpace(home) == "" {
		home = "~/.dsh"
	}
	if home == "~" || strings.HasPrefix(home, "~/") || strings.HasPrefix(home, `~\`) {
		user, err := os.UserHomeDir()
		return filepath.Join(user, home[min(len(home), 2):]), err
	}
	return filepath.Abs(home)
}

// desktop is the profile of the harness's desktop app, which brings its own pnpm and refuses --dump-config.
const desktop = "desktop"

// needManager checks for the programs that add and remove a plugin.
func (p profile) needManager() error {
	if p.name == desktop {
		return needPrograms("dsh")
	}
	return needPrograms("dsh", "pnpm")
}

func saver() disk.Saver {
	paths, _ := config.FindPaths(os.Getenv) // with no home there is nothing to protect
	return paths.Saver()
}

func needPrograms(names ...string) error {
	how := map[string]string{"dsh": "install DeepSeek Harness (the package @deepseek-ai/dsh)", "pnpm": "the harness manages plugins with it, so install pnpm"}
	for _, name := range names {
		if _, err := exec.LookPath(name); err != nil {
			return fault.Setupf("%s is not on PATH: %s, then run this again", name, how[name])
		}
	}
	return nil
}

// dshTimeout allows for pnpm fetching a whole profile's packages.
const dshTimeout = 5 * time.Minute

func (p profile) dsh(ctx context.Context, args ...string) (string, error) {
	command := "dsh " + strings.Join(args, " ")
	defer progress.IfSlow(ctx, command)()
	limited, cancel := context.WithTimeout(ctx, dshTimeout)
	defer cancel()
	cmd := exec.CommandContext(limited, "dsh", args...)
	cmd.WaitDelay = time.Second // a child of dsh may keep the pipes open
	output, err := runTree(cmd)
	tail := words.Printable(string(output[max(len(output)-1500, 0):]))
	switch {
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return string(output), nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	case limited.Err() != nil:
		return "", fault.Setupf("%s did not finish within %s; run it yourself to see what it waits for:\n%s", command, dshTimeout, tail)
	}
	return "", fault.Setupf("%s failed (%w); mend what it reports and run this again:\n%s", command, err, tail)
}

func (p profile) manifestPath() string { return filepath.Join(p.dir, "package.json") }

func (p profile) linkDir() string { return filepath.Join(p.dir, "node_modules", packageName) }

func (p profile) linked() bool {
	_, err := os.Stat(filepath.Join(p.linkDir(), "package.json"))
	return err == nil
}

// editManifest lists the bundle in the profile's package.json, or removes every trace of it.
func (p profile) editManifest(listed bool) error {
	path := p.manifestPath()
	text, err := os.ReadFile(path)
	if err != nil {
		return fault.Mark(fault.Setup, err)
	}
	var manifest map[string]any
	if err := json.Unmarshal(text, &manifest); err != nil || manifest == nil {
		return fault.Setupf("%s is not a JSON object (%v); mend it and run this again", path, err)
	}
	child := func(parent map[string]any, key string) map[string]any {
		if _, ok := parent[key].(map[string]any); !ok {
			parent[key] = map[string]any{}
		}
		return parent[key].(map[string]any)
	}
	settings := child(child(manifest, "dsh"), "profile")
	dependencies := child(manifest, "dependencies")
	bundles, _ := settings["bundles"].([]any)
	ours := func(name any) bool { return name == any(packageName) }
	if slices.ContainsFunc(bundles, ours) == listed && (dependencies[packageName] != nil) == listed {
		return nil
	}
	delete(dependencies, packageName)
	bundles = slices.DeleteFunc(bundles, ours)
	if listed {
		bundles = append(bundles, packageName)
		dependencies[packageName] = "link:" + filepath.ToSlash(p.bundleDir)
	}
	settings["bundles"] = bundles
	return saver().Update(path, text, plainjson.Indented(manifest))
}

// Profiles names the profiles that have the plugin.
func Profiles() (names []string) {
	web, err := findProfile("web")
	if err != nil {
		return nil
	}
	entries, _ := os.ReadDir(filepath.Dir(web.dir)) // no folder, no profiles
	for _, entry := range entries {
		if p, err := findProfile(entry.Name()); err == nil && p.linked() {
			names = append(names, p.name)
		}
	}
	return names
}

var (
	rowStart    = lazyregexp.New(`(?m)^\s*- `)
	ourName     = lazyregexp.New(`(?m)^\s*name: ['"]?` + packageName + `['"]?\s*$`)
	ourID       = lazyregexp.New(`(?m)\bid: ['"]?papersift['"]?\s*(?:$|[,}#])`)
	disabledRow = lazyregexp.New(`(?m)^[^#\n]*\bdisabled: true`)
	idRowStart  = lazyregexp.New(`(?m)^\s*- id:`)
)

// composition says whether the harness loads our bundle, and whether its row is switched off.
func (p profile) composition(ctx context.Context) (listed, disabled bool, err error) {
	composed, err := p.dsh(ctx, "--profile", p.name, "--dump-config")
	if err != nil && p.name == desktop && ctx.Err() == nil {
		return p.compositionByFiles()
	}
	rows := slices.DeleteFunc(idRowStart.Split(composed, -1), func(row string) bool { return !ourName.MatchString(row) })
	enabled := slices.ContainsFunc(rows, func(row string) bool { return !disabledRow.MatchString(row) })
	return len(rows) > 0, !enabled, err
}

// compositionByFiles reads what the harness composes from, where it will not say itself.
func (p profile) compositionByFiles() (listed, disabled bool, err error) {
	var manifest struct {
		DSH struct{ Profile struct{ Bundles []any } }
	}
	text, err := os.ReadFile(p.manifestPath())
	if err == nil {
		err = json.Unmarshal(text, &manifest)
	}
	if err != nil {
		return false, false, fault.Setupf("cannot read %s (%w); mend it and run this again", p.manifestPath(), err)
	}
	patch, _ := os.ReadFile(filepath.Join(p.dir, "cordis.patch.yml")) // there need be none
	disabled = slices.ContainsFunc(rowStart.Split(string(patch), -1), func(row string) bool {
		return ourID.MatchString(row) && disabledRow.MatchString(row)
	})
	return slices.Contains(manifest.DSH.Profile.Bundles, any(packageName)), disabled, nil
}
