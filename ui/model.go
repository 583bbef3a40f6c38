package ui

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/checks"
	"github.com/papersift/papersift/ui/internal/inbox"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/search"
	"github.com/papersift/papersift/ui/internal/shortlist"
	"github.com/papersift/papersift/ui/internal/triage"
	"github.com/papersift/papersift/ui/internal/verify"
)

// The tabs that the root goes to by itself.
const (
	searchTab    = 0
	inboxTab     = 1
	shortlistTab = 2
	verifyTab    = 3
	checksTab    = 4
	tabCount     = 5
)

// model is the root. It passes input and events to the screens, and carries out their requests.
type model struct {
	*kit.Env
	options    Options
	queue      *queue
	background *triage.Background
	offers     *kit.Offers
	search     *search.Screen
	checks     *checks.Screen
	screens    [tabCount]kit.Tab
	layers     [tabCount][]kit.Layer
	overlay    kit.Overlay
	projects   []paper.Project // those that are not removed

	active        int // the current tab
	origin        int // the tab on which similar papers were asked for
	width, height int
	status        kit.Status
	jobWaits      string // what holds up the queue
	exported      string // the BibTeX file that was last written in this project
	demoWanted    bool
	probe         probe
	inputRate     inputRate
	viewed        string    // the folder of the pictures that were given to the system's viewer
	cmds          []tea.Cmd // gathered during one update
}

// newModel makes the tabs. The queue posts its results with send.
func newModel(ctx context.Context, service *core.Service, o Options, send func(tea.Msg)) (*model, error) {
	cfg := service.Config
	keys, err := kit.NewKeymap(cfg.Keys)
	if err != nil {
		return nil, fault.Setupf("%s: %w", cfg.Paths.Config, err)
	}
	env := kit.NewEnv(ctx, service, keys, cfg.Theme != "light")
	m := &model{
		Env:        env,
		options:    o,
		queue:      &queue{service: service, send: send, revision: -1, drafts: map[string]paper.NoteEdit{}},
		background: &triage.Background{Env: env.Fork()},
		offers:     &kit.Offers{Env: env.Fork()},
		search:     search.New(env.Fork()),
		checks:     checks.New(env.Fork()),
	}
	m.screens = [...]kit.Tab{m.search, inbox.New(env.Fork()), shortlist.New(env.Fork()), verify.New(env.Fork(), o.Verify), m.checks}
	if o.Verify != nil {
		m.active = verifyTab
	}
	if o.File != "" {
		record, err := service.FullText.OpenFile(ctx, o.File)
		if err != nil {
			return nil, err
		}
		m.Send(kit.OpenText{Paper: paper.Paper{Paper: record}})
	}
	return m, nil
}

func (m *model) Init() tea.Cmd {
	m.loadProjects()
	m.search.Begin(m.options.Query)
	m.drain()
	if m.Service.Config.Theme == "auto" {
		m.cmds = append(m.cmds, tea.RequestBackgroundColor)
	}
	_, cmd := m.Update(kit.Pulse{})
	return cmd
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	was := m.active
	m.inputRate.note(msg)
	m.route(msg)
	m.drain()
	if s, ok := m.current().(kit.Enterer); ok && m.active != was {
		s.Enter()
	}
	for i, s := range m.allScreens() {
		if p, ok := s.(kit.Prefetcher); ok && (i < tabCount || s == m.current()) {
			p.Prefetch()
		}
	}
	var want kit.Want
	if s, ok := m.current().(kit.Wanter); ok {
		want = s.Wants()
	}
	m.offers.Consider(want)
	m.drain()
	cmds := m.cmds
	m.cmds = nil
	return m, tea.Batch(cmds...)
}

// drain carries out every request that is waiting, and those that they lead to.
func (m *model) drain() {
	for _, s := range m.senders() {
		m.drainFrom(s)
	}
}

func (m *model) drainFrom(s kit.Sender) {
	for _, request := range s.Requests() {
		m.route(request)
		m.drain()
	}
}

// senders lists whatever may have requests. An overlay can outlive the layer that opened it.
func (m *model) senders() []kit.Sender {
	all := []kit.Sender{m.Env, m.background, m.offers}
	for _, s := range m.allScreens() {
		all = append(all, s)
	}
	if m.overlay != nil {
		all = append(all, m.overlay)
	}
	return all
}

// allScreens returns the tabs, and then the layers.
func (m *model) allScreens() (all []kit.Screen) {
	for _, tab := range m.screens {
		all = append(all, tab)
	}
	for _, l := range slices.Concat(m.layers[:]...) {
		all = append(all, l)
	}
	return all
}

// route handles one message from the terminal, a task, the queue or a screen.
func (m *model) route(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		if !m.probe.swallows(msg, time.Now()) {
			m.press(msg)
		}
	case uv.UnknownEvent:
		m.probe.cutShort(string(msg), time.Now())
	case kit.WantGraphics:
		m.startProbe()
	case tea.ImageSupportMsg:
		m.Graphics = kit.Graphics(msg)
		m.shareProps()
	case kit.ViewPicture:
		m.viewPicture(msg)
	case tea.MouseClickMsg, tea.MouseWheelMsg:
		m.mouse(msg)
	case tea.PasteMsg:
		m.input(tea.PasteMsg{Content: words.Printable(lineEnds.Replace(msg.Content))})
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.BackgroundColorMsg:
		m.Theme = kit.NewTheme(msg.IsDark())
		m.shareProps()
	case kit.Counts:
		known := kit.Counts{}
		maps.Copy(known, m.Counts)
		maps.Copy(known, msg)
		m.Counts = known
		m.shareProps()
	case kit.Pulse:
		m.queue.add(m.queue.watch)
		m.broadcast(msg)
	case kit.LibraryChanged:
		m.loadProjects()
		m.drainFrom(m.Env) // before the screens read their marks
		m.broadcast(msg)
	case tea.Cmd:
		m.cmds = append(m.cmds, msg)
	case triage.BibTeXWritten:
		m.exported = string(msg)
	case kit.Chosen:
		m.act(action.Action(msg))
	case kit.Reply:
		msg()
	case kit.Job:
		m.queue.add(msg)
	case jobWaits:
		m.jobWaits = string(msg)
	case kit.Outcome:
		m.conclude(msg)
	case kit.Status:
		m.status = msg
	case kit.Overlay:
		m.openOverlay(msg)
	case kit.Draft:
		m.queue.keepDraft(msg)
	case kit.CopyText:
		m.copyText(string(msg))
	case kit.OpenURL:
		m.openURL(string(msg))
	case kit.IfShown:
		if m.overlay == nil && m.current() == msg.Screen {
			msg.Do()
		}
	case kit.StartDemo:
		m.demoWanted = true
		m.cmds = append(m.cmds, tea.Quit)
	default:
		m.navigate(msg)
		m.broadcast(msg)
	}
}

func (m *model) broadcast(msg tea.Msg) {
	m.background.Receive(msg)
	for _, s := range m.allScreens() {
		s.Receive(msg)
	}
}

func (m *model) shareProps() {
	for _, s := range m.senders() {
		s.SetProps(m.Props)
	}
}

func (m *model) conclude(o kit.Outcome) {
	next := o.Next
	switch {
	case o.Err != nil:
		m.Fail(o.Err)
		next = o.Reopen
	case o.Undo != nil:
		m.Say("%s", kit.JoinDots(o.Status, m.Keys.Label(action.Undo)+" undoes"))
	case o.Status != "":
		m.Say("%s", o.Status)
	}
	if m.overlay == nil {
		m.overlay = next
	}
	if o.Err == nil && o.Reply != nil {
		m.Send(o.Reply)
	}
}

// close waits until all that the user did is on disk.
func (m *model) close() error {
	for tab := range m.layers {
		m.closeLayers(tab, 0)
	}
	_ = os.RemoveAll(m.viewed) // it is only a temporary folder
	unsaved := m.queue.drain()
	if open, typing := m.overlay.(*kit.Editor); typing {
		m.queue.keepDraft(open.Draft())
	}
	stored, err := m.queue.storeDrafts()
	if cfg := m.Service.Config; stored > 0 && m.options.Output != nil && !cfg.Demo && !cfg.Stateless {
		fmt.Fprintf(m.options.Output, "You left %s unsaved; papersift shortlist history has the text.\n", words.Count(stored, "note"))
	}
	return cmp.Or(err, unsaved)
}
