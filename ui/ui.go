// Package ui is papersift's terminal interface. It only routes: the screens are
// the packages under ui/internal, and are built from ui/internal/kit.
package ui

import (
	"context"
	"errors"
	"io"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/ui/internal/kit"
)

// Options says how the interface starts and how it reaches the desktop.
type Options struct {
	Query string // searched for at once
	File  string // a PDF of the user's, which opens in the reader
	// Verify, if not nil, opens the Verify tab on the documents that it reads, if any.
	Verify  func(context.Context) ([]cite.Document, error)
	Input   io.Reader
	Output  io.Writer
	OpenURL func(url string) error
	// Copy reaches the local clipboard. Text is sent by OSC 52 as well, which
	// works over SSH but not in every terminal.
	Copy func(text string) error
	// Started, if not nil, is given a function by which another goroutine can put a warning in the status line.
	Started func(warn func(string))
}

// ErrDemoWanted is Run's result when the user asks for the demo instead.
var ErrDemoWanted = errors.New("the demo was asked for")

// framesPerSecond is the most that Bubble Tea allows; a key waits for the next frame.
const framesPerSecond = 120

// Run shows the interface until the user quits or ctx ends. Either way, every
// change that the user made is on disk when it returns.
func Run(ctx context.Context, service *core.Service, o Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var program *tea.Program
	m, err := newModel(ctx, service, o, func(msg tea.Msg) { program.Send(msg) })
	if err != nil {
		return err
	}
	program = tea.NewProgram(m, tea.WithContext(ctx), tea.WithInput(o.Input), tea.WithOutput(o.Output),
		tea.WithFPS(framesPerSecond), tea.WithoutSignalHandler(), tea.WithFilter(new(placeholderGate).filter))
	go repeat(ctx, func() { program.Send(kit.Pulse{}) })
	go func() {
		watch := m.bibliographyWatcher(program.Send)
		watch()
		repeat(ctx, watch)
	}()
	if o.Started != nil {
		o.Started(func(text string) { go program.Send(kit.Status{Text: kit.ErrorText(errors.New(text)), Failed: true}) })
	}
	_, err = program.Run()
	if ctx.Err() != nil {
		err = ctx.Err()
	}
	if unsaved := m.close(); unsaved != nil {
		return unsaved
	}
	if err == nil && m.demoWanted {
		return ErrDemoWanted
	}
	return err
}

// repeat calls do four times a second until ctx ends.
func repeat(ctx context.Context, do func()) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(250 * time.Millisecond):
			do()
		}
	}
}
