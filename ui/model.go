package ui

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/text/words"
)

// screen is one tab.
type screen interface {
	// tab is the name, and the count beside it.
	tab() (name string, count int)
	// receive gets every reply, also while the screen is hidden.
	receive(msg tea.Msg) tea.Cmd
	// typing reports whether a text field wants the keys.
	typing() bool
	// input gets keys while typing, and pastes and the mouse always.
	input(msg tea.Msg) tea.Cmd
	// actions lists those of the screen's own; act gets no other.
	actions() []action
	act(a action) tea.Cmd
	view(width, height int) frame
}

// frame is a screen's part of the display.
type frame struct {
	header   string
	body     []string
	divider  int // the column at which the body is split, if it is
	hints    []hint
	activity string
}

// The tabs that code goes to by itself.
const (
	searchTab = 0
	verifyTab = 3
	checksTab = 4
	tabCount  = 5
)

// model routes: overlay first, then a text field, then global keys, then the screen on show.
type model struct {
	*shell
	screens       []screen
	origin        int // the tab on which similar papers were asked for
	search        *searchScreen
	verify        *verifyScreen
	shortlist     *shortlistScreen
	checks        *checksScreen
	width, height int
	jobWaits      string // what holds up the queue of jobs
}

func newModel(ctx context.Context, service *core.Service, o Options, send func(tea.Msg)) (*model, error) {
	cfg := service.Config
	keys, err := newKeymap(cfg.Keys)
	if err != nil {
		return nil, fault.Setupf("%s: %w", cfg.Paths.Config, err)
	}
	s := &shell{
		impacts: map[string]*catalog.Impact{},
		ctx:     ctx,
		service: service,
		options: o,
		keys:    keys,
		theme:   newTheme(cfg.Theme != "light"),
		queue:   &queue{service: service, send: send, revision: -1},
	}
	m := &model{shell: s, search: newSearchScreen(s)}
	m.verify = newVerifyScreen(s)
	m.checks = newChecksScreen(s)
	m.shortlist = newShortlistScreen(s)
	m.screens = []screen{m.search, newInboxScreen(s), m.shortlist, m.verify, m.checks}
	if o.Verify != nil {
		m.active = verifyTab
	}
	return m, nil
}

// pulse redraws countdowns and looks for other processes' changes.
type pulse struct{}

const pulseInterval = 250 * time.Millisecond

func (m *model) Init() tea.Cmd {
	m.shortlist.begin()
	go m.watchBibliography()
	cmds := []tea.Cmd{func() tea.Msg { return pulse{} }, m.search.begin(m.options.Query), m.verify.load(m.options.Verify)}
	if m.service.Config.Theme == "auto" {
		cmds = append(cmds, tea.RequestBackgroundColor)
	}
	return tea.Batch(cmds...)
}

// Most terminals paste a line's end as a carriage return.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	defer m.fillLists()
	was := m.active
	cmd := m.route(msg)
	if opened, ok := m.current().(interface{ enter() tea.Cmd }); ok && m.active != was {
		cmd = tea.Batch(cmd, opened.enter())
	}
	return m, cmd
}

func (m *model) route(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.BackgroundColorMsg:
		m.theme = newTheme(msg.IsDark())
	case pulse:
		m.queue.add(m.queue.watch)
		return tea.Batch(m.broadcast(msg), tea.Tick(pulseInterval, func(time.Time) tea.Msg { return pulse{} }))
	case similarWanted:
		return m.showSimilar(msg)
	case checkClaim:
		m.checks.start(msg)
	case reply[pdfSaved]:
		m.finishDownload(msg)
	case reply[countsFound]:
		m.showCounts(msg)
	case bibliographyRead:
		m.cited = msg.index
		if msg.err != nil {
			m.complain(fmt.Errorf("papers in your bibliography are not marked: %w", msg.err))
		}
	case jobWaits:
		m.jobWaits = string(msg)
	case outcome:
		return m.conclude(msg)
	case tea.KeyPressMsg:
		return m.press(msg)
	case tea.PasteMsg:
		return m.input(tea.PasteMsg{Content: words.Printable(lineEnds.Replace(msg.Content))})
	case tea.MouseWheelMsg:
		m.justKept = justKept{}
		return m.input(msg)
	case completion:
		return m.input(msg)
	case tea.MouseClickMsg:
		m.justKept = justKept{}
		if msg.Y == 0 && m.overlay == nil {
			m.clickTab(msg.X)
			return nil
		}
		return m.input(msg)
	default:
		return m.broadcast(msg)
	}
	return nil
}

// showSimilar uses the Search tab, unless that would lose or hide a trail of papers.
func (m *model) showSimilar(wanted similarWanted) tea.Cmd {
	if m.current() == screen(m.search) {
		return m.search.showSimilar(wanted.id)
	}
	m.say("Papers like %s · %s goes back", wanted.name, m.keys.label(actBack))
	if m.top() != nil || len(m.stacks[searchTab]) > 0 {
		return m.pushSearch().showSimilar(wanted.id)
	}
	m.origin = m.active
	m.active = searchTab
	return m.search.showSimilar(wanted.id)
}

func (m *model) fillLists() {
	for _, s := range m.screens {
		if long, ok := s.(interface{ papers() *paperList }); ok {
			long.papers().fill()
		}
	}
}

func (m *model) conclude(o outcome) tea.Cmd {
	if o.err != nil {
		m.complain(o.err)
		if o.retype != nil && m.overlay == nil {
			m.overlay = o.retype
		}
		return nil
	}
	if o.status != "" {
		m.say("%s", o.status)
	}
	if o.next != nil && m.overlay == nil {
		m.overlay = o.next
	}
	if o.reply == nil {
		return nil
	}
	if tags, loaded := o.reply.(tagsLoaded); loaded {
		m.tags = tags
		return nil
	}
	if _, started := o.reply.(checkStarted); started {
		m.unstack(checksTab, 0)
		m.active = checksTab
	}
	return m.broadcast(o.reply)
}

func (m *model) broadcast(msg tea.Msg) tea.Cmd {
	if text, ok := msg.(copyText); ok {
		return m.copy(string(text))
	}
	var cmds []tea.Cmd
	for _, s := range m.screens {
		cmds = append(cmds, s.receive(msg))
	}
	for _, l := range slices.Concat(m.stacks[:]...) {
		cmds = append(cmds, l.receive(msg))
	}
	return tea.Batch(cmds...)
}

func (m *model) input(msg tea.Msg) tea.Cmd {
	current := m.overlay
	if current == nil {
		return m.current().input(msg)
	}
	done, cmd := current.update(msg)
	if done && m.overlay == current { // it may have opened another
		m.overlay = nil
		m.annotated = nil
	}
	return cmd
}

func (m *model) press(key tea.KeyPressMsg) tea.Cmd {
	name, current := key.String(), m.current()
	m.status = status{}
	if name == "ctrl+c" {
		return tea.Quit
	}
	a := m.keys.actions[name]
	leaves := key.Code == tea.KeyTab && (a == actNextTab || a == actPrevTab)
	if m.overlay != nil || current.typing() && !leaves {
		return m.input(key)
	}
	if a != actNote && a != actTags {
		m.justKept = justKept{}
	}
	if a == actBack && m.counting != nil {
		stop(&m.counting)
		m.say("Stopped asking %s", catalog.Scholar)
		return nil
	}
	if a == actBack && m.top() != nil && m.top().atTop() {
		m.pop()
		return nil
	}
	if a == actBack && current == screen(m.search) && m.origin != 0 && m.search.similarTo != "" && !m.search.list.canGoBack() {
		m.active, m.origin = m.origin, 0
		return nil
	}
	switch a {
	case actQuit:
		return tea.Quit
	case actHelp:
		m.overlay = newHelp(m.shell, current)
	case actCheck:
		return m.route(claimOn(current))
	case actUndo:
		m.queue.undo()
	case actNextTab:
		m.active = (m.active + 1) % len(m.screens)
	case actPrevTab:
		m.active = (m.active + len(m.screens) - 1) % len(m.screens)
	case "":
		if number := int(name[0]) - '1'; len(name) == 1 && number >= 0 && number < len(m.screens) {
			m.active = number
		} else if name == "ctrl+z" {
			return tea.Suspend
		}
	default:
		if slices.Contains(current.actions(), a) {
			return current.act(a)
		}
	}
	return nil
}
