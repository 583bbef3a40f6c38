// Package ui is papersift's terminal interface. A small root model routes keys
// and replies to one screen for each tab; all of them share one list and one
// reader. A full text, and whatever is opened from it, is a layer over its tab.
// Update and View do no I/O.
package ui

import (
	"context"
	"errors"
	"io"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/verify/cite"
)

// Options says how the interface starts and how it reaches the desktop.
type Options struct {
	Query string // searched for at once
	// Verify, if not nil, opens the Verify tab on the documents that it reads, if any.
	Verify  func(context.Context) ([]cite.Document, error)
	Input   io.Reader
	Output  io.Writer
	OpenURL func(url string) error
	// Copy reaches the local clipboard. Text is sent by OSC 52 as well, which
	// works over SSH but not in every terminal.
	Copy func(text string) error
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
		tea.WithFPS(framesPerSecond), tea.WithoutSignalHandler())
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
