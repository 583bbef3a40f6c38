//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

func TestOurExportsBringNotesAndTagsToAnotherLibrary(t *testing.T) {
	t.Parallel()
	const note = "=50% of $d_k$ -- \"so\" {they} say; unlike arXiv:1906.00005\n\n> Привет, 你好 (§3)"
	from := rig.New(t, sample.Papers())
	output(t, from, "shortlist", "add", "2311.00007", "--note", note, "--tag", "to read, a;b, ö_1")
	for _, extension := range []string{".bib", ".ris", ".csl.json", ".json", ".csv"} {
		path := filepath.Join(t.TempDir(), "refs"+extension)
		output(t, from, "shortlist", "export", "--with-notes", "-o", path)
		to := rig.New(t, sample.Papers())
		output(t, to, "shortlist", "add", path)
		var got struct{ Papers []paper.View }
		succeed(t, json.Unmarshal([]byte(output(t, to, "shortlist", "add", path, "--json")), &got))
		if len(got.Papers) != 1 || got.Papers[0].Note != note || strings.Join(got.Papers[0].Tags, "|") != "to read|a;b|ö_1" {
			t.Errorf("%s gave %+v", extension, got.Papers)
		}
	}
}

// The UI edits and undoes while a shell adds, exports and imports. Only the UI's own text may leave the note.
func TestRandomEditsOfTwoProcessesLoseNoText(t *testing.T) {
	t.Parallel()
	const id, steps = "2403.00012", 16
	r := rig.New(t, sample.Papers())
	output(t, r, "shortlist", "add", id, "--note", "shell-start")
	term := browse(t, r, id).waitFor(tuning)

	fromShell := []string{"shell-start"}
	var commands [][]string
	random := rand.New(rand.NewPCG(22, 0))
	for i := range steps {
		if random.IntN(4) > 0 {
			fromShell = append(fromShell, fmt.Sprintf("shell-%d-", i))
			commands = append(commands, []string{"shortlist", "add", id, "--note", fromShell[len(fromShell)-1]})
			continue
		}
		path := filepath.Join(t.TempDir(), "refs"+[]string{".bib", ".ris", ".json"}[random.IntN(3)])
		commands = append(commands, []string{"shortlist", "export", "--with-notes", "-o", path}, []string{"shortlist", "add", path})
	}
	var typed []string
	for i, args := range commands {
		typed = append(typed, fmt.Sprintf("typed-%d-", i))
		term.send("n").waitFor("new line")
		cmd := command(t, r, args...)
		var shell sync.WaitGroup
		shell.Go(func() {
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("papersift %q: %v\n%s", args, err, out)
			}
		})
		if random.IntN(2) == 0 { // otherwise the two race
			shell.Wait()
		}
		term.send("\n" + typed[i] + "\r" + strings.Repeat("u", random.IntN(3)))
		term.until("the editor to close", func() bool { return !strings.Contains(term.screen(), "new line") })
		shell.Wait()
	}
	term.send("nleft open").waitFor("left open").send("\x03").waitForBytes("shortlist history").exits(0)

	note := output(t, r, "get", id, "--json")
	for _, text := range fromShell {
		if !strings.Contains(note, text) {
			t.Errorf("the note lacks %s", text)
		}
	}
	everything := note + output(t, r, "shortlist", "history")
	for _, text := range append(typed, "left open") {
		if !strings.Contains(everything, text) {
			t.Errorf("%s is neither in the note nor in its history", text)
		}
	}
}

func TestClearAsksOnATerminalAndSparesKeptTexts(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	for _, p := range sample.Papers()[:2] {
		r.Arxiv.SetBody("html", p.ID.Base, sample.Article(p))
		output(t, r, "read", p.ID.Base)
	}
	output(t, r, "shortlist", "add", "2403.00012")
	answer := func(keys string) *terminal {
		term := onTerminal(t, command(t, r, "library", "clear"), terminalOptions{})
		return term.waitFor("removes 1 paper, 1 full text").waitFor("[y/N]").send(keys)
	}
	answer("\r").waitFor("Nothing was removed").exits(0)
	output(t, r, "--offline", "read", "2311.00007")
	answer("y\r").exits(0)
	output(t, r, "--offline", "read", "2403.00012")
	if command(t, r, "--offline", "read", "2311.00007").Run() == nil {
		t.Error("the text of a paper that is not kept stays")
	}
}
