//go:build unix

package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/text/words"
)

// withKept returns a rig whose shortlist holds n papers of a real size.
func withKept(b *testing.B, n int) *rig.Rig {
	r := rig.New(b, sample.Numbered(200))
	var papers []paper.Paper
	for _, record := range sample.Numbered(n) {
		papers = append(papers, paper.Paper{Paper: record})
	}
	_, err := r.Service.Library.Mark(b.Context(), papers, library.Change{Mark: new(paper.Kept)})
	succeed(b, err)
	return r
}

func browseWide(b *testing.B, r *rig.Rig, args ...string) *terminal {
	return onTerminal(b, command(b, r, append([]string{"browse"}, args...)...), terminalOptions{width: 140, height: 40})
}

func reportTimes(b *testing.B, times []time.Duration) {
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "ms-median")
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "ms-p95")
}

// BenchmarkFirstScreen times from the start of the process to its first screen. The target is 100 ms.
func BenchmarkFirstScreen(b *testing.B) {
	for _, kept := range []int{0, 5000} {
		b.Run(fmt.Sprint("kept=", kept), func(b *testing.B) {
			r := withKept(b, kept)
			var times []time.Duration
			for b.Loop() {
				term := browseWide(b, r).waitFor(welcome)
				times = append(times, term.lastOutput().Sub(term.started))
				term.send("\x03").exits(0)
			}
			reportTimes(b, times)
		})
	}
}

// BenchmarkKeyToScreen times from a key to the bytes that show its effect, with
// 5,000 papers in the list. The target is 8 ms.
func BenchmarkKeyToScreen(b *testing.B) {
	term := browseWide(b, withKept(b, 5000), "widgets").waitFor("200 hits").openTab("Shortlist").waitFor(" 1 of 5000")
	var times []time.Duration
	for b.Loop() {
		time.Sleep(20*time.Millisecond + rand.N(20*time.Millisecond)) // a person's keys are not in step with the frames
		start := time.Now()
		term.send("j").waitFor(fmt.Sprintf(" %d of 5000", len(times)+2))
		times = append(times, term.lastOutput().Sub(start))
	}
	reportTimes(b, times)
}

// BenchmarkPeakMemory searches, reads, marks and opens the shortlist. The target is 50 MiB.
func BenchmarkPeakMemory(b *testing.B) {
	for _, kept := range []int{0, 5000} {
		b.Run(fmt.Sprint("kept=", kept), func(b *testing.B) {
			r, peak := withKept(b, kept), 0.0
			for b.Loop() {
				term := browseWide(b, r, "widgets").waitFor("1 of 50")
				term.send(strings.Repeat("j", 40)).waitFor("41 of 100").send("s").waitFor("Kept")
				note := fmt.Sprint("from process ", term.cmd.Process.Pid)
				output(b, r, "shortlist", "add", "2301.00041", "--note", note) // the UI loads the shortlist again
				term.openTab("Shortlist").send("/from process\r").waitFor(note).send("?").waitFor("The main keys here")
				peak = max(peak, memoryMiB(b, term.cmd.Process.Pid, "VmHWM"))
				term.send("\x03").exits(0)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(peak, "MiB-peak")
		})
	}
}

// peakOf runs a command, and returns its peak memory in MiB.
func peakOf(b *testing.B, cmd *exec.Cmd) (peak float64, err error) {
	succeed(b, cmd.Start())
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	for ; len(done) == 0; time.Sleep(200 * time.Millisecond) {
		peak = max(peak, memoryMiB(b, cmd.Process.Pid, "VmHWM"))
	}
	return peak, <-done
}

// memoryMiB reads VmHWM or VmRSS from /proc, since the peak in rusage starts from the parent's.
// It is 0 for a process that has ended.
func memoryMiB(b *testing.B, pid int, field string) float64 {
	if runtime.GOOS != "linux" {
		b.Skip("needs /proc")
	}
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, line, _ := strings.Cut(string(status), field+":")
	var kib float64
	_, _ = fmt.Sscan(line, &kib)
	return kib / 1024
}

// BenchmarkRepeatedSearch runs a search again in a new process. The target is no request.
func BenchmarkRepeatedSearch(b *testing.B) {
	r := rig.New(b, sample.Numbered(200))
	output(b, r, "search", "widgets")
	first := len(r.Arxiv.Requests())
	for b.Loop() {
		output(b, r, "search", "widgets")
	}
	b.ReportMetric(float64(len(r.Arxiv.Requests())-first)/float64(b.N), "requests/op")
}

// BenchmarkShortlistOnScreen times from the start of the process to the rows and
// count of a shortlist of 5,000. The target is 100 ms.
func BenchmarkShortlistOnScreen(b *testing.B) {
	r := withKept(b, 5000)
	var times []time.Duration
	for b.Loop() {
		term := browseWide(b, r).waitFor(welcome).send("\t\t").waitFor("5,000 kept").waitFor("Widgets in Study 5000")
		times = append(times, time.Since(term.started))
		term.send("\x03").exits(0)
	}
	reportTimes(b, times)
}

// BenchmarkProjects has 20,000 papers in ten projects. The target for the first screen and for a switch is 100 ms.
// A switch is timed to the first rows and the count, which come together, and then until the whole list is loaded.
func BenchmarkProjects(b *testing.B) {
	const projects, each = 10, 2000
	r, records := rig.New(b, nil), sample.Numbered(projects*each)
	for n := range projects {
		var papers []paper.Paper
		for _, record := range records[n*each:][:each-n] {
			papers = append(papers, paper.Paper{Paper: record})
		}
		_, err := r.Service.Library.NewProject(b.Context(), library.ProjectChange{Name: new(fmt.Sprint("line", n))})
		succeed(b, err)
		_, err = r.Service.Library.Mark(b.Context(), papers, library.Change{Mark: new(paper.Kept), AddNote: "A note."})
		succeed(b, err)
	}
	b.Run("first screen", func(b *testing.B) {
		var times []time.Duration
		for b.Loop() {
			term := browseWide(b, r).waitFor(welcome)
			times = append(times, term.lastOutput().Sub(term.started))
			term.send("\x03").exits(0)
		}
		reportTimes(b, times)
	})
	b.Run("switch", func(b *testing.B) {
		term := browseWide(b, r).waitFor("▸ line").send("\t\t").waitFor(" 1 of ")
		var times, loaded []time.Duration
		for b.Loop() {
			n := len(times) % (projects - 1)
			term.send(fmt.Sprint("Wline", n)).waitFor(fmt.Sprintf("▌ line%d ·", n))
			time.Sleep(500 * time.Millisecond) // as a person would, while the last list loads
			start := time.Now()
			term.send("\r").waitFor("Shortlist " + words.Number(each-n))
			times = append(times, term.lastOutput().Sub(start))
			term.waitFor(fmt.Sprint(" 1 of ", each-n))
			loaded = append(loaded, term.lastOutput().Sub(start))
		}
		reportTimes(b, times)
		slices.Sort(loaded)
		b.ReportMetric(loaded[len(loaded)/2].Seconds()*1000, "ms-all-loaded")
	})
}
