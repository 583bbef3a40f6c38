package ui

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// action is what a key does. Its value is its name under [keys] in the configuration.
type action string

const (
	actDown             action = "down"
	actUp               action = "up"
	actTop              action = "top"
	actBottom           action = "bottom"
	actPageDown         action = "page_down"
	actPageUp           action = "page_up"
	actNextSegment      action = "next_segment"
	actPrevSegment      action = "previous_segment"
	actRead             action = "read"
	actBack             action = "back"
	actKeep             action = "keep"
	actDismiss          action = "dismiss"
	actDismissRest      action = "dismiss_rest"
	actUnmark           action = "unmark"
	actUndo             action = "undo"
	actNote             action = "note"
	actTags             action = "tags"
	actSelect           action = "select"
	actCite             action = "cite"
	actSearch           action = "search"
	actFilters          action = "filters"
	actSort             action = "sort"
	actHide             action = "hide_dismissed"
	actRefresh          action = "refresh"
	actOpen             action = "open"
	actOpenPDF          action = "open_pdf"
	actCopyID           action = "copy_id"
	actCopyBibTeX       action = "copy_bibtex"
	actExport           action = "export"
	actConfirm          action = "confirm"
	actReject           action = "reject"
	actPaste            action = "enter_text"
	actOpenFile         action = "open_file"
	actCheck            action = "check"
	actVerdict          action = "verdict"
	actNextEvidence     action = "next_evidence"
	actPrevEvidence     action = "previous_evidence"
	actFollow           action = "follow"
	actUnfollow         action = "unfollow"
	actSimilar          action = "similar"
	actCounts           action = "citation_counts"
	actSortByCounts     action = "sort_by_citations"
	actCitedBy          action = "cited_by"
	actVerifyAll        action = "verify_all"
	actReview           action = "review"
	actFullText         action = "full_text"
	actOutline          action = "outline"
	actNextSection      action = "next_section"
	actPrevSection      action = "previous_section"
	actNextMatch        action = "next_match"
	actPrevMatch        action = "previous_match"
	actSkim             action = "skim"
	actQuote            action = "quote"
	actReferences       action = "references"
	actVerifyReferences action = "verify_references"
	actSavePDF          action = "save_pdf"
	actNextTab          action = "next_tab"
	actPrevTab          action = "previous_tab"
	actDemo             action = "demo"
	actHelp             action = "help"
	actQuit             action = "quit"
)

// The actions that several screens share.
var (
	globalActions = []action{actUndo, actCheck, actNextTab, actPrevTab, actHelp, actQuit}
	paneActions   = []action{
		actDown, actUp, actTop, actBottom, actPageDown, actPageUp, actNextSegment, actPrevSegment, actRead, actBack,
	}
	listActions = slices.Concat(paneActions, []action{
		actKeep, actDismiss, actDismissRest, actUnmark, actNote, actTags, actSelect,
		actSimilar, actOpen, actOpenPDF, actCopyID, actCopyBibTeX, actCite, actExport, actFollow, actFullText, actSavePDF,
		actCounts, actSortByCounts, actCitedBy,
	})
)

// binding is declared once; the footer, the help and the manual's table come from it.
type binding struct {
	action action
	keys   []string
	help   string
}

type bindingGroup struct {
	title    string
	bindings []binding
}

func defaultBindings() []bindingGroup {
	bind := func(a action, keys, help string) binding { return binding{a, strings.Fields(keys), help} }
	return []bindingGroup{
		{"Find", []binding{
			bind(actSearch, "/", "edit the query, or filter"),
			bind(actFilters, "f", "filters; Inbox: by follow"),
			bind(actFollow, "F", "follow a search or an author"),
			bind(actUnfollow, "U", "stop following"),
			bind(actSimilar, "m", "similar papers in the library"),
			bind(actSort, "S", "change the order"),
			bind(actHide, "h", "hide or show dismissed"),
			bind(actRefresh, "ctrl+r", "try again; refresh the Inbox"),
		}},
		{"Semantic Scholar", []binding{
			bind(actCounts, "#", "citation counts and venues"),
			bind(actSortByCounts, "B", "most cited first, or back"),
			bind(actCitedBy, "K", "the papers that cite it"),
		}},
		{"Move and read", []binding{
			bind(actDown, "j down", "next"),
			bind(actUp, "k up", "previous"),
			bind(actTop, "g home", "first"),
			bind(actBottom, "G end", "last"),
			bind(actPageDown, "ctrl+d pgdown", "half a screen down"),
			bind(actPageUp, "ctrl+u pgup", "half a screen up"),
			bind(actNextSegment, "space right", "next segment"),
			bind(actPrevSegment, "b left", "previous segment"),
			bind(actRead, "enter", "full-screen reader"),
			bind(actBack, "esc", "back, or stop waiting"),
		}},
		{"Full text", []binding{
			bind(actFullText, "w", "read the whole paper"),
			bind(actOutline, "T", "outline: go to a section"),
			bind(actNextSection, "}", "next section"),
			bind(actPrevSection, "{", "previous section"),
			bind(actNextMatch, "N", "next match"),
			bind(actPrevMatch, "P", "previous match"),
			bind(actSkim, "z", "skim, or stop skimming"),
			bind(actQuote, `"`, "quote a sentence or passage"),
			bind(actReferences, "L", "list its references"),
			bind(actVerifyReferences, "A", "verify all its references"),
		}},
		{"Decide", []binding{
			bind(actKeep, "s", "keep and advance"),
			bind(actDismiss, "x", "dismiss and advance"),
			bind(actDismissRest, "X", "dismiss all the undecided"),
			bind(actUnmark, "-", "clear the mark"),
			bind(actUndo, "u", "undo, any number of steps"),
			bind(actNote, "n", "note"),
			bind(actTags, "t", "tags"),
			bind(actSelect, "V", "select, to act on several"),
		}},
		{"Verify and Checks", []binding{
			bind(actPaste, "p", "type or paste text or ids"),
			bind(actOpenFile, "i", "open a file or folder"),
			bind(actVerifyAll, "E", "check every entry, and venues"),
			bind(actConfirm, "a", "confirm; a sentence supports"),
			bind(actReject, "r", "reject; it contradicts"),
			bind(actCheck, "c", "check a claim by hand"),
			bind(actVerdict, "v", "give your verdict"),
			bind(actReview, "R", "ask a second model to review"),
			bind(actNextEvidence, "]", "next piece of evidence"),
			bind(actPrevEvidence, "[", "previous piece"),
		}},
		{"Take away", []binding{
			bind(actOpen, "o", "open the abstract page"),
			bind(actOpenPDF, "O", "open the PDF"),
			bind(actSavePDF, "d", "save the PDF"),
			bind(actCopyID, "y", "copy the id"),
			bind(actCopyBibTeX, "Y", "copy BibTeX"),
			bind(actCite, "C", `add to your .bib, copy \cite`),
			bind(actExport, "e", "export to a file"),
		}},
		{"Program", []binding{
			bind(actNextTab, "tab", "next tab; or press its number"),
			bind(actPrevTab, "shift+tab", "previous tab"),
			bind(actDemo, "D", "the demo, when offered"),
			bind(actHelp, "?", "help"),
			bind(actQuit, "q", "quit; Ctrl+C always does"),
		}},
	}
}

type keymap struct {
	groups  []bindingGroup
	actions map[string]action
	keys    map[action][]string
}

var keyName = lazyregexp.New(`^((ctrl|alt|shift)\+)*(\S|enter|esc|space|tab|backspace|delete|insert|up|down|left|right|home|end|pgup|pgdown|f\d\d?)$`)

// newKeymap applies the user's bindings. A key that they claim is taken from
// the action that had it by default.
func newKeymap(custom map[string]config.KeyList) (keymap, error) {
	k := keymap{groups: defaultBindings(), actions: map[string]action{}, keys: map[action][]string{}}
	var names []string
	for _, group := range k.groups {
		for _, b := range group.bindings {
			names = append(names, string(b.action))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(custom)) {
		if !slices.Contains(names, name) {
			if near := words.Nearest(name, names); near != "" {
				return k, fmt.Errorf("unknown key \"keys.%s\": did you mean %s?", name, near)
			}
			return k, fmt.Errorf("unknown key \"keys.%s\": the actions are %s", name, strings.Join(names, ", "))
		}
		for _, key := range custom[name] {
			if !keyName.MatchString(key) || key == "ctrl+c" {
				return k, fmt.Errorf(
					`keys.%s cannot be %q: write keys as "s", "S", "ctrl+s", "space" or "f2"; ctrl+c always quits`,
					name,
					key,
				)
			}
			if other, taken := k.actions[key]; taken && other != action(name) {
				return k, fmt.Errorf("keys.%s and keys.%s both have %q: give one of them another key", other, name, key)
			}
			k.bind(action(name), key)
		}
	}
	for _, group := range k.groups {
		for _, b := range group.bindings {
			_, remapped := custom[string(b.action)]
			for _, key := range b.keys {
				if _, taken := k.actions[key]; !taken && !remapped {
					k.bind(b.action, key)
				}
			}
		}
	}
	return k, nil
}

func (k keymap) bind(a action, key string) {
	k.actions[key], k.keys[a] = a, append(k.keys[a], key)
}

var keyLabels = strings.NewReplacer("pgdown", "pgdn", "pgup", "pgup", "ctrl+", "^", "up", "↑", "down", "↓", "left", "←", "right", "→")

// label is the first key of an action, as the screen shows it.
func (k keymap) label(a action) string {
	if len(k.keys[a]) == 0 {
		return "(no key)"
	}
	return keyLabels.Replace(k.keys[a][0])
}

func (k keymap) labels(a action) string { return keyLabels.Replace(strings.Join(k.keys[a], " ")) }

// hint is one entry of the footer.
type hint struct{ key, text string }

func (k keymap) hint(a action, text string) hint { return hint{k.label(a), text} }
