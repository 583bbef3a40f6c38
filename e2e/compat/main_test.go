//go:build unix

package compat

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var record = flag.String("record", "", "rewrite the recordings from this released `commit`")

const root = "../.."

var (
	source   = root // the module under test: today's, or a release's when recording
	programs string // a folder with papersift built from source, and today's stand-in
)

func TestMain(m *testing.M) {
	flag.Parse()
	if testing.Short() {
		return // it builds and runs whole programs
	}
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) (err error) {
	programs, err = os.MkdirTemp("", "papersift-compat")
	if err != nil {
		return err
	}
	defer os.RemoveAll(programs)
	if *record != "" {
		source = filepath.Join(programs, "release")
		err := run(root, "sh", "-c", `git archive --prefix=release/ "$0" | tar -x -C "$1"`, *record, programs)
		if err != nil {
			return err
		}
	}
	if err := build(source, ".", "papersift"); err != nil {
		return err
	}
	if err := build(root, "./internal/standin/serve", "standin"); err != nil {
		return err
	}
	m.Run()
	return nil
}

func build(module, pkg, name string) error {
	return run(module, "go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", filepath.Join(programs, name), pkg)
}

func run(dir, program string, args ...string) error {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s %q: %w\n%s", program, args, err, output)
	}
	return nil
}

// recording returns the lines of a recording, after replacing them with today's if that was asked for.
func recording(t *testing.T, name string, today []string) []string {
	t.Helper()
	dependOnSources(t)
	path := filepath.Join("testdata", "released-"+name)
	if *record != "" {
		check(t, os.WriteFile(path, []byte(strings.Join(today, "\n")+"\n"), 0o644))
	}
	text, err := os.ReadFile(path)
	check(t, err)
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

// dependOnSources lists the module's folders, since go test's cache does not see what a child process reads.
func dependOnSources(t *testing.T) {
	module, err := filepath.Abs(root)
	check(t, err)
	check(t, filepath.WalkDir(module, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != module && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err
	}))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
