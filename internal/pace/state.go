package pace

import (
	"encoding/json"
	"io"
	"time"
)

// state is what the callers of a Pacer share. Its times are read off the
// machine's uptime, which setting the clock does not move.
type state struct {
	Stamp    time.Duration `json:"stamp"`    // when the last request ended, or the running one began; 0 before the first
	Cooldown time.Duration `json:"cooldown"` // counted from Stamp
	Cause    Kind          `json:"cause"`    // of the cooldown: Throttled or Timeout
	Strikes  uint          `json:"strikes"`  // cooldowns in a row
	Pause    time.Duration `json:"pause"`    // that the last answer asked for, without throttling

	Running  bool          `json:"running"`
	Process  int           `json:"process"`  // of the running request
	Deadline time.Duration `json:"deadline"` // of the running request

	Failures map[string]failure `json:"failures"` // by service, until it answers again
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

// The lock file holds the state as JSON.
const (
	stateOffset   = 8 // Windows forbids access to the locked first byte
	maxStateBytes = 64 << 10
)

func (s state) encode() []byte {
	record, _ := json.Marshal(s) // plain data
	return record
}

// decode takes a record that cannot be read for a lost request, which costs one interval.
func decode(file io.ReaderAt) state {
	var s state
	// The end of a longer record may follow, so only one value is decoded.
	err := json.NewDecoder(io.NewSectionReader(file, stateOffset, maxStateBytes)).Decode(&s)
	if err != nil && err != io.EOF || s.Stamp < 0 {
		return state{Running: true}
	}
	s.Cooldown = min(s.Cooldown, longestCooldown)
	return s
}

// banAt returns the ban that holds at an address, or nil.
func (s state) banAt(address, lockFile string) error {
	if age := time.Since(s.Bans[address]); 0 <= age && age < banLife {
		return bannedError(address, banLife-age, lockFile)
	}
	return nil
}
