//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

var fencedBlock = regexp.MustCompile("(?s)```(sh|console|toml)\n(.*?)```")

// reader is someone who follows one page of the manual, with the files and papers that its examples name.
type reader struct {
	*reviewers
	dir string
}

func newReader(t *testing.T) reader {
	r := reader{withCheckBy(t, "deepseek-chat"), t.TempDir()}
	r.offer("qwen-agrees")
	physics := sample.Paper("hep-th/9711200", "Strings in a Box", "We tie them.", "Tor Lund")
	physics.ID = arxiv.ID{Base: physics.ID.Base, Version: 2}
	attention := sample.Paper("1706.03762", "Paying Attention", "We attend.", "Ada Lovelace")
	r.rig.Arxiv.Add(attention, physics, sample.Papers()[1]) // the article cites the last
	r.rig.Arxiv.SetBody("html", "1706.03762", sample.Article(attention))
	r.rig.Arxiv.SetBody("pdf", "1706.03762", standin.PDF(attention.Title))
	output(t, r.rig, "shortlist", "add", "2403.90012")
	const entry = "@misc{k, title = {Paying Attention}, eprint = {1706.03762}, year = {2012}}\n" // --fix corrects its year
	succeed(t, os.Mkdir(filepath.Join(r.dir, "paper"), 0o700))
	for name, content := range map[string]string{
		"refs.bib": entry, "paper/refs.bib": strings.Replace(entry, "2012", "2017", 1), "answer.md": "See arXiv:1706.03762.\n",
		"arxiv-metadata-oai-snapshot.json": `{"id": "2302.00001", "title": "Gadgets"}`,
	} {
		succeed(t, os.WriteFile(filepath.Join(r.dir, name), []byte(content), 0o600))
	}
	return r
}

func (r reader) shell(line string) *exec.Cmd {
	cmd := exec.Command("/bin/sh", "-c", line)
	cmd.Env, cmd.Dir = append(environment(r, r.rig), "KEY="+reviewerKey, "PATH="+filepath.Dir(binary)+":"+os.Getenv("PATH")), r.dir
	return cmd
}

// run requires success. The go commands are the build and the tests themselves, so go run . stands for the binary.
func (r reader) run(line string) {
	line = strings.Replace(line, "go run . ", "papersift ", 1)
	command, _, _ := strings.Cut(line, "#")
	switch fields := strings.Fields(command); {
	case fields[0] == "go":
	case fields[0] == "git":
		r.Run("git", func(t *testing.T) {
			testkit.Program(t, "git")
			if said, err := r.shell(line).CombinedOutput(); err != nil {
				t.Errorf("%s: %v\n%s", line, err, said)
			}
		})
	case strings.HasPrefix(command, "papersift dsh"):
		r.Run("dsh", func(t *testing.T) {
			h := newDSHHost(t)
			h.env = append(h.env, "PATH="+filepath.Dir(binary)+":"+h.path)
			h.run(0, "/bin/sh", "-c", "papersift dsh install --profile web && "+line)
		})
	case len(fields) == 1 || strings.TrimSpace(command) == "papersift --demo" || strings.Contains(command, "--interactive"):
		onTerminal(r, r.shell("exec "+line), terminalOptions{}).waitFor("Shortlist").send("\x03").exits(0)
	default:
		if said, err := r.shell(line).CombinedOutput(); err != nil {
			r.Errorf("%s: %v\n%s", line, err, said)
		}
	}
}

func (r reader) wantTranscript(block string) {
	line, want, _ := strings.Cut(strings.TrimPrefix(block, "$ "), "\n")
	if got, _ := r.shell(line).CombinedOutput(); string(got) != want {
		r.Errorf("%s printed:\n%s", line, got)
	}
}

// wantUsable puts an example file in a home of its own, and has the program read it.
func (r reader) wantUsable(example string) {
	home, name := r.TempDir(), "config.toml"
	if strings.Contains(example, "[[source]]") {
		name = "sources.toml"
	}
	succeed(r, os.WriteFile(filepath.Join(home, name), []byte(example), 0o600))
	r.run("env PAPERSIFT_HOME=" + home + " papersift sources wiki")
	onTerminal(r, r.shell("exec env PAPERSIFT_HOME="+home+" papersift"), terminalOptions{}).waitFor("Shortlist").send("\x03").exits(0)
}

func TestTheManualsExamplesRun(t *testing.T) {
	t.Parallel()
	blocks := 0
	for _, page := range manualPages(t) {
		found := fencedBlock.FindAllStringSubmatch(pageText(t, page), -1)
		blocks += len(found)
		t.Run(filepath.Base(page), func(t *testing.T) {
			r := newReader(t)
			for _, block := range found {
				switch block[1] {
				case "console":
					r.wantTranscript(block[2])
				case "toml":
					r.wantUsable(block[2])
				default:
					for line := range strings.Lines(block[2]) {
						r.run(line)
					}
				}
			}
		})
	}
	if blocks < 15 {
		t.Errorf("only %d examples were found", blocks)
	}
}

func TestHelpHasWhatTheManualLeavesToIt(t *testing.T) {
	t.Parallel()
	r := rig.New(t, nil)
	wantParts(t, "serve --help", output(t, r, "serve", "--help"), "claude mcp add papersift", "[mcp_servers.papersift]", "env_vars", "HTTPS_PROXY")
	wantParts(t, "zotero --help", output(t, r, "zotero", "--help"), "Allow other applications")
}

func TestTheAgentsTranscriptIsWhatTheDemoSays(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile(filepath.Join(testkit.Root(), "e2e", "testdata", "transcript.txt"))
	succeed(t, err)
	calls := strings.Split(string(page), "\n→ ")[1:]
	if len(calls) == 0 {
		t.Fatal("the transcript has no calls")
	}
	client := serveMCP(t, rig.New(t, nil), "--demo")
	for _, call := range calls {
		request, want, _ := strings.Cut(call, "\n")
		tool, arguments, _ := strings.Cut(request, " ")
		if _, got, _ := strings.Cut(resultText(client.call("", tool, arguments)), "\n"); got != strings.TrimSpace(want) {
			t.Errorf("%s returns:\n%s", request, got)
		}
	}
}
