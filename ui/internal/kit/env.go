// Package kit holds what the screens are built from: the Env through which a screen
// talks to the root, the theme, keys, background work, the list and reader pane, and overlays.
package kit

import (
	"context"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/export/bibliography"
	"github.com/papersift/papersift/internal/text/markdown"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
)

// Env is a screen's link to the rest of the program. Each screen has its own, which
// only its parts and overlays use. Jobs and tasks may read Service and Keys, and nothing else.
type Env struct {
	Service *core.Service
	Keys    Keymap
	Props

	ctx      context.Context
	outbox   []tea.Msg
	slots    []**Task // those that have held a task
	rendered renderedMarkdown
}

// Props are the values that may change while a screen is open. The root replaces
// them whole, and nothing that they point to is ever modified.
type Props struct {
	Theme        *Theme
	Bibliography *bibliography.Index // the papers in the user's bibliography
	Counts       Counts
	Graphics     Graphics
}

// NewEnv returns the root's Env. Tasks are cancelled when ctx ends.
func NewEnv(ctx context.Context, service *core.Service, keys Keymap, dark bool) *Env {
	return &Env{ctx: ctx, Service: service, Keys: keys, Props: Props{Theme: NewTheme(dark)}}
}

// Fork returns an Env for a new screen.
func (env *Env) Fork() *Env {
	return &Env{ctx: env.ctx, Service: env.Service, Keys: env.Keys, Props: env.Props}
}

// SetProps is called by the root.
func (env *Env) SetProps(p Props) { env.Props = p }

// Send makes a request: an Overlay to open, a tea.Cmd to run, or one of the types in requests.go.
// Any other message goes to every screen. The root handles requests in order, before the next key.
func (env *Env) Send(request tea.Msg) { env.outbox = append(env.outbox, request) }

// Requests empties the outbox. It is called by the root.
func (env *Env) Requests() (requests []tea.Msg) {
	requests, env.outbox = env.outbox, nil
	return requests
}

// Say shows a status until the next key.
func (env *Env) Say(format string, args ...any) {
	env.Send(Status{Text: words.Clean(fmt.Sprintf(format, args...))})
}

// Fail shows an error until the next key.
func (env *Env) Fail(err error) { env.Send(Status{Text: ErrorText(err), Failed: true}) }

// Copy puts text on the clipboard, and says so.
func (env *Env) Copy(text string) {
	env.Say("Copied %s", text)
	env.Send(CopyText(text))
}

// Hint pairs an action's key with what it does here.
func (env *Env) Hint(a action.Action, text string) Hint { return Hint{env.Keys.Label(a), text} }

// Notice fills a screen that has no list to show: what happened, and which key to press.
func (env *Env) Notice(width int, heading, detail string, keys ...Hint) []string {
	width = min(width-6, 74)
	lines := append([]string{""}, Wrap(heading, width, env.Theme.Strong)...)
	if detail != "" {
		lines = append(append(lines, ""), Wrap(detail, width, env.Theme.Plain)...)
	}
	lines = append(lines, "")
	for _, key := range keys {
		lines = append(lines, env.Theme.Title.Render(Pad(key.Key, 7))+key.Text)
	}
	return Indent("   ", lines)
}

// Note renders the user's note under its label. It returns nil for an empty one.
func (env *Env) Note(text string, width int) []string {
	if text == "" {
		return nil
	}
	return env.Theme.Hanging("Note", env.markdown(text, width-LabelWidth))
}

type renderedMarkdown struct {
	source string
	width  int
	theme  *Theme
	lines  []string
}

// markdown renders text that we or the user wrote, never a paper's. The last
// result is cached, since every frame asks for the same text.
func (env *Env) markdown(source string, width int) []string {
	if last := env.rendered; last.source != source || last.width != width || last.theme != env.Theme {
		env.rendered = renderedMarkdown{source, width, env.Theme, strings.Split(markdown.Render(source, width, env.Theme.dark), "\n")}
	}
	return env.rendered.lines
}
