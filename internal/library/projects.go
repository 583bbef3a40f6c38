package library

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
)

const maxProjectChars = 60

// ProjectChange is an edit of a project. A nil field stays as it is.
type ProjectChange struct{ Name, Question, Bibliography *string }

// findProject ignores case. Of several removed ones with one name it takes the latest.
func findProject(all []paper.Project, name string, removed bool) (paper.Project, error) {
	name = words.Clean(name)
	var others []string
	for _, p := range slices.Backward(all) {
		if p.Removed == removed && strings.EqualFold(p.Name, name) {
			return p, nil
		}
		if p.Removed == removed {
			others = append(others, p.Name)
		}
	}
	switch near := words.Nearest(name, others); {
	case removed:
		return paper.Project{}, fault.Inputf("no removed project is called %q; papersift project list --removed shows them", name)
	case slices.ContainsFunc(all, func(p paper.Project) bool { return strings.EqualFold(p.Name, name) }):
		return paper.Project{}, fault.Inputf("the project %q was removed; papersift project restore brings it back", name)
	case near != "":
		return paper.Project{}, fault.Inputf("there is no project %q: did you mean %q?", name, near)
	}
	return paper.Project{}, fault.Inputf("there is no project %q: the projects are %s", name, words.Some(others))
}

func (c ProjectChange) apply(p paper.Project, all []paper.Project) (paper.Project, error) {
	if c.Name != nil {
		p.Name = words.Clean(*c.Name)
	}
	if c.Question != nil {
		p.Question = words.Clean(*c.Question)
	}
	if c.Bibliography != nil {
		p.Bibliography = *c.Bibliography
	}
	isNamesake := func(other paper.Project) bool {
		return !other.Removed && other.Number != p.Number && strings.EqualFold(other.Name, p.Name)
	}
	switch {
	case p.Name == "" || utf8.RuneCountInString(p.Name) > maxProjectChars:
		return p, fault.Inputf("a project's name must have from 1 to %d characters; its question can say more", maxProjectChars)
	case slices.ContainsFunc(all, isNamesake):
		return p, fault.Inputf("there is a project %q already: choose another name, or use that project", p.Name)
	}
	return p, paper.CheckNote(&p.Question)
}

// NewProject makes a project, and makes it the current one.
func (l *Library) NewProject(ctx context.Context, c ProjectChange) (paper.Project, error) {
	return l.store.EditProject(ctx, true, func(all []paper.Project) (paper.Project, error) {
		return c.apply(paper.Project{Current: true}, all)
	})
}

// ChangeProject edits the project of that name.
func (l *Library) ChangeProject(ctx context.Context, name string, c ProjectChange) (paper.Project, error) {
	return l.store.EditProject(ctx, false, func(all []paper.Project) (paper.Project, error) {
		p, err := findProject(all, name, false)
		if err != nil {
			return p, err
		}
		return c.apply(p, all)
	})
}

// UseProject makes a project the current one, for every process that has not pinned its own.
func (l *Library) UseProject(ctx context.Context, name string) (paper.Project, error) {
	return l.store.EditProject(ctx, true, func(all []paper.Project) (paper.Project, error) {
		p, err := findProject(all, name, false)
		p.Current = true
		return p, err
	})
}

// RemoveProject hides a project with its marks and follows. Notes and tags are the papers' own, and stay.
func (l *Library) RemoveProject(ctx context.Context, name string) (paper.Project, error) {
	return l.store.EditProject(ctx, false, func(all []paper.Project) (paper.Project, error) {
		p, err := findProject(all, name, false)
		if err == nil && !slices.ContainsFunc(all, func(other paper.Project) bool { return !other.Removed && other.Number != p.Number }) {
			err = fault.Inputf("%q is the only project, so it cannot be removed; make another first", p.Name)
		}
		p.Removed, p.Current = true, false
		return p, err
	})
}

// RestoreProject brings a removed project back as it was.
func (l *Library) RestoreProject(ctx context.Context, name string) (paper.Project, error) {
	return l.store.EditProject(ctx, false, func(all []paper.Project) (paper.Project, error) {
		p, err := findProject(all, name, true)
		if err != nil {
			return p, err
		}
		p.Removed = false
		return ProjectChange{}.apply(p, all)
	})
}

// Projects returns those that are not removed, the oldest first.
func (l *Library) Projects(ctx context.Context) ([]paper.Project, error) {
	all, err := l.store.Projects(ctx)
	return slices.DeleteFunc(all, func(p paper.Project) bool { return p.Removed }), err
}

// RemovedProjects returns those that can be restored, the oldest first.
func (l *Library) RemovedProjects(ctx context.Context) ([]paper.Project, error) {
	all, err := l.store.Projects(ctx)
	return slices.DeleteFunc(all, func(p paper.Project) bool { return !p.Removed }), err
}

// ProjectNamed finds one that is not removed.
func (l *Library) ProjectNamed(ctx context.Context, name string) (paper.Project, error) {
	all, err := l.store.Projects(ctx)
	if err != nil {
		return paper.Project{}, err
	}
	return findProject(all, name, false)
}

// InProject returns a context in which calls go by the named project; with no name, by the one in force now.
func (l *Library) InProject(ctx context.Context, name string) (context.Context, paper.Project, error) {
	p, err := l.store.Project(ctx)
	if name != "" {
		p, err = l.ProjectNamed(ctx, name)
	}
	return store.InProject(ctx, p.Number), p, err
}
