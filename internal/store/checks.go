package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/judge"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/review"
	"github.com/papersift/papersift/skill"
)

// The kinds of check.
const (
	ByAgent = "agent" // an accepted report
	ByHuman = "human"
	Audit   = "audit" // an agent's answer, with its citations verified
)

// Check is a claim with its verdict and evidence as they were read, or an audited answer.
type Check struct {
	ID       string         `json:"id"`
	Kind     string         `json:"kind"`
	Created  string         `json:"created"`
	Session  string         `json:"session"`
	Model    string         `json:"model"`
	Claim    string         `json:"claim"`   // of an audit, the answer's opening
	Verdict  string         `json:"verdict"` // its maker's, which never changes; "" while half done
	Summary  string         `json:"summary"` // of an audit, the whole answer
	Searches []skill.Search `json:"searches"`
	Evidence []Evidence     `json:"evidence"`
	Caveats  []string       `json:"caveats"`

	HumanVerdict string         `json:"human_verdict"`
	Note         string         `json:"note"`
	Reviews      []review.Round `json:"reviews"` // by other models, oldest first
}

// Evidence is a quotation inside its paper, or in an audit a citation.
type Evidence struct {
	ID       string          `json:"id"`
	Quote    string          `json:"quote"`
	Stance   string          `json:"stance"`
	Sentence string          `json:"sentence"` // all that the quotation touches
	Matched  string          `json:"matched"`  // the quotation as it stands in Sentence
	Title    string          `json:"title"`
	Abstract string          `json:"abstract"`
	Standing arxiv.Standing  `json:"standing"`
	Status   judge.Status    `json:"status,omitempty"`
	Findings []judge.Finding `json:"findings,omitempty"`
	Decision string          `json:"decision"` // the person's: Confirmed, Rejected or ""
}

// Day is the date on which the check was begun, as 2026-03-10.
func (c Check) Day() string {
	day, _, _ := strings.Cut(c.Created, "T")
	return day
}

// Reviewed reports whether a person has given their verdict.
func (c Check) Reviewed() bool { return c.HumanVerdict != "" }

func scanCheck(rows *sql.Rows) (c Check, err error) {
	var id string
	var body []byte
	if err = rows.Scan(&id, &body); err == nil {
		err = json.Unmarshal(body, &c)
	}
	c.ID, c.Reviews = id, paper.List(c.Reviews)
	return c, err
}

// Checks returns up to limit checks: the unreviewed first, and within that the latest. -1 is no limit.
func (s *Store) Checks(ctx context.Context, limit int) ([]Check, error) {
	return read(ctx, s, scanCheck, `SELECT id, body FROM checks ORDER BY reviewed, id DESC LIMIT ?`, limit)
}

// Check returns one check.
func (s *Store) Check(ctx context.Context, id string) (Check, error) {
	c, err := checkByID(s.guard(ctx), s.reader, id)
	return c, s.explain(err)
}

func checkByID(ctx context.Context, q querier, id string) (Check, error) {
	found, err := collect(ctx, q, scanCheck, `SELECT id, body FROM checks WHERE id = ?`, id)
	if err != nil {
		return Check{}, err
	}
	if len(found) == 0 {
		return Check{}, fault.Inputf("there is no check %q; papersift checks lists them", id)
	}
	return found[0], nil
}

// ErrNoChange, from the function given to SaveCheck, leaves the store as it is.
var ErrNoChange = errors.New("no change")

// SaveCheck passes the check with c's id, or c itself if it has none, to change
// along with its trail, and stores the result in the same transaction. A
// report's verdict spends the trail's searches.
func (s *Store) SaveCheck(ctx context.Context, c Check, change func(*Check, skill.Trail) error) (Check, error) {
	err := s.publish(ctx, func(tx *sql.Tx) (err error) {
		if c.ID != "" {
			if c, err = checkByID(context.Background(), tx, c.ID); err != nil {
				return err
			}
		}
		trail, err := readTrail(context.Background(), tx, c.Session)
		if err == nil {
			err = change(&c, trail)
		}
		if err != nil {
			return err
		}
		if c.ID == "" && c.Kind == ByAgent {
			if _, err := tx.Exec(`UPDATE trail_searches SET spent = 1 WHERE trail = ?`, c.Session); err != nil {
				return err
			}
		}
		result, err := tx.Exec(`INSERT OR REPLACE INTO checks VALUES (nullif(?, ''), ?, ?, ?)`, c.ID, c.Session, c.Reviewed(), asJSON(c))
		if err != nil {
			return err
		}
		id, err := result.LastInsertId()
		c.ID = strconv.FormatInt(id, 10)
		return err
	})
	return c, err
}

// DeleteUnfinished removes a check that has no verdict, and returns it.
func (s *Store) DeleteUnfinished(ctx context.Context, id string) (c Check, err error) {
	err = s.publish(ctx, func(tx *sql.Tx) error {
		if c, err = checkByID(context.Background(), tx, id); err == nil && c.Verdict != "" {
			err = fault.Inputf("a check with a verdict is a record, and stays; only an unfinished one can be discarded")
		}
		if err == nil {
			_, err = tx.Exec(`DELETE FROM checks WHERE id = ?`, id)
		}
		return err
	})
	return c, err
}

// RestoreCheck takes back DeleteUnfinished.
func (s *Store) RestoreCheck(ctx context.Context, c Check) error {
	return s.publish(ctx, func(tx *sql.Tx) error {
		_, err := tx.Exec(`INSERT OR IGNORE INTO checks VALUES (?, ?, ?, ?)`, c.ID, c.Session, c.Reviewed(), asJSON(c))
		return err
	})
}
