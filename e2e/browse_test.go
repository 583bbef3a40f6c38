//go:build unix

package e2e

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

const (
	tuning  = "Calibration After Preference Tuning"
	sensor  = "A Survey of Sensor Calibration"
	welcome = "Type what you are looking for"
)

func browse(tb testing.TB, r *rig.Rig, args ...string) *terminal {
	tb.Helper()
	return onTerminal(tb, command(tb, r, append([]string{"browse"}, args...)...), terminalOptions{})
}

func wantShortlist(t *testing.T, r *rig.Rig, titles ...string) {
	t.Helper()
	list := output(t, r, "shortlist")
	for _, title := range titles {
		if !strings.Contains(list, title) || strings.Count(list, "\n") != len(titles) {
			t.Fatalf("want %q on the shortlist, and no more:\n%s", titles, list)
		}
	}
}

func TestSearchReadKeepAndExport(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	term := onTerminal(t, command(t, r), terminalOptions{})
	term.waitFor(welcome).send("calibration\r").waitFor("5 hits")
	term.send("S").waitFor("newest first").waitFor("segment 1 of")
	term.send(" ").waitFor("overconfidence")
	term.send("sxs").waitFor("★ " + tuning).waitFor("✗ Reward").waitFor("★ " + sensor)
	term.resize(140, 40).waitFor("┬").openTab("Shortlist").waitFor("2 kept")
	term.send("e\r").waitFor("Wrote 2 papers to shortlist.bib").send("q").exits(0)

	bib, err := os.ReadFile(filepath.Join(term.cmd.Dir, "shortlist.bib"))
	succeed(t, err)
	if want := output(t, r, "shortlist", "export"); string(bib) != want || !strings.Contains(want, "oskvold2024calibration") {
		t.Errorf("the UI exported:\n%s\nand the command:\n%s", bib, want)
	}
	wantShortlist(t, r, tuning, sensor)
}

func TestCopyOverSSH(t *testing.T) {
	t.Parallel()
	cmd := command(t, rig.New(t, sample.Papers()), "browse", "lidar")
	cmd.Env = append(cmd.Env, "SSH_CONNECTION=127.0.0.1 50000 127.0.0.1 22")
	term := onTerminal(t, cmd, terminalOptions{}).waitFor(sensor)
	term.send("y").waitForBytes("\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte("2207.00003")))
	term.send("Y").waitForBytes("\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte("@misc{")))
}

func TestMarkSurvivesTheEnd(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*terminal){
		"hang-up":      func(term *terminal) { term.send("s").waitFor("★").hangUp() },
		"kill":         func(term *terminal) { _ = term.send("s").waitFor("★").cmd.Process.Kill() },
		"quit at once": func(term *terminal) { term.send("sq") },
	} {
		t.Run(name, func(t *testing.T) {
			r := rig.New(t, sample.Papers())
			term := browse(t, r, "lidar").waitFor(sensor)
			end(term)
			term.wait()
			wantShortlist(t, r, sensor)
		})
	}
}

func TestTwoInstancesShareMarks(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	first, second := browse(t, r, "lidar"), browse(t, r, "preference tuning")
	first.waitFor(sensor).send("s")
	second.waitFor(tuning).waitFor("Shortlist 1").send("s")
	first.waitFor("Shortlist 2").send("q").exits(0)
	second.openTab("Shortlist").waitFor(sensor).send("q").exits(0)
	wantShortlist(t, r, tuning, sensor)
}

func TestTerminalIsRestored(t *testing.T) {
	t.Parallel()
	signal := func(s syscall.Signal) func(*terminal) {
		return func(term *terminal) { _ = term.cmd.Process.Signal(s) }
	}
	for name, c := range map[string]struct {
		end  func(*terminal)
		code int
	}{
		"q":       {func(term *terminal) { term.send("q") }, 0},
		"Ctrl+C":  {func(term *terminal) { term.send("\x03") }, 0},
		"SIGTERM": {signal(syscall.SIGTERM), 130},
		"SIGINT":  {signal(syscall.SIGINT), 130},
		"SIGHUP":  {signal(syscall.SIGHUP), 130},
		"SIGQUIT": {signal(syscall.SIGQUIT), 130},
	} {
		t.Run(name, func(t *testing.T) {
			term := browse(t, rig.New(t, sample.Papers()), "lidar").waitFor(sensor)
			c.end(term)
			if screen := term.exits(c.code).screen(); strings.TrimSpace(screen) != "" || term.emulator.CursorHidden() {
				t.Errorf("the cursor is hidden, or this was left behind:\n%s", screen)
			}
			for mode, name := range map[string]string{"1049": "the alternate screen", "1002": "the mouse", "2004": "bracketed paste"} {
				on, off := strings.LastIndex(term.bytes(), "\x1b[?"+mode+"h"), strings.LastIndex(term.bytes(), "\x1b[?"+mode+"l")
				if on < 0 || off < on {
					t.Errorf("%s was last turned on at byte %d, and off at %d", name, on, off)
				}
			}
		})
	}
}

func TestOneKeyFromOutageToDemo(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	r.Arxiv.FailAlways(standin.Reset)
	for _, args := range [][]string{{"lidar"}, {"--offline"}} {
		term := browse(t, r, args...).waitFor("try the demo").send("D").waitFor("This is the demo")
		term.send("2403.90012\r").waitFor("2403.90012v2").send("s").waitFor("Shortlist 1").send("q").exits(0)
	}
	if list := output(t, r, "shortlist"); list != "" {
		t.Errorf("the demo reached the real library:\n%s", list)
	}
}

func TestUIWorksOnAMuteTerminalWithoutColour(t *testing.T) {
	t.Parallel()
	cmd := command(t, rig.New(t, sample.Papers()), "browse", "lidar")
	cmd.Env = append(cmd.Env, "NO_COLOR=1")
	term := onTerminal(t, cmd, terminalOptions{mute: true}).waitFor(sensor).send("s").waitFor("★ kept").send("q").exits(0)
	if colour := regexp.MustCompile(`\x1b\[(\d*;)*([34][0-8]|9[0-7])(;\d+)*m`).FindString(term.bytes()); colour != "" {
		t.Errorf("wrote the colour %q", colour)
	}
}

func TestBadKeyBindingStopsTheUI(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	succeed(t, os.WriteFile(r.Config.Paths.Config, []byte("[keys]\nkeap = \"k\"\n"), 0o600))
	browse(t, r).exits(2).waitForBytes(`unknown key "keys.keap": did you mean keep?`)
}
