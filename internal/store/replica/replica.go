// Package replica merges the work of several libraries without a server or a common clock.
//
// Each item, such as one paper's note, is a multi-value register: it holds the
// edits that no other has replaced. An edit names all that its maker had seen of
// the item, so a later edit wins whatever the clocks say. Edits that were made
// apart stand side by side, and a [Rule] makes one value of them. Merging is a
// union, and so gives the same in any order and any number of times. An edit is
// named by its content and not by its machine, so a library can be copied.
package replica

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/text/plainjson"
)

// Gone is the value of an item that was removed, or never was.
const Gone = "null"

// Item names one register among those of its kind.
type Item struct{ Subject, Part string }

// Edit gives an item a value.
type Edit struct {
	Kind string
	Item
	Value    string // canonical JSON
	TimeMS   int64
	Replaces []string // sorted
	ID       string   // its Digest
}

// Digest is a checksum of all but the ID.
func (e Edit) Digest() string {
	return Digest(e.Kind, e.Subject, e.Part, e.Value, strconv.FormatInt(e.TimeMS, 10), strings.Join(e.Replaces, " "))
}

// Digest names some texts by 64 bits.
func Digest(texts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(texts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

// SharesPastWith reports whether two edits are one, or descend from one.
func (e Edit) SharesPastWith(other Edit) bool {
	return slices.ContainsFunc(append([]string{e.ID}, e.Replaces...), func(id string) bool {
		return id == other.ID || slices.Contains(other.Replaces, id)
	})
}

// Register is the edits that stand for one item, the earliest first.
type Register []Edit

// Successor completes e as an edit that replaces all of r.
func (r Register) Successor(e Edit) Edit {
	for _, old := range r {
		e.Replaces = append(append(e.Replaces, old.ID), old.Replaces...)
		e.TimeMS = max(e.TimeMS, old.TimeMS+1)
	}
	slices.Sort(e.Replaces)
	e.Replaces = slices.Compact(e.Replaces)
	e.ID = e.Digest()
	return e
}

// With returns the register after e, and false if r has e or has replaced it.
func (r Register) With(e Edit) (Register, bool) {
	if slices.ContainsFunc(r, func(old Edit) bool { return old.ID == e.ID || slices.Contains(old.Replaces, e.ID) }) {
		return r, false
	}
	r = slices.DeleteFunc(append(slices.Clone(r), e), func(old Edit) bool { return slices.Contains(e.Replaces, old.ID) })
	slices.SortFunc(r, Earlier)
	return r, true
}

// Earlier orders edits by time, and alike in every library.
func Earlier(a, b Edit) int { return cmp.Or(cmp.Compare(a.TimeMS, b.TimeMS), cmp.Compare(a.ID, b.ID)) }

// First returns the earliest edit that is no removal, if there is one.
func (r Register) First() Edit {
	if at := slices.IndexFunc(r, func(e Edit) bool { return e.Value != Gone }); at >= 0 {
		return r[at]
	}
	return Edit{}
}

// Values returns those of the edits that are no removals, the earliest first.
func (r Register) Values() (values []string) {
	for _, e := range r {
		if e.Value != Gone {
			values = append(values, e.Value)
		}
	}
	return values
}

// Value is what the item shows. A removal takes away only what its maker had seen.
func (r Register) Value(rule Rule) string {
	switch values := slices.Compact(r.Values()); len(values) {
	case 0:
		return Gone
	case 1:
		return values[0]
	default:
		return rule(values)
	}
}

// Canonical spells JSON in one way, with its fields sorted. Text that is no JSON becomes a string.
func Canonical(text string) string {
	var value any
	if decode(text, &value) != nil {
		value = text
	}
	return Encode(value)
}

// Encode is canonical for a string, and for what was decoded into maps and lists.
func Encode(value any) string { return string(bytes.TrimSpace(plainjson.Compact(value))) }

func decode(text string, value any) error {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	return decoder.Decode(value)
}
