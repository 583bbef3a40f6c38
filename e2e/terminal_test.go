//go:build unix

package e2e

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

const patience = 30 * time.Second

// terminal is a program on a pseudo-terminal, whose output an emulator draws.
type terminal struct {
	tb          testing.TB
	cmd         *exec.Cmd
	master, tty *os.File
	started     time.Time
	settings    term.State // of the line, before the program ran

	arrived         chan struct{} // signals new output
	exited, drained chan struct{}

	mu       sync.Mutex
	emulator *vt.Emulator
	written  strings.Builder
	lastRead time.Time
}

type terminalOptions struct {
	width, height int  // 80×24 if zero
	mute          bool // it answers no query
}

func succeed(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// onTerminal starts cmd. The test's end kills it, if it still runs.
func onTerminal(tb testing.TB, cmd *exec.Cmd, o terminalOptions) *terminal {
	tb.Helper()
	if o.width == 0 {
		o.width, o.height = 80, 24
	}
	t := &terminal{
		tb: tb, cmd: cmd, emulator: vt.NewEmulator(o.width, o.height),
		arrived: make(chan struct{}, 1), exited: make(chan struct{}), drained: make(chan struct{}),
	}
	t.master, t.tty = openPTY(tb)
	succeed(tb, pty.Setsize(t.tty, &pty.Winsize{Cols: uint16(o.width), Rows: uint16(o.height)}))
	t.settings = t.lineSettings()

	cmd.Stdin, cmd.Stdout, cmd.Stderr = t.tty, t.tty, t.tty
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	t.started = time.Now()
	succeed(tb, cmd.Start())
	go func() {
		_ = cmd.Wait()
		close(t.exited)
	}()
	go t.read()
	go func() {
		if !o.mute {
			_, _ = io.Copy(t.master, t.emulator)
		}
		_, _ = io.Copy(io.Discard, t.emulator) // an unread answer would block the emulator
	}()
	tb.Cleanup(func() {
		_ = cmd.Process.Kill()
		t.hangUp()
		<-t.exited
		<-t.drained
		_ = t.tty.Close()
		_ = t.emulator.Close()
	})
	return t
}

// openPTY makes the master non-blocking, so that closing it interrupts a read and hangs up.
func openPTY(tb testing.TB) (master, tty *os.File) {
	tb.Helper()
	blocking, tty, err := pty.Open()
	succeed(tb, err)
	defer blocking.Close()
	fd, err := unix.FcntlInt(blocking.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	succeed(tb, err)
	succeed(tb, unix.SetNonblock(fd, true))
	return os.NewFile(uintptr(fd), "pty"), tty
}

func (t *terminal) read() {
	defer close(t.drained)
	buffer := make([]byte, 64<<10)
	for {
		n, err := t.master.Read(buffer)
		if err != nil {
			return
		}
		t.mu.Lock()
		t.lastRead = time.Now()
		t.written.Write(buffer[:n])
		_, _ = t.emulator.Write(buffer[:n])
		t.mu.Unlock()
		select {
		case t.arrived <- struct{}{}:
		default:
		}
	}
}

func (t *terminal) lineSettings() term.State {
	t.tb.Helper()
	state, err := term.GetState(int(t.tty.Fd()))
	succeed(t.tb, err)
	return *state
}

// screen is what a person would see, as plain text.
func (t *terminal) screen() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.emulator.String()
}

// bytes is everything that the program has written.
func (t *terminal) bytes() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.written.String()
}

// lastOutput is when the latest bytes arrived, before the emulator drew them.
func (t *terminal) lastOutput() time.Time {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.lastRead
}

func (t *terminal) send(keys string) *terminal {
	t.tb.Helper()
	_, err := t.master.WriteString(keys)
	succeed(t.tb, err)
	return t
}

func (t *terminal) until(what string, done func() bool) *terminal {
	t.tb.Helper()
	for deadline := time.After(patience); !done(); {
		select {
		case <-t.arrived:
		case <-time.After(20 * time.Millisecond): // done may turn true with no output
		case <-deadline:
			t.tb.Fatalf("gave up waiting for %q:\n%s", what, t.screen())
		}
	}
	return t
}

func (t *terminal) waitFor(text string) *terminal {
	t.tb.Helper()
	return t.until(text, func() bool { return strings.Contains(t.screen(), text) })
}

func (t *terminal) waitForBytes(text string) *terminal {
	t.tb.Helper()
	return t.until(text, func() bool { return strings.Contains(t.bytes(), text) })
}

// openTab presses the number that the top row shows before a tab's name. No text field may have the keys.
func (t *terminal) openTab(name string) *terminal {
	t.tb.Helper()
	before, _, _ := strings.Cut(t.waitFor(" "+name).screen(), " "+name)
	return t.send(before[len(before)-1:])
}

func (t *terminal) resize(width, height int) *terminal {
	t.tb.Helper()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.emulator.Resize(width, height)
	succeed(t.tb, pty.Setsize(t.tty, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}))
	return t
}

// hangUp is the window closing, or the SSH connection dropping.
func (t *terminal) hangUp() { _ = t.master.Close() }

// wait returns the exit code, or -1 for death by a signal.
func (t *terminal) wait() int {
	t.tb.Helper()
	select {
	case <-t.exited:
	case <-time.After(patience):
		t.tb.Fatalf("the program did not exit:\n%s", t.screen())
	}
	return t.cmd.ProcessState.ExitCode()
}

// exits checks the exit code and that the line is as it was found, then reads the last of the output.
func (t *terminal) exits(want int) *terminal {
	t.tb.Helper()
	code := t.wait()
	if t.lineSettings() != t.settings {
		t.tb.Error("the line's settings were not restored")
	}
	_ = t.tty.Close()
	<-t.drained
	if code != want {
		t.tb.Fatalf("exit code %d, want %d:\n%s", code, want, t.screen())
	}
	return t
}
