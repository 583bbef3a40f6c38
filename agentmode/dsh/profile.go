package dsh

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/lazyregexp"
	"github.com/papersift/papersift/internal/plainjson"
	"github.com/papersift/papersift/internal/textfile"
	"github.com/papersift/papersift/internal/words"
)

// profile is one of the harness's, with the folder that holds our bundle for it.
type profile struct{ name, dir, bundleDir string }

var profileName = lazyregexp.New(`^\w[\w.-]*$`)

func findProfile(name string) (profile, error) {
	if !profileName.MatchString(name) {
		return profile{}, fmt.Errorf("%q is no profile name: use one such as web or headless", name)
	}
	home := os.Getenv("DSH_HOME")
	if home == "" {
		user, err := os.UserHomeDir()
		if err != nil {
			return profile{}, fmt.Errorf("cannot find the harness's folder: %w; set DSH_HOME", err)
		}
		home = filepath.Join(user, ".dsh")
	}
	home, err := filepath.Abs(home)
	return profile{name, filepath.Join(home, "profiles", name), filepath.Join(home, "papersift", name)}, err
}

func needPrograms(names ...string) error {
	how := map[string]string{"dsh": "install DeepSeek Harness (the package @deepseek-ai/dsh)", "pnpm": "the harness manages plugins with it, so install pnpm"}
	for _, name := range names {
		if _, err := exec.LookPath(name); err != nil {
			return fmt.Errorf("%s is not on PATH: %s, then run this again", name, how[name])
		}
	}
	return nil
}

func (p profile) dsh(ctx context.Context, args ...string) (string, error) {
	output, err := exec.CommandContext(ctx, "dsh", args...).CombinedOutput()
	if err != nil {
		err = fmt.Errorf("dsh %s failed (%w); mend what it reports and run this again:\n%s", strings.Join(args, " "), err, words.Printable(string(output[max(len(output)-1500, 0):])))
	}
	return string(output), err
}

func (p profile) linkDir() string { return filepath.Join(p.dir, "node_modules", packageName) }

func (p profile) linked() bool {
	_, err := os.Stat(filepath.Join(p.linkDir(), "package.json"))
	return err == nil
}

// editManifest lists the bundle in the profile's package.json, or removes every trace of it.
func (p profile) editManifest(listed bool) error {
	path := filepath.Join(p.dir, "package.json")
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var manifest map[string]any
	if err := json.Unmarshal(text, &manifest); err != nil || manifest == nil {
		return fmt.Errorf("%s is not a JSON object (%v); mend it and run this again", path, err)
	}
	child := func(parent map[string]any, key string) map[string]any {
		if _, ok := parent[key].(map[string]any); !ok {
			parent[key] = map[string]any{}
		}
		return parent[key].(map[string]any)
	}
	settings, dependencies := child(child(manifest, "dsh"), "profile"), child(manifest, "dependencies")
	bundles, _ := settings["bundles"].([]any)
	ours := func(name any) bool { return name == any(packageName) }
	if slices.ContainsFunc(bundles, ours) == listed && (dependencies[packageName] != nil) == listed {
		return nil
	}
	delete(dependencies, packageName)
	if bundles = slices.DeleteFunc(bundles, ours); listed {
		bundles, dependencies[packageName] = append(bundles, packageName), "link:"+filepath.ToSlash(p.bundleDir)
	}
	settings["bundles"] = bundles
	return textfile.Write(path, plainjson.Indented(manifest))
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
