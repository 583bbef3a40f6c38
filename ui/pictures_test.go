package ui

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/internal/testkit/expect"
)

// prober asks how pictures are drawn as the root does, and quits when it is told.
type prober struct{ protocol tea.ImageProtocol }

func (p *prober) View() tea.View { return tea.NewView("") }

func (p *prober) Init() tea.Cmd {
	var m model
	m.startProbe()
	return tea.Batch(m.cmds...)
}

func (p *prober) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if support, ok := msg.(tea.ImageSupportMsg); ok {
		p.protocol = support.Protocol
		return p, tea.Quit
	}
	return p, nil
}

// answering is a terminal that answers queries in the order in which they come.
type answering struct {
	answers map[string]string
	input   chan string
}

func (a answering) Write(output []byte) (int, error) {
	for i := range output {
		for query, answer := range a.answers {
			if answer != "" && strings.HasPrefix(string(output[i:]), query) {
				a.input <- answer
			}
		}
	}
	return len(output), nil
}

func (a answering) Read(p []byte) (int, error) {
	if answer, open := <-a.input; open {
		return copy(p, answer), nil
	}
	return 0, io.EOF
}

func TestKittysProtocolIsOnlyForTerminalsWithPlaceholders(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]tea.ImageProtocol{
		"kitty(0.26.5)": tea.ImageProtocolHalfBlocks, "Konsole 23.08": tea.ImageProtocolHalfBlocks, "": tea.ImageProtocolHalfBlocks,
		"kitty(0.28.0)": tea.ImageProtocolKitty, "kitty(1.0.0)": tea.ImageProtocolKitty, "ghostty 1.1.3": tea.ImageProtocolKitty,
		"WezTerm 20240203": tea.ImageProtocolITerm2,
	} {
		terminal := answering{map[string]string{"\x1b_G": "\x1b_Gi=7577;OK\x1b\\", ansi.RequestPrimaryDeviceAttributes: "\x1b[?62c"}, make(chan string, 100)}
		if name != "" {
			terminal.answers[ansi.RequestNameVersion] = "\x1bP>|" + name + "\x1b\\"
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		var p prober
		_, err := tea.NewProgram(&p, tea.WithContext(ctx), tea.WithInput(terminal), tea.WithOutput(terminal), tea.WithoutSignalHandler(),
			tea.WithEnvironment([]string{"TERM=xterm-kitty"}), tea.WithColorProfile(colorprofile.TrueColor), tea.WithWindowSize(80, 24),
			tea.WithFilter(new(placeholderGate).filter)).Run()
		cancel()
		close(terminal.input)
		expect.NoError(t, err)
		expect.Equal(t, name, p.protocol, want)
	}
}

func TestAnOldKittyBehindTmuxIsNotNamed(t *testing.T) {
	t.Parallel()
	for name, passes := range map[string]bool{"kitty(0.26.5)": false, "kitty(0.35.2)": true} {
		var gate placeholderGate
		gate.filter(nil, tea.TerminalVersionMsg{Name: "tmux 3.3a"})
		expect.Equal(t, name, gate.filter(nil, tea.TerminalVersionMsg{Name: name}) != nil, passes)
	}
}
