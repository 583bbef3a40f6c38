package pace

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"time"
)

// state is what the callers of a Pacer share. Its times are read off the
// machine's uptime, which setting the clock does not move.
type state struct {
	stamp    time.Duration // when the last request ended, or the running one began; 0 before the first
	cooldown time.Duration // counted from stamp
	strikes  uint          // throttled answers in a row
	running  bool
	details
}

// details is the part of a state that not every release writes.
type details struct {
	Stamp     time.Duration      `json:"stamp"`     // of the state that these belong to
	Process   int                `json:"process"`   // of the running request
	Deadline  time.Duration      `json:"deadline"`  // of the running request
	Requested bool               `json:"requested"` // the host named the cooldown's length
	Failures  map[string]failure `json:"failures"`  // by service, until it answers again
	Pause     time.Duration      `json:"pause"`     // that the last answer asked for, without throttling
	// Bans has, by address, when each began. It alone goes by the clock, since it must outlast a reboot.
	Bans map[string]time.Time `json:"bans"`
}

// failure is the last one of a service.
type failure struct {
	At      time.Duration `json:"at"`
	Kind    Kind          `json:"kind"`
	Message string        `json:"message"`
	Outage  bool          `json:"outage"` // a retry would not help, or did not
}

// The lock file has a line of four values, then the details as JSON. Other
// releases of papersift read and write that line, so it must stay as it is.
const (
	lineOffset = 8 // Windows forbids access to the locked first byte
	lineSize   = 80
	maxDetails = 64 << 10
)

func (s state) encode() []byte {
	line := fmt.Sprintf("%d %d %d %t", s.stamp, s.cooldown, s.strikes, s.running)
	s.Stamp = s.stamp
	details, _ := json.Marshal(s.details) // plain data
	return fmt.Appendf(nil, "%-*s%s", lineSize, line, details)
}

// decode takes a record that cannot be read for a lost request, which costs one interval.
func decode(file io.ReaderAt) state {
	record, _ := io.ReadAll(io.NewSectionReader(file, lineOffset, lineSize+maxDetails))
	if len(record) == 0 {
		return state{}
	}
	var s state
	line := record[:min(len(record), lineSize)]
	_, err := fmt.Fscan(bytes.NewReader(line), &s.stamp, &s.cooldown, &s.strikes, &s.running)
	if err != nil || s.stamp < 0 {
		return state{running: true}
	}
	s.cooldown = min(s.cooldown, longestCooldown)

	// The end of a longer record may follow, so only one value is decoded.
	err = json.NewDecoder(bytes.NewReader(record[len(line):])).Decode(&s.details)
	if err != nil || s.Stamp != s.stamp {
		s.details = details{}
	}
	return s
}
