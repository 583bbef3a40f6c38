package kit

import (
	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/ui/internal/action"
)

// Sender is anything that embeds an Env.
type Sender interface {
	Requests() []tea.Msg
	SetProps(Props)
}

// Screen is a tab or a layer. Its methods do no I/O.
type Screen interface {
	Sender
	// Receive gets every event, also while the screen is hidden.
	Receive(msg tea.Msg)
	// Typing reports whether a text field wants the keys.
	Typing() bool
	// Input gets keys while typing, and pastes and the mouse always.
	Input(msg tea.Msg)
	// Actions lists the actions that apply now. The help shows these, and Act gets no others.
	Actions() []action.Action
	Act(a action.Action)
	View(width, height int) Frame
	// Leave is called when the screen is closed. The Env's own stops the screen's tasks.
	Leave()
}

// Tab is a screen with a place in the top row.
type Tab interface {
	Screen
	// Tab returns the name, and the count beside it.
	Tab() (name string, count int)
}

// Layer is a screen that covers a tab until the user goes back.
type Layer interface {
	Screen
	// AtTop reports whether the back key should close the layer, and not something within it.
	AtTop() bool
}

// Methods that a screen may also have.
type (
	// Enterer is told when the user comes to its tab.
	Enterer interface{ Enter() }
	// Prefetcher is called after every update, if it is a tab or is showing, to load what it will soon show.
	Prefetcher interface{ Prefetch() }
	// Wanter is asked after every update, while it is showing, whether it lacks a model.
	Wanter interface{ Wants() Want }
	// helpWorder rewords the help for actions that differ on it.
	helpWorder interface {
		HelpFor() map[action.Action]string
	}
	// adviser has a paragraph or two of Markdown for the help.
	adviser interface{ Advice() string }
	// Idler reports a text field that has the keys only by default and is still empty, so that the keys for help, the palette and searching are no text.
	Idler interface{ Idle() bool }
	// ClaimSource fills in a new check: a claim, and the id of the one paper that it is about. Either may be empty.
	ClaimSource interface{ ToCheck() (claim, about string) }
)

// Overlay covers the bottom of a screen, and takes every key until it is done.
type Overlay interface {
	Sender
	Update(msg tea.Msg) (done bool)
	// View returns at most height rows.
	View(width, height int) []string
	Hints() []Hint
}

// Frame is a screen's part of the display.
type Frame struct {
	Header   string
	Body     []string
	Images   []tea.Image // over the body, from its top left
	Divider  int         // the column at which the body is split, if it is
	Hints    []Hint
	Activity string
}

// BodyTop is the first row of a frame's body: below the tabs, the header and a rule.
const BodyTop = 3
