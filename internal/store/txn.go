package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"
)

// txn runs the statements of one call to the store; if the call writes, they are one transaction.
//
// It keeps the first error, as a bufio.Writer does. From then on a statement does nothing and a query
// has no rows, and the call rolls back and returns that error. So code that uses a txn need not check
// each statement, but must not count on a query having a row.
type txn struct {
	ctx     context.Context
	db      database
	now     func() time.Time
	project string // what $project stands for
	err     error
}

// database is a connection pool or a transaction.
type database interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	PrepareContext(ctx context.Context, query string) (*sql.Stmt, error)
}

func (s *Store) newTxn(ctx context.Context, db database) *txn {
	return &txn{ctx: ctx, db: db, now: s.now, project: s.projectIn(ctx)}
}

// write runs change in a transaction that is on disk when it returns. Once
// begun it is not cancelled.
func (s *Store) write(ctx context.Context, change func(tx *txn)) error {
	if damage := s.damaged.Load(); damage != nil {
		return *damage
	}
	var begun *sql.Tx
	err := s.whenFree(ctx, func() (err error) {
		begun, err = s.writer.BeginTx(context.WithoutCancel(ctx), nil)
		return err
	})
	if err != nil {
		return s.explain(err)
	}
	defer begun.Rollback()
	tx := s.newTxn(context.WithoutCancel(ctx), begun)
	change(tx)
	if tx.err != nil {
		return s.explain(tx.err)
	}
	return s.explain(begun.Commit())
}

// publish is write for a change that running screens should notice.
func (s *Store) publish(ctx context.Context, change func(tx *txn)) error {
	return s.write(ctx, func(tx *txn) {
		change(tx)
		tx.exec(`UPDATE revision SET n = n + 1`)
	})
}

// view runs queries outside a transaction.
func view[T any](ctx context.Context, s *Store, queries func(tx *txn) T) (T, error) {
	tx := s.newTxn(ctx, s.reader)
	if s.path == "" { // a cancellation would cost an in-memory store its only connection, and with it all that it holds
		tx.ctx = context.WithoutCancel(ctx)
	}
	result := queries(tx)
	if tx.err != nil && ctx.Err() != nil {
		return result, ctx.Err()
	}
	return result, s.explain(tx.err)
}

// read is a view of one query, with a value for each row.
func read[T any](ctx context.Context, s *Store, scan func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	return view(ctx, s, func(tx *txn) []T { return collect(tx, scan, query, args...) })
}

// readValue is a view of one valueOf.
func readValue[T any](ctx context.Context, s *Store, query string, args ...any) (T, error) {
	return view(ctx, s, func(tx *txn) T { return valueOf[T](tx, query, args...) })
}

// readJSON decodes what readValue gives, and leaves value as it is if there is no row.
func (s *Store) readJSON(ctx context.Context, value any, query string, args ...any) error {
	found, err := readValue[[]byte](ctx, s, query, args...)
	if found == nil {
		return err
	}
	return json.Unmarshal(found, value)
}

// check fails the call with err, unless that is nil or the call has failed already.
func (tx *txn) check(err error) { tx.err = cmp.Or(tx.err, err) }

// exec runs statements whose result is not needed.
func (tx *txn) exec(statements string, args ...any) {
	if tx.err == nil {
		_, tx.err = tx.db.ExecContext(tx.ctx, strings.ReplaceAll(statements, "$project", tx.project), args...)
	}
}

// inserter prepares an INSERT that is to be run many times. Insert returns the number of the new row.
func (tx *txn) inserter(statement string) (insert func(args ...any) (row int64), release func()) {
	prepared, err := tx.db.PrepareContext(tx.ctx, statement)
	if err != nil {
		tx.check(err)
		return func(...any) int64 { return 0 }, func() {}
	}
	return func(args ...any) (row int64) {
		var result sql.Result
		if tx.err == nil {
			result, tx.err = prepared.Exec(args...)
		}
		if tx.err == nil {
			row, tx.err = result.LastInsertId()
		}
		return row
	}, func() { _ = prepared.Close() }
}

// rows runs a query, and yields at each row. The loop must not run another statement.
func (tx *txn) rows(query string, args ...any) iter.Seq[*sql.Rows] {
	return func(yield func(*sql.Rows) bool) {
		var rows *sql.Rows
		if tx.err == nil {
			rows, tx.err = tx.db.QueryContext(tx.ctx, strings.ReplaceAll(query, "$project", tx.project), args...)
		}
		if tx.err != nil {
			return
		}
		defer rows.Close()
		for tx.err == nil && rows.Next() && yield(rows) {
		}
		tx.check(rows.Err())
	}
}

// each yields a value for each row of a query. The loop must not run another statement.
func each[T any](tx *txn, scan func(*sql.Rows) (T, error), query string, args ...any) iter.Seq[T] {
	return func(yield func(T) bool) {
		for rows := range tx.rows(query, args...) {
			value, err := scan(rows)
			if tx.check(err); err != nil || !yield(value) {
				return
			}
		}
	}
}

// collect returns all that each yields, or nothing if the call has failed.
func collect[T any](tx *txn, scan func(*sql.Rows) (T, error), query string, args ...any) []T {
	all := slices.Collect(each(tx, scan, query, args...))
	if tx.err != nil {
		return nil
	}
	return all
}

// valueOf returns the only column of a query's first row, or the zero value if there is no row.
func valueOf[T any](tx *txn, query string, args ...any) (value T) {
	if values := collect(tx, scanValue[T], query, args...); len(values) > 0 {
		return values[0]
	}
	return value
}

// text is valueOf for a string.
func (tx *txn) text(query string, args ...any) string { return valueOf[string](tx, query, args...) }

// texts returns the only column of a query.
func (tx *txn) texts(query string, args ...any) []string {
	return collect(tx, scanValue[string], query, args...)
}

// pairs maps the first column of a query to its second.
func (tx *txn) pairs(query string, args ...any) map[string]string {
	all := map[string]string{}
	for rows := range tx.rows(query, args...) {
		var key, value string
		tx.check(rows.Scan(&key, &value))
		all[key] = value
	}
	return all
}

func scanValue[T any](rows *sql.Rows) (value T, err error) {
	err = rows.Scan(&value)
	return value, err
}

// scanFields is for a query whose columns go to the fields of a T.
func scanFields[T any](fields func(*T) []any) func(*sql.Rows) (T, error) {
	return func(rows *sql.Rows) (value T, err error) {
		err = rows.Scan(fields(&value)...)
		return value, err
	}
}

// scanInto is for a query of one row, whose columns go to variables.
func scanInto(columns ...any) func(*sql.Rows) (struct{}, error) {
	return func(rows *sql.Rows) (struct{}, error) { return struct{}{}, rows.Scan(columns...) }
}

// unixTime scans Unix seconds into a time, and 0 as the zero time.
type unixTime struct{ *time.Time }

func (t unixTime) Scan(column any) error {
	seconds, isNumber := column.(int64)
	if !isNumber {
		return fmt.Errorf("%v is not a time", column)
	}
	*t.Time = fromUnix(seconds)
	return nil
}
