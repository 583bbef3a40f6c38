package zotero

import (
	"fmt"

	"github.com/papersift/papersift/internal/fault"
)

// failure is an error with its own code.
type failure struct {
	code    string
	status  fault.Status
	message string
}

func (f failure) Error() string { return f.message }

// Classify is for fault.Classify.
func (f failure) Classify() (code string, exitStatus int) { return f.code, int(f.status) }

var (
	errAPIOff = failure{"ZOTERO_API_OFF", fault.BadInput,
		`Zotero's local API is switched off: in Zotero's Settings, under Advanced, tick "Allow other applications on this computer to communicate with Zotero"`}
	errTooOldToRead = failure{"ZOTERO_TOO_OLD", fault.BadInput,
		"this Zotero is too old to have a local API: update it, or exchange files with papersift shortlist add and shortlist export"}
	errTooOldToWrite = failure{"ZOTERO_TOO_OLD", fault.BadInput,
		"this Zotero is too old to be written to: update to Zotero 10, or run papersift shortlist export -o papers.ris and import that file"}
	errDenied = failure{"ZOTERO_DENIED", fault.BadInput,
		"permission to write was denied in Zotero: push again, and choose Allow in Zotero's window"}
	errNoConsent = failure{"ZOTERO_TIMEOUT", fault.Unanswered,
		"Zotero's request for permission was not answered: push again, and choose Allow in Zotero's window"}
	errAskedTooOften = failure{"ZOTERO_RATE_LIMITED", fault.Unanswered,
		"Zotero asks for permission only five times a minute: wait a minute, push again, and choose Always Allow"}
	errTimeout = failure{"ZOTERO_TIMEOUT", fault.Unanswered,
		"Zotero did not answer in time: try again when it is idle, or raise timeout_ms"}
)

func unreachable(format string, args ...any) error {
	return failure{"ZOTERO_UNREACHABLE", fault.Unanswered, fmt.Sprintf(format, args...)}
}

func badReply(format string, args ...any) error {
	return failure{"ZOTERO_BAD_REPLY", fault.Unanswered, fmt.Sprintf(format, args...)}
}
