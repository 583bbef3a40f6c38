//go:build unix

package compat

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// step is one line of testdata/session.txtar, and what it gave.
type step struct {
	Command string   `json:"command"`
	Exit    int      `json:"exit"`
	JSON    any      `json:"json,omitempty"`
	Lines   []string `json:"lines,omitempty"` // of output that is not JSON
}

func TestTheReleasedSessionStillHolds(t *testing.T) {
	today := map[string]step{}
	var lines []string
	for _, s := range runSession(t) {
		if _, repeated := today[s.Command]; repeated {
			t.Fatalf("tell the two apart with a comment: %s", s.Command)
		}
		line, err := json.Marshal(s)
		check(t, err)
		today[s.Command] = s
		lines = append(lines, string(line))
	}
	released := recording(t, "session.jsonl", lines)
	if len(released) != len(lines) {
		t.Errorf("the session has %d steps and the recording %d", len(lines), len(released))
	}
	corrected := corrections(t)
	for _, line := range released {
		var want step
		check(t, json.Unmarshal([]byte(line), &want))
		for _, b := range compareSteps(want, today[want.Command]) {
			if !slices.Contains(corrected, want.Command+" => "+b.path) {
				t.Errorf("%s => %s: %s", want.Command, b.path, b.what)
			}
		}
	}
}

// corrections lists the recorded values that were wrong, each as "command => path".
func corrections(t *testing.T) []string {
	text, err := os.ReadFile("testdata/corrected.txt")
	check(t, err)
	return strings.Split(string(text), "\n")
}

func runSession(t *testing.T) (steps []step) {
	session, err := txtar.ParseFile("testdata/session.txtar")
	check(t, err)
	files, err := txtar.FS(session)
	check(t, err)
	dir := t.TempDir()
	check(t, os.CopyFS(dir, files))
	env := append(startStandin(t), "PATH="+programs+":/usr/bin:/bin", "HOME="+dir, "PAPERSIFT_HOME=home", "PAPERSIFT_INTERVAL_MS=0")

	for line := range strings.SplitSeq(string(session.Comment), "\n") {
		if line == "" || line[0] == '#' {
			continue
		}
		cmd := exec.CommandContext(t.Context(), "/bin/sh", "-c", line)
		cmd.Dir, cmd.Env = dir, env
		stdout, _ := cmd.Output() // the exit code is part of the result
		s := step{Command: line, Exit: cmd.ProcessState.ExitCode()}
		s.read(bytes.ReplaceAll(stdout, []byte(dir), []byte("$HOME")))
		steps = append(steps, s)
	}
	return steps
}

// read takes one JSON value, or JSON-RPC replies by their ids, or else lines of text.
func (s *step) read(stdout []byte) {
	if json.Unmarshal(stdout, &s.JSON) == nil {
		return
	}
	replies := map[string]any{}
	for line := range bytes.Lines(stdout) {
		var reply map[string]any
		if json.Unmarshal(line, &reply) == nil {
			replies[fmt.Sprint(reply["id"])] = reply
		} else {
			s.Lines = append(s.Lines, strings.TrimSuffix(string(line), "\n"))
		}
	}
	if len(replies) > 0 {
		s.JSON = replies
	}
}

// startStandin serves the demo's papers as of a fixed day, and returns the variables that point at it.
func startStandin(t *testing.T) (env []string) {
	cmd := exec.CommandContext(t.Context(), filepath.Join(programs, "standin"), "-today", "2026-03-10")
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	const released = 3 // addresses: the query API, the feeds and OAI-PMH
	for lines := bufio.NewScanner(stdout); len(env) < released && lines.Scan(); {
		env = append(env, strings.TrimPrefix(lines.Text(), "export "))
	}
	if len(env) < released {
		t.Fatalf("the stand-in gave only %q", env)
	}
	return env
}
