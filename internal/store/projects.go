package store

import (
	"context"
	"database/sql"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/paper"
)

type projectKey struct{}

// InProject makes the calls that are given the context go by a project's number.
func InProject(ctx context.Context, number int) context.Context {
	return context.WithValue(ctx, projectKey{}, number)
}

// Pin makes this process go by a project, whichever is the current one in the library; 0 ends that.
func (s *Store) Pin(number int) { s.pinned.Store(int64(number)) }

// projectIn gives, as SQL, the number of the context's project, the pinned one or else the current one.
func (s *Store) projectIn(ctx context.Context) string {
	if number, given := ctx.Value(projectKey{}).(int); given {
		return strconv.Itoa(number)
	}
	if number := s.pinned.Load(); number > 0 {
		return strconv.FormatInt(number, 10)
	}
	return "(SELECT n FROM current_project)"
}

const selectProjects = `SELECT j.n, j.name, j.question, j.bibliography, j.removed, j.n = $project,
	(SELECT count(*) FROM marks WHERE project = j.n AND mark = 'kept'), (SELECT count(*) FROM follows WHERE project = j.n)
	FROM projects AS j `

func scanProject(rows *sql.Rows) (p paper.Project, err error) {
	err = rows.Scan(&p.Number, &p.Name, &p.Question, &p.Bibliography, &p.Removed, &p.Current, &p.Kept, &p.Follows)
	return p, err
}

// Projects returns them all, the removed ones too, the oldest first.
func (s *Store) Projects(ctx context.Context) ([]paper.Project, error) {
	return read(ctx, s, scanProject, selectProjects+`ORDER BY j.n`)
}

// ProjectsWithWork returns those that have a mark, a follow or a question and are not removed, the last marked first.
func (s *Store) ProjectsWithWork(ctx context.Context) ([]paper.Project, error) {
	return read(ctx, s, scanProject, selectProjects+`WHERE NOT j.removed
		AND (j.question != '' OR j.n IN (SELECT project FROM marks) OR j.n IN (SELECT project FROM follows))
		ORDER BY (SELECT max(changed_ms) FROM marks WHERE project = j.n) DESC, j.n DESC`)
}

// Project returns the one that calls with this context go by.
func (s *Store) Project(ctx context.Context) (paper.Project, error) {
	found, err := read(ctx, s, scanProject, selectProjects+`WHERE j.n = $project`)
	if err != nil {
		return paper.Project{}, err
	}
	return found[0], nil
}

// EditProject passes all the projects to change, and stores the one that it returns; one with no number is new.
// With use it becomes the current one. If the current one is removed, the oldest that is left takes its place.
func (s *Store) EditProject(ctx context.Context, use bool, change func(all []paper.Project) (paper.Project, error)) (p paper.Project, err error) {
	err = s.publish(ctx, func(tx *txn) {
		p, err = change(collect(tx, scanProject, selectProjects+`ORDER BY j.n`))
		tx.check(err)
		if p.Number == 0 {
			p.Number = tx.addProject(p.Name)
		}
		tx.exec(`UPDATE projects SET name = ?2, question = ?3, bibliography = ?4, removed = ?5, changed_ms = max(?6, changed_ms + 1)
				WHERE n = ?1 AND (name, question, bibliography, removed) != (?2, ?3, ?4, ?5);
			UPDATE current_project SET n = ?1 WHERE ?7;`+leaveRemovedProject,
			p.Number, p.Name, p.Question, p.Bibliography, p.Removed, s.now().UnixMilli(), use)
	})
	return p, err
}

const leaveRemovedProject = `UPDATE current_project SET n = (SELECT min(n) FROM projects WHERE NOT removed)
	WHERE n IN (SELECT n FROM projects WHERE removed)`

// addProject makes the uid from the name, so that two machines which each make a project of one name make the same one.
func (tx *txn) addProject(name string) (number int) {
	uid := strings.ToLower(name)
	for valueOf[bool](tx, `SELECT EXISTS (SELECT 1 FROM projects WHERE uid = ?)`, uid) {
		uid += "+"
	}
	return valueOf[int](tx, `INSERT INTO projects VALUES (NULL, ?, '', '', '', 0, 0) RETURNING n`, uid)
}
