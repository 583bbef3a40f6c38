package ui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/inbox"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/shortlist"
)

// readProjects returns the projects. It pins the one in force, so that another process cannot switch it while the UI is open.
// If that one has been removed, the library's current one takes its place.
func readProjects(ctx context.Context, l *library.Library) ([]paper.Project, error) {
	p, err := l.Project(ctx)
	if err == nil && p.Removed {
		l.Pin(0)
		p, err = l.Project(ctx)
	}
	if err != nil {
		return nil, err
	}
	l.Pin(p.Number)
	return l.Projects(ctx)
}

func (m *model) loadProjects() {
	kit.Load(m.Env, func(ctx context.Context) ([]paper.Project, error) { return readProjects(ctx, m.Service.Library) }, func(all []paper.Project) {
		if was := m.project(); m.showProjects(all) {
			m.Say("The project %s was removed; this is %s", was.Name, m.project().Name)
		}
	})
}

func (m *model) project() paper.Project {
	if at := slices.IndexFunc(m.projects, func(p paper.Project) bool { return p.Current }); at >= 0 {
		return m.projects[at]
	}
	return paper.Project{}
}

// showProjects makes the project's tabs anew if another one is now in force.
func (m *model) showProjects(all []paper.Project) (switched bool) {
	was := m.project().Number
	m.projects = all
	if was == 0 || was == m.project().Number {
		return false
	}
	m.exported = ""
	m.renewProjectTabs()
	return true
}

func (m *model) renewProjectTabs() {
	m.closeLayers(inboxTab, 0)
	m.closeLayers(shortlistTab, 0)
	m.screens[inboxTab], m.screens[shortlistTab] = inbox.New(m.Fork()), shortlist.New(m.Fork())
	m.broadcast(kit.LibraryChanged{})
}

// pickProject offers the projects whose names have what is typed, and a new one of that name.
func (m *model) pickProject() {
	m.Send(m.NewMenu("Which project? Each has its own shortlist, follows and Inbox.", "a name, or that of a new one", func(typed string) (options []kit.Option) {
		for _, p := range m.projects {
			if strings.Contains(words.Fold(p.Name), words.Fold(typed)) {
				name := p.Name + map[bool]string{true: " (current)"}[p.Current]
				label := kit.JoinDots(name, words.Number(p.Kept)+" kept", p.Question)
				options = append(options, kit.Option{Label: label, Choose: func() { m.Enqueue(m.switching(p.Name, nil)) }})
			}
		}
		isNew := typed != "" && !slices.ContainsFunc(m.projects, func(p paper.Project) bool { return strings.EqualFold(p.Name, typed) })
		if isNew {
			options = append(options, kit.Option{Label: "New project: " + words.Clean(typed), Choose: func() { m.askQuestionOf(typed) }})
		}
		return options
	}))
	m.loadProjects() // for the counts
}

// askNewProject starts from the question, and leads to its suggestions.
func (m *model) askNewProject() {
	searched := m.search.Query()
	if !words.IsQuestion(searched) {
		searched = ""
	}
	m.Ask("What do you want to find out? Its key words go to arXiv, for suggestions.", searched, m.askNameOf)
}

func (m *model) askNameOf(question string) {
	name := ""
	for _, word := range words.Split(question) {
		if len(word) > len(name) && words.IsTopical(word) {
			name = word
		}
	}
	m.Ask("A short name for the project", name, func(name string) {
		job := m.switching(name, &library.ProjectChange{Name: &name, Question: &question})
		m.Enqueue(func(ctx context.Context) kit.Outcome {
			outcome := job(ctx)
			show := outcome.Reply
			outcome.Reply = kit.Reply(func() {
				m.route(show)
				m.active = inboxTab
			})
			return outcome
		})
	})
}

func (m *model) askQuestion() {
	m.Ask("What does this project want to find out? The Inbox suggests papers for it.", m.project().Question, func(question string) {
		m.changeProject(library.ProjectChange{Question: &question}, "Changed the question")
	})
}

func (m *model) askNewName() {
	m.Ask("A new name for this project", m.project().Name, func(name string) {
		m.changeProject(library.ProjectChange{Name: &name}, "Renamed the project")
	})
}

func (m *model) changeProject(change library.ProjectChange, status string) {
	name := m.project().Name
	m.Enqueue(func(ctx context.Context) kit.Outcome {
		_, err := m.Service.Library.ChangeProject(ctx, name, change)
		return kit.Outcome{Status: status, Err: err, Reply: kit.Reply(func() {
			m.loadProjects()
			m.renewProjectTabs()
		})}
	})
}

func (m *model) askQuestionOf(name string) {
	m.Ask(fmt.Sprintf("What does %s want to find out? This may stay empty.", words.Clean(name)), "", func(question string) {
		m.Enqueue(m.switching(name, &library.ProjectChange{Name: &name, Question: &question}))
	})
}

// switching returns a job that goes to a project, after making it if there is a change. The switch is
// a step to undo, so that an undo never changes marks that are not on the screen.
func (m *model) switching(name string, made *library.ProjectChange) kit.Job {
	l := m.Service.Library
	return func(ctx context.Context) kit.Outcome {
		was, err := l.Project(ctx)
		if err == nil && made != nil {
			_, err = l.NewProject(ctx, *made)
		}
		if err != nil {
			return kit.Outcome{Err: err}
		}
		outcome := m.goTo(ctx, name)
		if !strings.EqualFold(was.Name, name) {
			outcome.Undo = func(ctx context.Context) kit.Outcome { return m.goTo(ctx, was.Name) }
		}
		return outcome
	}
}

// goTo makes a project the current one. It runs on the queue.
func (m *model) goTo(ctx context.Context, name string) kit.Outcome {
	l := m.Service.Library
	p, err := l.UseProject(ctx, name)
	if err != nil {
		return kit.Outcome{Err: err}
	}
	l.Pin(p.Number)
	m.Service.Bibliography.FollowProject(ctx)
	all, err := readProjects(ctx, l)
	return kit.Outcome{Reply: kit.Reply(func() { m.showProjects(all) }), Status: "Now in the project " + p.Name, Err: err}
}
